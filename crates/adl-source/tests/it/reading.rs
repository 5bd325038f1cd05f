use adl_source::{Source, Syntax, Value};

use crate::{findings, json};

fn written<'a>(source: &'a Source, pointer: &str) -> &'a str {
    &source.text()[source.document().unwrap().at(pointer).unwrap().span().range()]
}

#[test]
fn scalars_are_typed_by_yaml_1_2() {
    assert_eq!(
        json(
            "[yes, off, True, ~, 010, 0x1F, 0o17, 1_000, 1.20, 1e3, +5, -.5, 1.0.0, 2024-01-01, '1', !!str 2, !!int '3']"
        ),
        r#"["yes","off",true,null,10,31,15,"1_000",1.2,1000.0,5,-0.5,"1.0.0","2024-01-01","1","2",3]"#
    );
    assert_eq!(
        json("200: a\ntrue: b\nc:\nd: ~\ne: !!str\n"),
        r#"{"200":"a","true":"b","c":null,"d":null,"e":""}"#
    );
}

#[test]
fn every_encoding_and_line_end_gives_the_same_value_and_position() {
    let clean = "---\nname: 日本🙂\ntext: |\n  a\n  b\nname: x\n";
    let expected = ["6:1: error[duplicate-key]: key `name` is set twice"];
    for text in [clean.to_owned(), clean.replace('\n', "\r\n"), clean.replace('\n', "\r")] {
        let marked = format!("\u{FEFF}{text}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.into_bytes(), marked.into_bytes(), little, big] {
            assert_eq!(findings(&bytes), expected);
            let source = Source::parse(&bytes);
            assert_eq!(source.documents().next().unwrap().get("text").unwrap().text(), "a\nb\n");
        }
    }
}

#[test]
fn merge_keys_give_way_to_own_and_earlier_keys() {
    let text = "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  x: 0\n  <<: [*a, *b]\nd: {'<<': *a}\n";
    let source = Source::parse(text);
    let root = source.document().unwrap();
    assert_eq!(root.get("c").unwrap().to_value().to_string(), r#"{"x":0,"y":1,"z":2}"#);
    assert_eq!(root.at("/c/z").unwrap().pointer(), "/c/z");
    assert_eq!(root.at("/d/<</x").unwrap().pointer(), "/d/<</x");
}

#[test]
fn long_mappings_are_searched_by_key_also_through_aliases_and_merges() {
    let entries: String = (0..100).rev().map(|n| format!("  k{n}: {n}\n")).collect();
    let source = Source::parse(format!("a: &a\n{entries}b: *a\nc: {{first: 0, <<: *a}}\n"));
    for (map, n) in ["a", "b", "c"].into_iter().flat_map(|map| (0..100).map(move |n| (map, n))) {
        assert_eq!(
            source.document().unwrap().at(&format!("/{map}/k{n}")).unwrap().as_number(),
            Some(n.into())
        );
    }
}

#[test]
fn spans_cover_exactly_what_is_written() {
    let source = Source::parse(
        "a: &x 'q' # c\nb: # d|\n  >-  # e\n  one\n  two\n\nc:\n- 1\n-\n- [2, {k: v}] # f\nd:\n  e: *x\n  f:\n# g\nh:\n- - x\n",
    );
    assert_eq!(written(&source, "/a"), "'q'");
    assert_eq!(written(&source, "/b"), ">-  # e\n  one\n  two");
    assert_eq!(written(&source, "/c"), "- 1\n-\n- [2, {k: v}]");
    assert_eq!(written(&source, "/c/2/1"), "{k: v}");
    assert_eq!(written(&source, "/d"), "e: *x\n  f:");
    assert_eq!(written(&source, "/h"), "- - x");
    assert_eq!(written(&source, "/h/0"), "- x");
    let comments: Vec<_> = source.comments().iter().map(|span| &source.text()[span.range()]).collect();
    assert_eq!(comments, ["# c", "# d|", "# e", "# f", "# g"]);
}

#[test]
fn a_hash_inside_text_is_no_comment() {
    let source = Source::parse("a: |\n  # adl: ignore[x]\nb: \"# no\"\nc: d#e\n");
    assert!(source.comments().is_empty());
}

#[test]
fn part_of_a_block_scalar_is_found_on_its_line() {
    let source = Source::parse("a: |\n    one\n    two ${X}\n");
    let node = source.document().unwrap().get("a").unwrap();
    assert_eq!(&source.text()[node.span_of(8..12).range()], "${X}");
}

#[test]
fn empty_documents_are_skipped() {
    assert_eq!(Source::parse("---\n# none\n---\na: 1\n---\n...\n---\nb: 2\n---\n").documents().len(), 2);
}

#[test]
fn json_takes_tabs_and_surrogate_pairs_and_comments_only_on_request() {
    assert_eq!(json("{\n\t\"a\"\n\t:\t\"\\ud83d\\ude42\\/\"\n}"), r#"{"a":"🙂/"}"#);
    let lenient = Source::parse_as("// a\n{\"a\": [1,], /* b */}", Syntax::JsonWithComments);
    assert_eq!(lenient.document().unwrap().to_value().to_string(), r#"{"a":[1]}"#);
    assert_eq!(lenient.comments().len(), 2);
    let strict = Source::parse_as("{\"a\": 1,}", Syntax::Json);
    assert_eq!(strict.problems()[0].message, "JSON allows no trailing comma");
}

#[test]
fn a_value_that_does_not_fit_its_type_is_located() {
    let error = adl_source::read::<adl_source::Map<Vec<u8>>>("a: [1]\nb: [2, hunter2]\n").unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 8: b[1]: expected u8, found a string");
    assert_eq!(*error.pointer(), "/b/1");
}

#[test]
fn written_yaml_quotes_what_old_readers_would_retype() {
    let value: Value =
        adl_source::read(r#"{"on": ["no", "2024-01-01", "1_000", "12:30", "1.2.3", 1e30], "<<": "ZqZ"}"#)
            .unwrap();
    assert_eq!(
        value.to_yaml(),
        "\"on\":\n- \"no\"\n- \"2024-01-01\"\n- \"1_000\"\n- \"12:30\"\n- 1.2.3\n- 1.0e+30\n\"<<\": ZqZ\n"
    );
}

#[test]
fn secrets_that_only_the_tree_shows_are_masked() {
    let source = Source::parse("x: &s hunter2hunter2\npassword: *s\napiKey: |\n  abcdef123456\nx: 1\n");
    let report = source.report(Vec::new()).build();
    assert!(!report.masked_text().contains("hunter2") && !report.masked_text().contains("abcdef"));
}
