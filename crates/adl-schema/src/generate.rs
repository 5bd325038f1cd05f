//! Draft-07 schemas made from the types of `adl-model`.
//!
//! schemars derives one schema that has the fields of every revision. The marks on those fields
//! (see [`adl_model::schema`]) decide what each revision keeps and requires.

use std::collections::HashSet;

use adl_model::schema::{ADDED, ORDER, REMOVED, WAS_REQUIRED};
use adl_model::{API_VERSION, Manifest, Map, Value};
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::Value as Json;

/// The order in which a reader wants keywords. Others follow alphabetically.
const KEYWORD_ORDER: &[&str] = &[
    "$schema",
    "title",
    "description",
    "$ref",
    "type",
    "const",
    "enum",
    "format",
    "pattern",
    "minimum",
    "maximum",
    "minItems",
    "minProperties",
    "default",
    "items",
    "required",
    "oneOf",
    "additionalProperties",
    "properties",
    "definitions",
];

/// The schema of ADL v0.25.0, as indented JSON.
pub fn pinned() -> String {
    generate("v0.25.0", undo_later_changes)
}

/// The schema that takes both v0.25.0 and the later fields, as indented JSON.
pub fn current() -> String {
    generate("current", |_| {})
}

fn generate(revision: &str, adapt: fn(&mut Schema)) -> String {
    let mut settings = SchemaSettings::draft07();
    // The stock transforms wrap each described `$ref` in an `allOf`. Validators ignore a
    // description beside a `$ref` and editors show it, so the plain form serves both.
    settings.transforms.clear();
    let mut schema = settings.into_generator().into_root_schema_for::<Manifest>();
    let title = format!("ADL manifest ({API_VERSION}, revision {revision})");
    schema.insert("title".to_owned(), title.into());
    RecursiveTransform(adapt).transform(&mut schema);
    drop_unused_definitions(&mut schema);
    format!("{}\n", lay_out(schema.as_value()).to_json().trim_end())
}

/// Takes an object back to v0.25.0: drops the added properties and requires the removed ones.
fn undo_later_changes(schema: &mut Schema) {
    let Some(Json::Object(properties)) = schema.get_mut("properties") else {
        return;
    };
    properties.retain(|_, property| property.get(ADDED).is_none());
    let mut required_again = Vec::new();
    for (name, property) in properties {
        if property[WAS_REQUIRED] == true {
            required_again.push(Json::from(name.as_str()));
        }
        // The last paragraph tells of the removal, which is yet to come in this revision.
        if property.get(REMOVED).is_some()
            && let Some(Json::String(description)) = property.get_mut("description")
            && let Some(last_paragraph) = description.rfind("\n\n")
        {
            description.truncate(last_paragraph);
        }
    }
    if !required_again.is_empty() {
        let listed = schema.get("required").and_then(Json::as_array);
        let required = listed.into_iter().flatten().cloned().chain(required_again);
        let required: Json = required.collect();
        schema.insert("required".to_owned(), required);
    }
}

/// Drops the types that only dropped properties referred to.
fn drop_unused_definitions(schema: &mut Schema) {
    let mut used = HashSet::new();
    RecursiveTransform(|schema: &mut Schema| {
        used.extend(schema.get("$ref").and_then(Json::as_str).map(str::to_owned));
    })
    .transform(schema);
    if let Some(Json::Object(definitions)) = schema.get_mut("definitions") {
        let before = definitions.len();
        definitions.retain(|name, _| used.contains(&format!("#/definitions/{name}")));
        if definitions.len() < before {
            drop_unused_definitions(schema);
        }
    }
}

/// Puts a schema in reading order, without the marks.
fn lay_out(schema: &Json) -> Value {
    let Json::Object(keywords) = schema else {
        return schema.clone().into();
    };
    let declared = schema[ORDER].as_array().into_iter().flatten();
    let declared: Vec<&str> = declared.filter_map(Json::as_str).collect();
    let mut laid_out = Map::default();
    for (keyword, value) in sorted(keywords, KEYWORD_ORDER) {
        let value = match (keyword.as_str(), value) {
            (ADDED | REMOVED | WAS_REQUIRED | ORDER, _) => continue,
            ("description", Json::String(text)) => unwrap_lines(text).into(),
            ("items" | "additionalProperties", _) => lay_out(value),
            ("properties", Json::Object(schemas)) => lay_out_each(schemas, &declared),
            ("definitions", Json::Object(schemas)) => lay_out_each(schemas, &[]),
            _ => value.clone().into(),
        };
        laid_out.insert(keyword.clone(), value);
    }
    Value::Object(laid_out)
}

fn lay_out_each(schemas: &serde_json::Map<String, Json>, order: &[&str]) -> Value {
    let schemas = sorted(schemas, order).into_iter();
    Value::Object(schemas.map(|(name, schema)| (name.clone(), lay_out(schema))).collect())
}

/// Sorts by name as well, since an embedder may have turned on serde_json's `preserve_order`.
fn sorted<'a>(entries: &'a serde_json::Map<String, Json>, order: &[&str]) -> Vec<(&'a String, &'a Json)> {
    let rank = |key: &str| order.iter().position(|known| *known == key);
    let mut entries: Vec<_> = entries.iter().collect();
    entries.sort_by_key(|&(key, _)| (rank(key).unwrap_or(order.len()), key));
    entries
}

/// Joins the lines of each paragraph of a doc comment, so that editors can wrap it themselves.
fn unwrap_lines(text: &str) -> String {
    let join = |paragraph: &str| paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
    let paragraphs: Vec<String> = text.split("\n\n").map(join).collect();
    paragraphs.join("\n\n")
}
