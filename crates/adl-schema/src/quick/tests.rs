//! Whatever the quick tests pass, the engine passes too.

use adl_model::strategies::manifest_text;
use adl_source::Source;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::{is_ordinary_schema, strings};
use crate::engine::to_json;
use crate::meta::check_by_meta_schema;
use crate::{Revision, Schema};

/// Runs `passes` on seeded cases, and requires both of its answers to be common.
fn holds<S: Strategy>(cases: u32, strategy: S, passes: impl Fn(S::Value) -> bool) {
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let passed = std::cell::Cell::new(0);
    let count = |case| {
        passed.set(passed.get() + u32::from(passes(case)));
        Ok(())
    };
    TestRunner::new(config).run(&strategy, count).unwrap();
    assert!((cases / 50..cases - cases / 50).contains(&passed.get()), "{} of {cases}", passed.get());
}

fn odd_value() -> impl Strategy<Value = Value> {
    let values = json!([null, true, 0, -1, 1.5, 2.0, 70000, 1e300, "", "a", "A b", "string", [], ["a"], ["a", "a"], [1], [{}], {},
        {"type": "string"}, {"type": 1}, {"x-a": 1}, {"otlp": {}, "prometheus": {}}]);
    select(values.as_array().unwrap().clone())
}

#[test]
fn a_changed_manifest_passes_only_if_the_engine_finds_nothing() {
    let schemas: Vec<_> = Revision::ALL.iter().copied().map(Schema::builtin).collect();
    holds(1500, (manifest_text(), any::<Index>(), odd_value(), 0..3), |(text, place, odd, change)| {
        let source = Source::parse(text);
        let root = source.document().unwrap();
        let mut nodes = Vec::new();
        root.walk(&mut |node| nodes.push(node));
        let mut changed = to_json(root);
        match (changed.pointer_mut(place.get(&nodes).pointer().as_str()).unwrap(), change) {
            (Value::Object(map), 0) => _ = map.insert("other".to_owned(), odd),
            (Value::Object(map), 1) if !map.is_empty() => {
                map.remove(&map.keys().nth(place.index(map.len())).unwrap().clone());
            }
            (value, _) => *value = odd,
        }
        let source = Source::parse(json!([changed]).to_string());
        let root = source.document().unwrap().at("/0").unwrap();
        let passed = schemas.iter().filter(|schema| schema.is_plainly_faultless(root));
        passed.inspect(|schema| assert!(schema.lint_by_engine(root).is_empty(), "{changed}")).count() > 0
    });
}

#[test]
fn text_passes_only_if_its_pattern_or_format_takes_it() {
    let source = Source::parse(Revision::Current.json());
    let mut demands = std::collections::BTreeSet::new();
    source.document().unwrap().walk(&mut |node| {
        let keyword = node.key().map(|key| key.text()).filter(|key| matches!(*key, "pattern" | "format"));
        demands.extend(keyword.zip(node.as_str()));
    });
    let judges: Vec<_> = (demands.iter())
        .map(|&(keyword, argument)| {
            let engine = Schema::parse(json!({"items": {keyword: argument}}).to_string()).unwrap();
            (strings::test_for(keyword, argument).expect(argument), engine)
        })
        .collect();
    let pieces = &[
        "a", "Z", "1", "1.2", ".3", "_", "-", ".", "@", "a@b", "/", " ", "\n", "é", "https://", ":", "%",
        "xn--",
    ];
    holds(10_000, prop::collection::vec(select(pieces), 0..5), |pieces| {
        let text = pieces.concat();
        let source = Source::parse(json!([text]).to_string());
        let passed = judges.iter().filter(|(test, _)| test(&text));
        passed.inspect(|(_, engine)| assert!(engine.accepts(source.document().unwrap()), "{text:?}")).count()
            > 0
    });
}

#[test]
fn a_tool_schema_passes_only_if_the_meta_schema_takes_it() {
    let keywords = &[
        "type",
        "description",
        "title",
        "format",
        "properties",
        "items",
        "additionalProperties",
        "required",
        "enum",
        "minimum",
        "maximum",
        "minLength",
        "maxLength",
        "minItems",
        "maxItems",
        "default",
        "pattern",
    ];
    holds(3000, (select(keywords), odd_value()), |(keyword, value)| {
        let source = Source::parse(json!({"properties": {"a": {keyword: value}}}).to_string());
        let schema = source.document().unwrap();
        assert!(!is_ordinary_schema(schema) || check_by_meta_schema(schema).is_empty(), "{}", source.text());
        is_ordinary_schema(schema)
    });
}
