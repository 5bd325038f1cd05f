use adl_source::{Source, Syntax, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn text() -> impl Strategy<Value = String> {
    prop_oneof![
        "[a-z]{0,6}",
        r#"[-:#,'"\\\[\]{}&*!|>%@`?~.<= \t\r\n0-9a-fxoZq_\u{85}\u{2028}\u{feff}\u{7f}\u{a0}é🙂]{0,12}"#,
        "(yes|No|on|null|1e3|0o7|010|1e999|\\.inf|<<|---|2024-01-01)",
        any::<String>(),
    ]
}

fn value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    let tree = scalar.prop_recursive(4, 32, 5, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..5)
                .prop_map(|entries| Value::Object(entries.into_iter().collect())),
        ]
    });
    tree.prop_map(|tree| Value::Object([("root".to_owned(), tree)].into()))
}

fn yaml_soup() -> impl Strategy<Value = String> {
    let pieces = [
        "a",
        "é",
        "1",
        ": ",
        ":",
        "- ",
        "-",
        "? ",
        "\n",
        "\n  ",
        "\r\n",
        " ",
        "\t",
        "[",
        "]",
        "{",
        "}",
        ",",
        "\"",
        "'",
        "\\",
        "|",
        ">-",
        " #",
        "&a ",
        "*a",
        "<<: ",
        "!!str ",
        "---\n",
        "...\n",
        "“",
        "\u{a0}",
        "/*",
        "//",
        "password: ",
        "# adl: ignore[x]",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..24).prop_map(|pieces| pieces.concat())
}

fn exercise(source: &Source) {
    let text = source.text();
    for root in source.documents() {
        root.walk(&mut |node| {
            assert!(text.get(node.span().range()).is_some() && text.get(node.highlight().range()).is_some());
            assert_eq!(root.at(node.pointer().as_str()), Some(node));
        });
    }
    assert!(source.comments().iter().all(|comment| text[comment.range()].starts_with(['#', '/'])));
    assert_eq!(source.report(Vec::new()).build().is_valid(), source.problems().is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back_in_order(value in value()) {
        for text in [value.to_yaml(), value.to_json()] {
            prop_assert_eq!(adl_source::read::<Value>(&text).unwrap().to_string(), value.to_string(), "{}", text);
        }
        prop_assert_eq!(&serde_yaml::from_str::<Value>(&value.to_yaml()).unwrap(), &value);
        prop_assert_eq!(Value::from_serialize(&value).unwrap().to_string(), value.to_string());
    }

    #[test]
    fn any_text_gives_a_sound_tree_or_a_finding(text in yaml_soup()) {
        for syntax in [Syntax::Yaml, Syntax::JsonWithComments] {
            exercise(&Source::parse_as(&text, syntax));
        }
    }

    #[test]
    fn any_bytes_give_a_sound_tree_or_a_finding(start in "(|\u{feff})", bytes in any::<Vec<u8>>()) {
        exercise(&Source::parse([start.as_bytes(), &bytes].concat()));
        exercise(&Source::parse([&[0xFF, 0xFE], bytes.as_slice()].concat()));
    }
}
