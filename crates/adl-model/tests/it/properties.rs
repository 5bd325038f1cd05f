//! Properties, over documents drawn from the model's own schema.

use adl_model::placeholder::{self, Piece};
use adl_model::{Dependency, License, Manifest, Number, Value, parse_duration, schema};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::Value as Json;

/// Strings that YAML would take for something else.
const TRAPS: &[&str] = &[
    "",
    "yes",
    "off",
    "null",
    "~",
    "1.20",
    "0x1f",
    "1e3",
    "012",
    "2026-01-01",
    "a: b",
    "- a",
    "#",
    " a ",
    "a\n\nb\n",
    "\ta",
    "'\"",
    "*a",
    "<<",
    "${A}",
];

fn text() -> impl Strategy<Value = String> {
    prop_oneof![select(TRAPS).prop_map(str::to_owned), "\\PC{0,6}"]
}

fn float(value: f64) -> Value {
    Value::Number(Number::from_f64(value).unwrap())
}

fn number() -> impl Strategy<Value = Value> {
    prop_oneof![
        any::<i64>().prop_map(Value::from),
        any::<i16>().prop_map(|eighths| float(f64::from(eighths) / 8.0)),
    ]
}

fn map_of(keys: BoxedStrategy<String>, values: BoxedStrategy<Value>) -> BoxedStrategy<Value> {
    let entries = vec((keys, values), 0..3);
    entries.prop_map(|entries| Value::Object(entries.into_iter().collect())).boxed()
}

fn junk() -> BoxedStrategy<Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        number(),
        text().prop_map(Value::from),
    ];
    let nest = |inner: BoxedStrategy<Value>| {
        let list = vec(inner.clone(), 0..3).prop_map(Value::Array);
        prop_oneof![list, map_of(text().boxed(), inner)]
    };
    scalar.prop_recursive(2, 6, 3, nest).boxed()
}

/// Values of the types that `schema` asks for, in any key order and with unknown keys.
fn instance(root: &Json, schema: &Json) -> BoxedStrategy<Value> {
    if let Some(reference) = schema["$ref"].as_str() {
        return instance(root, root.pointer(&reference[1..]).unwrap());
    }
    match schema["type"].as_str() {
        None => junk(),
        Some("boolean") => any::<bool>().prop_map(Value::from).boxed(),
        Some("number") => number().boxed(),
        Some("integer") if schema.get("maximum").is_some() => {
            prop_oneof![any::<u16>().prop_map(Value::from), any::<u16>().prop_map(|port| float(port.into())),]
                .boxed()
        }
        Some("integer") => prop_oneof![any::<i64>().prop_map(Value::from), Just(float(1e20))].boxed(),
        Some("string") => match schema["enum"].as_array() {
            Some(known) => {
                let known = select(known.clone()).prop_map(Value::from);
                prop_oneof![known, text().prop_map(Value::from)].boxed()
            }
            None => text().prop_map(Value::from).boxed(),
        },
        Some("array") => {
            let items = vec(instance(root, &schema["items"]), 0..3);
            items.prop_map(Value::Array).boxed()
        }
        Some(_) if schema.get("properties").is_some() => object(root, schema),
        Some(_) => map_of(text().boxed(), instance(root, &schema["additionalProperties"])),
    }
}

fn object(root: &Json, schema: &Json) -> BoxedStrategy<Value> {
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let mut entries = vec![proptest::option::of(("x-[a-z]".boxed(), junk())).boxed()];
    for (key, property) in schema["properties"].as_object().unwrap() {
        let mut value = instance(root, property);
        if property.get(schema::ADDED).is_some() {
            value = prop_oneof![value, junk()].boxed();
        }
        let entry = (Just(key.clone()), value);
        entries.push(match required.contains(&key.as_str().into()) {
            true => entry.prop_map(Some).boxed(),
            false => proptest::option::weighted(0.7, entry).boxed(),
        });
    }
    entries.prop_shuffle().prop_map(|entries| Value::Object(entries.into_iter().flatten().collect())).boxed()
}

fn document() -> BoxedStrategy<Value> {
    let schema = schemars::schema_for!(Manifest).to_value();
    instance(&schema, &schema)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn documents_round_trip(document in document()) {
        let json = document.to_string();
        crate::assert_round_trip(json.as_bytes());

        let manifest: Manifest = serde_json::from_str(&json).unwrap();
        prop_assert_eq!(&serde_json::to_string(&manifest).unwrap(), &json);

        let yaml = serde_yaml::to_string(&manifest).unwrap();
        let again: Manifest = serde_yaml::from_str(&yaml).unwrap();
        prop_assert_eq!(&again.to_value().to_string(), &json);
        prop_assert_eq!(again.environment(), manifest.environment());
    }

    #[test]
    fn placeholder_pieces_make_up_the_text(text in "([$][{]|[${} Aé1_]){0,12}") {
        let pieces = placeholder::parse(&text).map(|piece| match piece {
            Piece::Text(text) | Piece::Malformed(text) => text.to_owned(),
            Piece::Variable(name) => format!("${{{name}}}"),
        });
        prop_assert_eq!(&pieces.collect::<String>(), &text);
    }

    #[test]
    fn durations_add_up(hours in 0..9999u64, milliseconds in 0..99_999u64) {
        let text = format!("{hours}h{}.{:03}s", milliseconds / 1000, milliseconds % 1000);
        let expected = std::time::Duration::from_millis(hours * 3_600_000 + milliseconds);
        prop_assert_eq!(parse_duration(&text), Ok(expected));
    }

    #[test]
    fn notations_take_any_text(text in "(MIT|GPL-2.0| OR | WITH |[-+()@./:19hs]|\\PC){0,8}") {
        if let Some(license) = License::suggest(&text) {
            prop_assert!(License::KNOWN.contains(&license.as_str()));
        }
        if let Ok(dependency) = Dependency::parse(&text) {
            prop_assert_eq!(&dependency.to_string(), &text);
        }
        if let Ok(duration) = parse_duration(&text) {
            prop_assert!(i64::try_from(duration.as_nanos()).is_ok());
        }
    }
}
