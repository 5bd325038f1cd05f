//! Checking that a value is itself a JSON Schema.

use std::sync::OnceLock;

use adl_source::{Kind, Node, ReadError};

use crate::quick::is_ordinary_schema;
use crate::rules::SCHEMA_VIOLATION;
use crate::{Fault, Schema};

/// `jsonschema` carries these, so nothing is fetched. The first is the default.
const META_SCHEMAS: [(&str, &str); 5] = [
    ("draft-07", "http://json-schema.org/draft-07/schema#"),
    ("draft-04", "http://json-schema.org/draft-04/schema#"),
    ("draft-06", "http://json-schema.org/draft-06/schema#"),
    ("2019-09", "https://json-schema.org/draft/2019-09/schema"),
    ("2020-12", "https://json-schema.org/draft/2020-12/schema"),
];

/// What keeps `schema` from being a JSON Schema of the draft that its `$schema` names, or of Draft-07.
pub fn check_json_schema(schema: Node<'_>) -> Vec<Fault<'_>> {
    if is_ordinary_schema(schema) { Vec::new() } else { check_by_meta_schema(schema) }
}

pub(crate) fn check_by_meta_schema(schema: Node<'_>) -> Vec<Fault<'_>> {
    static COMPILED: [OnceLock<Schema>; META_SCHEMAS.len()] = [const { OnceLock::new() }; META_SCHEMAS.len()];
    let declared = schema.get("$schema").map_or("", Node::text);
    let draft = META_SCHEMAS.iter().position(|(name, _)| declared.contains(name)).unwrap_or(0);
    let compile = || {
        let uri = META_SCHEMAS[draft].1;
        Schema::compile(&serde_json::json!({"$schema": uri, "$ref": uri}))
            .expect("jsonschema carries the meta-schemas")
    };
    COMPILED[draft].get_or_init(compile).check(schema)
}

/// Refuses a file that was given as a JSON Schema and is none.
///
/// # Errors
/// The first of [`check_json_schema`]'s faults. A mapping that is plainly something else is refused
/// too: to the standard it would be a schema that accepts everything.
#[doc(hidden)]
pub fn require_json_schema(schema: Node<'_>) -> Result<(), ReadError> {
    /// Apart from those that other documents have too, such as `title`, `description` and `default`.
    const KEYWORDS: &[&str] = &[
        "$schema",
        "$id",
        "$ref",
        "$comment",
        "$defs",
        "definitions",
        "type",
        "enum",
        "const",
        "multipleOf",
        "maximum",
        "exclusiveMaximum",
        "minimum",
        "exclusiveMinimum",
        "maxLength",
        "minLength",
        "pattern",
        "format",
        "contentEncoding",
        "contentMediaType",
        "items",
        "additionalItems",
        "maxItems",
        "minItems",
        "uniqueItems",
        "contains",
        "maxProperties",
        "minProperties",
        "required",
        "properties",
        "patternProperties",
        "additionalProperties",
        "dependencies",
        "propertyNames",
        "if",
        "then",
        "else",
        "allOf",
        "anyOf",
        "oneOf",
        "not",
    ];
    const ANNOTATIONS: &[&str] = &["title", "description", "default", "examples", "readOnly", "writeOnly"];
    let keys = || schema.entries().map(|(key, _)| key.text());
    let is_foreign = !keys().any(|key| KEYWORDS.contains(&key))
        && !keys().all(|key| ANNOTATIONS.contains(&key) || key.starts_with("x-"));
    let fault = if is_foreign || !matches!(schema.kind(), Kind::Map | Kind::Bool) {
        Some(schema.finding(
            &SCHEMA_VIOLATION,
            "this is no JSON Schema: it has no `$schema`, `type` or `properties`",
        ))
    } else {
        check_json_schema(schema).into_iter().next().map(|fault| fault.diagnostic)
    };
    fault.map_or(Ok(()), |fault| Err(schema.source().error(fault)))
}
