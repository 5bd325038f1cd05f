//! Each validation keyword is changed in turn, and every change must be found with a true witness.

use adl_conformance::schema::{ChangeKind, Verdict};
use adl_schema::Revision;
use serde_json::{Value, json};

use super::{diff, yaml};

/// For each keyword of Draft-07: a schema, and one that accepts less.
const NARROWED: &[(&str, &str)] = &[
    ("type: number", "type: integer"),
    ("enum: [a, {b: 1}]", "enum: [a]"),
    ("type: string", "const: a"),
    ("multipleOf: 2", "multipleOf: 4"),
    ("maximum: 1.5", "maximum: 1.25"),
    ("{type: integer, maximum: 9007199254740995}", "{type: integer, maximum: 9007199254740994}"),
    ("maximum: 3", "exclusiveMaximum: 3"),
    ("minimum: -3", "minimum: -2"),
    ("exclusiveMinimum: 0", "exclusiveMinimum: 0.001"),
    ("{pattern: '^[A-Z]+-\\d+$', maxLength: 300}", "{pattern: '^[A-Z]+-\\d+$', maxLength: 299}"),
    ("minLength: 2", "minLength: 3"),
    ("type: string", "{type: string, pattern: '^[a-z]*$'}"),
    ("type: string", "{type: string, format: date-time}"),
    ("type: string", "{type: string, contentEncoding: base64}"),
    ("type: string", "{type: string, contentMediaType: application/json}"),
    ("items: {type: [string, 'null']}", "items: {type: string}"),
    ("items: [{}]", "{items: [{}], additionalItems: {type: string}}"),
    ("{uniqueItems: true, maxItems: 12}", "{uniqueItems: true, maxItems: 11}"),
    (
        "{uniqueItems: true, items: {type: object, required: [a], additionalProperties: false, properties: {a: {type: integer}}}}",
        "{uniqueItems: true, maxItems: 50, items: {type: object, required: [a], additionalProperties: false, properties: {a: {type: integer}}}}",
    ),
    ("{type: string, format: email}", "{type: string, format: email, maxLength: 100}"),
    ("minItems: 1", "minItems: 2"),
    ("items: {enum: [1, 2]}", "{items: {enum: [1, 2]}, uniqueItems: true}"),
    ("contains: {type: number}", "contains: {const: 1}"),
    ("maxProperties: 3", "maxProperties: 2"),
    ("minProperties: 1", "minProperties: 2"),
    ("required: [a]", "required: [a, b]"),
    ("properties: {a: {}}", "properties: {a: {type: string}}"),
    ("patternProperties: {'^x-': {}}", "patternProperties: {'^x-': {type: string}}"),
    ("additionalProperties: {type: string}", "additionalProperties: false"),
    ("dependencies: {a: [b]}", "dependencies: {a: [b, c]}"),
    ("dependencies: {a: {}}", "dependencies: {a: {maxProperties: 1}}"),
    ("propertyNames: {maxLength: 4}", "propertyNames: {maxLength: 3}"),
    ("{if: {const: 1}, then: false}", "{if: {enum: [1, 2]}, then: false}"),
    ("{if: {type: string}, then: {maxLength: 2}}", "{if: {type: string}, then: {maxLength: 1}}"),
    ("{if: {type: string}, else: {maximum: 2}}", "{if: {type: string}, else: {maximum: 1}}"),
    ("allOf: [{minimum: 1}]", "allOf: [{minimum: 1}, {maximum: 2}]"),
    ("anyOf: [{type: string}, {type: number}]", "anyOf: [{type: string}]"),
    (
        "oneOf: [{required: [a]}, {required: [b]}]",
        "oneOf: [{required: [a]}, {required: [b]}, {required: [a, c]}, {required: [a, c]}]",
    ),
    ("not: {const: a}", "not: {type: string}"),
];

#[test]
fn narrowing_any_keyword_is_breaking_and_undoing_it_is_not() {
    let nested = |text: &str| json!({"type": "object", "required": ["list"], "properties": {"list": {"type": "array", "items": yaml(text)}}});
    let mut wrong = Vec::new();
    for (wide, narrow) in NARROWED {
        for (old, new, verdict) in [(wide, narrow, Verdict::Breaking), (narrow, wide, Verdict::Compatible)] {
            let found = diff(&nested(old), &nested(new));
            let is_shown = found
                .changes()
                .iter()
                .any(|change| change.witness.is_some() && change.pointer.starts_with("/list/*"));
            if found.verdict() != verdict || !is_shown {
                wrong.push(format!("{old} to {new}: {found}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// The pointer of each keyword below `schema`, with what to try in its place; null removes it.
fn mutations(schema: &Value, at: &str, found: &mut Vec<(String, String, Value)>) {
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let without_last = || json!(value.as_array().unwrap().split_last().unwrap().1);
        let replacements = match keyword.as_str() {
            "type" => vec![json!(if value == "boolean" { "string" } else { "boolean" })],
            "const" => vec![json!("other")],
            "enum" | "required" => vec![
                without_last(),
                json!([value.as_array().unwrap().clone(), vec![json!("other")]].concat()),
            ],
            "pattern" | "format" | "oneOf" => vec![Value::Null],
            "minimum" | "maximum" | "minItems" | "minProperties" => {
                [-1, 1].map(|step| json!(value.as_f64().unwrap() as i64 + step)).to_vec()
            }
            "additionalProperties" if value == false => vec![json!(true)],
            "properties" | "definitions" => {
                value
                    .as_object()
                    .unwrap()
                    .iter()
                    .for_each(|(name, inner)| mutations(inner, &format!("{at}/{keyword}/{name}"), found));
                continue;
            }
            "items" | "additionalProperties" => {
                mutations(value, &format!("{at}/{keyword}"), found);
                continue;
            }
            "$ref" | "$schema" | "title" | "description" | "default" => continue,
            other => panic!("no mutation for `{other}`"),
        };
        found.extend(
            replacements.into_iter().map(|replacement| (at.to_owned(), keyword.clone(), replacement)),
        );
    }
}

#[test]
fn every_change_to_a_keyword_of_adls_schema_is_found() {
    let mut pinned: Value = serde_json::from_str(Revision::V0_25_0.json()).unwrap();
    pinned.as_object_mut().unwrap().remove("$schema");
    let mut all = Vec::new();
    mutations(&pinned, "", &mut all);
    assert!(all.len() > 300, "{}", all.len());
    let mut missed = Vec::new();
    for (at, keyword, replacement) in all {
        let mut changed = pinned.clone();
        let holder = changed.pointer_mut(&at).unwrap().as_object_mut().unwrap();
        let previous = if replacement.is_null() {
            holder.remove(&keyword)
        } else {
            holder.insert(keyword.clone(), replacement)
        };
        assert!(previous.is_some());
        let found = diff(&pinned, &changed);
        if found.is_empty()
            || found
                .changes()
                .iter()
                .any(|change| change.witness.is_none() || change.kind == ChangeKind::Undecided)
        {
            missed.push(format!("{at}/{keyword}: {found}"));
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}
