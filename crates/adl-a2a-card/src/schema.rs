//! The JSON Schema (Draft-07) of an Agent Card, generated from the types.

#[cfg(test)]
mod tests;

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value as Json, json};

use crate::layout::{Message, Presence, Type};
use crate::{AgentCard, Value};

/// Stands in for a map whose members may be anything.
pub(crate) struct FreeObject;

impl JsonSchema for FreeObject {
    fn schema_name() -> Cow<'static, str> {
        "FreeObject".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object"})
    }
}

/// The schema of a v1.0 card, as indented JSON. Like A2A, it allows unknown members.
pub fn generate() -> String {
    let mut settings = SchemaSettings::draft07();
    // The stock transforms would wrap each described `$ref` in an `allOf`.
    settings.transforms.clear();
    let mut root = settings.into_generator().into_root_schema_for::<AgentCard>().to_value();
    root["title"] = "A2A Agent Card (v1.0)".into();
    for message in messages() {
        let is_root = message.name == AgentCard::MESSAGE.name;
        apply_presence(if is_root { &mut root } else { &mut root["definitions"][message.name] }, message);
    }
    let mut root = Value::from(root);
    if let Value::Object(keywords) = &mut root {
        let order = ["$schema", "title", "description", "type", "required", "properties", "definitions"];
        keywords.sort_by_cached_key(|keyword, _| order.iter().position(|known| known == keyword));
    }
    root.to_json()
}

/// The card and every message below it, each once.
fn messages() -> Vec<&'static Message> {
    fn collect(kind: Type, found: &mut Vec<&'static Message>) {
        match kind {
            Type::List(inner) | Type::Map(inner) => collect(*inner, found),
            Type::Message(message) if found.iter().all(|known| known.name != message.name) => {
                found.push(message);
                message.fields.iter().for_each(|field| collect(field.kind, found));
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    collect(Type::Message(AgentCard::MESSAGE), &mut found);
    found
}

/// Adds what Rust's types don't say: a required member isn't empty, and a oneof has exactly one.
fn apply_presence(schema: &mut Json, message: &Message) {
    let mut alternatives = Vec::new();
    for field in message.fields {
        let property = &mut schema["properties"][field.name];
        forbid_null(property);
        match (field.presence, field.kind) {
            (Presence::Required, Type::List(_)) => property["minItems"] = 1.into(),
            (Presence::Required, Type::Text) => property["minLength"] = 1.into(),
            (Presence::OneOf, _) => alternatives.push(json!({"required": [field.name]})),
            _ => {}
        }
    }
    if !alternatives.is_empty() {
        schema["oneOf"] = alternatives.into();
    }
}

/// schemars lets an `Option` be null, which some SDKs refuse.
fn forbid_null(property: &mut Json) {
    let Json::Object(property) = property else { return };
    if let Some(Json::Array(branches)) = property.remove("anyOf")
        && let Some(Json::Object(not_null)) = branches.into_iter().next()
    {
        property.extend(not_null);
    }
    if let Some(types) = property.get_mut("type")
        && let Some(not_null) = types.get(0)
    {
        *types = not_null.clone();
    }
}
