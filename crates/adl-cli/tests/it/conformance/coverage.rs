//! Which of a schema's keywords have rejected a document.

use std::collections::BTreeSet;

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Kind;
use serde_json::Value;

/// The location of every keyword that can reject, with each `required` name on its own.
pub(super) fn keywords(schema: &Value, at: &str, found: &mut BTreeSet<String>) {
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let here = format!("{at}/{keyword}");
        let items = value.as_array().into_iter().flatten();
        match keyword.as_str() {
            "$schema" | "$id" | "$ref" | "$comment" | "title" | "description" | "default" | "examples" => {}
            "properties" | "definitions" => {
                for (name, sub) in value.as_object().unwrap() {
                    keywords(sub, &format!("{here}/{name}"), found);
                }
            }
            "items" | "additionalProperties" if value != false => keywords(value, &here, found),
            "required" => found.extend(items.map(|name| format!("{here} {name}"))),
            "oneOf" => {
                items.enumerate().for_each(|(index, sub)| keywords(sub, &format!("{here}/{index}"), found));
                found.insert(here);
            }
            _ => drop(found.insert(here)),
        }
    }
}

pub(super) fn record(error: &ValidationError<'_>, fired: &mut BTreeSet<String>) {
    let at = error.schema_path();
    fired.insert(match error.kind() {
        Kind::Required { property } => format!("{at} {property}"),
        _ => at.to_string(),
    });
    if let Kind::OneOfNotValid { context } = error.kind() {
        context.iter().flatten().for_each(|inner| record(inner, fired));
    }
}
