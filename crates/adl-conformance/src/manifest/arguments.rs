//! Input schemas, compared by the schema differ.

use std::collections::BTreeMap;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Pointer, secrets};
use serde_json::{Map, Value};

use super::{Change, ChangeKind};
use crate::schema::{self, Document, Side};

const ANNOTATIONS: &[&str] = &["$comment", "deprecated", "description", "examples", "title"];
const UNORDERED: &[&str] = &["allOf", "anyOf", "enum", "oneOf", "required", "type"];
const NAMED_SCHEMAS: &str = "$defs definitions dependencies dependentSchemas patternProperties properties";
const INNER_SCHEMAS: &str = "additionalItems additionalProperties allOf anyOf contains else if items not oneOf \
    prefixItems propertyNames then unevaluatedItems unevaluatedProperties";
const LATER_KEYWORDS: &str = "$anchor $defs $dynamicAnchor $dynamicRef $recursiveAnchor $recursiveRef \
    $vocabulary dependentRequired dependentSchemas maxContains minContains prefixItems unevaluatedItems \
    unevaluatedProperties";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

pub(super) fn compare(subject: &str, pointer: &Pointer, old: &Value, new: &Value) -> Vec<Change> {
    let (mut old, mut new) = (sorted(old), sorted(new));
    if old == new {
        return Vec::new();
    }
    let (before, after) = match (load(&old), load(&new)) {
        (Ok(before), Ok(after)) => (before, after),
        (before, after) => {
            let side = if before.is_err() { "old" } else { "new" };
            let cause = before.and(after).err().unwrap_or_default();
            let message =
                format!("{subject} changed; undecided, so counted as breaking: the {side} one {cause}");
            return vec![Change::new(pointer, ChangeKind::Breaking, message)];
        }
    };
    let found = schema::diff(&before, &after);
    let secret = [secret_arguments(&mut old), secret_arguments(&mut new)].concat();
    let mut changes: Vec<_> =
        found.changes().iter().map(|found| convert(subject, pointer, found, &secret)).collect();
    let (old_notes, new_notes) = (annotations(&mut old), annotations(&mut new));
    if old_notes.iter().any(|(place, old)| new_notes.get(place).is_some_and(|new| old != new)) {
        changes.push(Change::new(pointer, ChangeKind::Patch, format!("the wording in {subject} changed")));
    } else if changes.is_empty() {
        let message = format!("{subject} was rewritten, and accepts the same input");
        changes.push(Change::new(pointer, ChangeKind::Patch, message));
    }
    changes
}

fn convert(subject: &str, pointer: &Pointer, found: &schema::Change, secret: &[String]) -> Change {
    let (kind, note) = match found.kind {
        schema::ChangeKind::Breaking => (ChangeKind::Breaking, ""),
        schema::ChangeKind::Undecided => (ChangeKind::Breaking, "; undecided, so counted as breaking"),
        schema::ChangeKind::Additive | schema::ChangeKind::Compatible => (ChangeKind::Addition, ""),
        schema::ChangeKind::Default => (ChangeKind::Notable, ""),
    };
    let place =
        if found.pointer.is_empty() { String::new() } else { format!(", at {}", code(&found.pointer)) };
    let is_secret = found.pointer.split('/').any(|name| secret.iter().any(|secret| secret == name));
    let what = if is_secret { "changed (its values may be secret)" } else { &found.message };
    let proves_break = kind == ChangeKind::Breaking && matches!(found.accepted_by, Some(Side::Old));
    Change::new(pointer, kind, format!("{subject}{place}: {what}{note}"))
        .with_witness(found.witness.as_ref().filter(|_| proves_break), secret)
}

/// The arguments that are named like a secret and for which the schema spells out a value.
fn secret_arguments(schema: &mut Value) -> Vec<String> {
    let mut names = Vec::new();
    visit(schema, &Pointer::root(), &mut |place, keywords| {
        if ["const", "default", "enum", "examples"].iter().any(|keyword| keywords.contains_key(*keyword)) {
            names.extend(place.segments().filter(|name| secrets::is_secret_name(name)).map(String::from));
        }
    });
    names
}

/// Reads a schema as Draft-07. One that names another draft qualifies only if both read it alike.
fn load(schema: &Value) -> Result<Document, String> {
    let mut schema = schema.clone();
    let draft = schema.as_object_mut().and_then(|keywords| keywords.remove("$schema"));
    if draft.is_some_and(|draft| !draft.as_str().is_some_and(|draft| draft.contains("/draft-07/"))) {
        let mut later = None;
        visit(&mut schema, &Pointer::root(), &mut |_, keywords| {
            let constrains = |key: &String| key != "$ref" && !ANNOTATIONS.contains(&key.as_str());
            if let Some(keyword) = keywords.keys().find(|key| is_among(LATER_KEYWORDS, key)) {
                later = Some(code(keyword));
            } else if keywords.contains_key("$ref") && keywords.keys().any(constrains) {
                later = Some("keywords beside `$ref`".to_owned());
            }
        });
        if let Some(later) = later {
            return Err(format!("names another draft than Draft-07 and uses {later}"));
        }
    }
    Document::from_value(&schema.into()).map_err(|error| format!("cannot be loaded ({})", error.message()))
}

/// The schema with the lists whose order means nothing in one order.
fn sorted(schema: &Value) -> Value {
    let mut schema = schema.clone();
    let mut has_positional_ref = false;
    visit(&mut schema, &Pointer::root(), &mut |_, keywords| {
        has_positional_ref |=
            keywords.get("$ref").and_then(Value::as_str).is_some_and(|to| to.contains("Of/"));
    });
    visit(&mut schema, &Pointer::root(), &mut |_, keywords| {
        for (keyword, value) in keywords {
            // A `$ref` to a branch by its position would come to mean another branch.
            let is_pinned = has_positional_ref && keyword.ends_with("Of");
            match value {
                Value::Array(items) if UNORDERED.contains(&keyword.as_str()) && !is_pinned => {
                    items.sort_by_cached_key(Value::to_string);
                }
                Value::Object(lists) if keyword == "dependencies" || keyword == "dependentRequired" => {
                    let lists = lists.values_mut().filter_map(Value::as_array_mut);
                    lists.for_each(|names| names.sort_by_cached_key(Value::to_string));
                }
                _ => {}
            }
        }
    });
    schema
}

fn annotations(schema: &mut Value) -> BTreeMap<Pointer, Vec<Option<Value>>> {
    let mut found = BTreeMap::new();
    visit(schema, &Pointer::root(), &mut |place, keywords| {
        found.insert(place.clone(), ANNOTATIONS.iter().map(|key| keywords.get(*key).cloned()).collect());
    });
    found
}

/// Calls `action` on every subschema, innermost first, and never on data such as an `enum`'s values.
fn visit(schema: &mut Value, place: &Pointer, action: &mut impl FnMut(&Pointer, &mut Map<String, Value>)) {
    let Value::Object(keywords) = schema else { return };
    for (keyword, value) in keywords.iter_mut() {
        let place = place.clone().key(keyword);
        match value {
            Value::Object(named) if is_among(NAMED_SCHEMAS, keyword) => {
                named.iter_mut().for_each(|(name, inner)| visit(inner, &place.clone().key(name), action));
            }
            _ if !is_among(INNER_SCHEMAS, keyword) => {}
            Value::Array(list) => {
                for (index, inner) in list.iter_mut().enumerate() {
                    visit(inner, &place.clone().index(index), action);
                }
            }
            inner => visit(inner, &place, action),
        }
    }
    action(place, keywords);
}
