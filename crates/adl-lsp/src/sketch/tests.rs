use adl_source::{Node, Source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn keys(part: Part<'_>, found: &mut Vec<(String, usize)>) {
    for child in part.children() {
        found.extend(child.key().map(|key| (child.path().join("/").replace(ITEM, "-"), key.span.start)));
        keys(child, found);
    }
}

fn sketched(text: &str) -> Vec<(String, usize)> {
    let mut found = Vec::new();
    Sketch::new(text).roots().for_each(|root| keys(root, &mut found));
    found
}

fn parsed(node: Node<'_>, path: &str, found: &mut Vec<(String, usize)>) {
    node.items().for_each(|item| parsed(item, &format!("{path}-/"), found));
    for (key, value) in node.entries() {
        found.push((format!("{path}{}", key.text()), key.span().start));
        parsed(value, &format!("{path}{}/", key.text()), found);
    }
}

fn assert_agrees(text: &str) {
    let (source, mut expected) = (Source::parse(text), Vec::new());
    assert_eq!(source.problems(), [], "{text}");
    source.documents().for_each(|root| parsed(root, "", &mut expected));
    assert_eq!(sketched(text), expected, "{text}");
}

#[test]
fn a_sound_file_has_the_keys_that_the_parser_finds() {
    for text in [
        "a:\n- b: 1\n  c:\n  - - d: 2\ne: 3 # f: 4\n---\ng: {h: [i, {j: k}], 'l''m': [n: o]}\n",
        "a: |\n  b: 1\n\n  - c: 2\nd: \"e\n  f: g\"\nh: &x !!map\n  i: http://j#k\n",
        "a:\r\n  - >\r\n    b: 1\r\n  - \"c\": [\r\n      1,\r\n    ]\r\n    é🙂: 2\r\n",
        "{\n\"a\\\"\": {\"b\":[{\"c\":null}]},\n\"d\": \"}\", \"e\": -1}",
    ] {
        assert_agrees(text);
    }
}

#[test]
fn a_fault_costs_no_other_key() {
    for (text, expected) in [
        ("a:\n  wor\n  b: 1\nc: 2", "a a/b c"),
        ("a: [x, \nb: \"open\nc: {d: \ne: 1", "a b c c/d e"),
        ("{\"a\": 1 \"b\": [{\"c\": }\n\"d\n}", "a b b/-/c"),
        ("{\"a\":\n\"b\": {\"c\": [1}, \"d\": 2", "a b b/c d"),
    ] {
        let paths: Vec<_> = sketched(text).into_iter().map(|(path, _)| path).collect();
        assert_eq!(paths.join(" "), expected, "{text}");
    }
}

#[test]
fn nesting_is_bounded() {
    for unit in ["[", "{a: ", "- ", "[a: "] {
        let sketch = Sketch::new(&unit.repeat(100_000));
        assert!(sketch.0.len() <= 2 * adl_source::MAX_DEPTH + 1, "{unit}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(4000) })]

    #[test]
    fn any_text_gives_spans_inside_it(text in r#"([-:,#&!|'"\[\]{}\\/ \t\r\n\x0Caé🙂]|: |- |---|\n  ){0,24}"#) {
        for part in Sketch::new(&text).parts() {
            prop_assert!(text.get(part.extent().range()).is_some());
            for token in part.key().into_iter().chain(part.scalar()) {
                prop_assert!(text.get(token.span.range()).is_some());
                prop_assert!(part.extent().start <= token.span.start && token.span.end <= part.extent().end);
            }
        }
    }
}
