//! Verdicts on random schemas, held against `jsonschema` on every document of a small universe.

use adl_conformance::schema::{ChangeKind, Verdict};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{diff, validator, yaml};

const LEAVES: &str = "[true, false, {type: string}, {type: integer}, {type: [number, 'null']}, {type: object}, {type: array}, {const: 1},
    {enum: [a, 1, null]}, {minimum: 1}, {exclusiveMaximum: 2}, {multipleOf: 2}, {minLength: 2}, {maxLength: 1}, {pattern: '^a'},
    {minItems: 1}, {maxItems: 1}, {uniqueItems: true}, {required: [a]}, {required: [b]}, {minProperties: 2}, {maxProperties: 1},
    {dependencies: {a: [b]}}, {additionalProperties: false}, {items: {$ref: '#'}}, {properties: {b: {$ref: '#'}}}]";

/// A schema's outline, and two choices for each leaf, which mostly agree.
fn pair() -> impl Strategy<Value = [Value; 2]> {
    let leaf = || select(yaml(LEAVES).as_array().unwrap().clone());
    let leaves = prop_oneof![2 => leaf().prop_map(|same| [same.clone(), same]), 1 => [leaf(), leaf()]];
    leaves.prop_recursive(3, 12, 3, |inner| {
        (0..14, [inner.clone(), inner.clone(), inner]).prop_map(|(outline, [a, b, c])| {
            [0, 1].map(|side| {
                let (a, b, c) = (&a[side], &b[side], &c[side]);
                match outline {
                    0 => json!({"properties": {"a": a, "b": b}}),
                    1 => json!({"properties": {"a": a}, "additionalProperties": b}),
                    2 => json!({"properties": {"a": a}, "patternProperties": {"^a": b}, "additionalProperties": c}),
                    3 => json!({"items": a}),
                    4 => json!({"items": [a], "additionalItems": b}),
                    5 => json!({"contains": a}),
                    6 => json!({"propertyNames": a}),
                    7 => json!({"not": a}),
                    8 => json!({"anyOf": [a, b]}),
                    9 => json!({"oneOf": [a, b]}),
                    10 => json!({"if": a, "then": b, "else": c}),
                    11 => json!({"dependencies": {"a": a}}),
                    _ => json!({"allOf": [a, b]}),
                }
            })
        })
    })
}

fn universe() -> Vec<Value> {
    let scalars = yaml("[null, true, 0, 1, 1.5, 2, '', a, b, ab, [], {}, [1], {a: 1}, {b: a}]")
        .as_array()
        .unwrap()
        .clone();
    let mut all = scalars.clone();
    for a in &scalars {
        all.extend([json!([a]), json!({"a": a}), json!({"b": a}), json!({"ab": a}), json!({"c": a})]);
        all.extend(
            scalars.iter().flat_map(|b| [json!([a, b]), json!({"a": a, "b": b}), json!({"a": a, "ab": b})]),
        );
    }
    all
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_document_contradicts_a_verdict([old, new] in pair()) {
        let found = diff(&old, &new);
        let (before, after) = (validator(&old), validator(&new));
        let narrows_by_design = found.changes().iter().any(|change| change.kind == ChangeKind::Additive);
        for document in universe() {
            let contradicts = match (before.is_valid(&document), after.is_valid(&document), found.verdict()) {
                (was, is, Verdict::Equivalent) => was != is,
                (was, is, Verdict::Compatible) => was && !is && !narrows_by_design,
                _ => false,
            };
            prop_assert!(!contradicts, "{} to {}: {} but {}", old, new, found, document);
        }
    }
}
