use adl_source::{MAX_BYTES, MAX_DEPTH};

use crate::findings;

#[test]
fn each_fault_is_named_by_its_cause() {
    let cases: &[(&[u8], &str)] = &[
        (b"", "1:1: error[empty-file]: the file is empty"),
        (b"# a\n---\n", "1:1: error[empty-file]: the file holds only comments or empty documents"),
        (b"a: 1\nb: caf\xe9\n", "2:7: error[encoding]: byte 0xE9 is not UTF-8"),
        (b"a\0:\0 \0", "1:1: error[encoding]: the file looks like UTF-16 without a byte order mark"),
        (b"\xff\xfea\0b", "1:2: error[encoding]: the file starts as UTF-16, but is cut off or damaged here"),
        (b"%PDF-1.7", "1:1: error[encoding]: this is a PDF document, not text"),
        (b"a:\n\tb: 1\n", "2:1: error[syntax]: YAML cannot be indented with tabs"),
        (b"a:\n  b: 1\n\tc: 1\n", "3:1: error[syntax]: YAML cannot be indented with tabs"),
        (
            "a:\n\u{a0}\u{a0}b: 1\n".as_bytes(),
            "2:1: error[syntax]: this line is indented with non-breaking spaces",
        ),
        ("a: “b: c”\n".as_bytes(), "1:4: error[syntax]: smart quotes do not quote anything in YAML"),
        (b"a: b: c\n", "1:5: error[syntax]: an unquoted value cannot hold `: `"),
        (b"a: b\n  c: d\n", "2:3: error[syntax]: this key continues the value on the line above"),
        (b"a:\n    b: 1\n  c: 2\n", "3:3: error[syntax]: this does not line up with the entries above it"),
        (b"a: 1\nb\nc: 2\n", "2:1: error[syntax]: expected `key: value` on this line"),
        (b"a: \"b\n", "1:4: error[syntax]: a quoted string is not closed"),
        (b"a:\n  b: \"c\n  d: 1\n  e: \"f\"\n", "2:6: error[syntax]: a quoted string is not closed"),
        (b"a: @b\n", "1:4: error[syntax]: an unquoted value cannot start with `@`"),
        (b"a: *b\n", "1:4: error[syntax]: this alias names no anchor"),
        (b"a: &a [*a]\n", "1:8: error[syntax]: this alias stands inside the value that it names"),
        (b"<<: 1\n", "1:5: error[syntax]: `<<` merges mappings, and this is a number"),
        (b"<<: {a: 1}\n<<: {b: 2}\n", "2:1: error[duplicate-key]: key `<<` is set twice"),
        (b"a: !env B\n", "1:4: error[syntax]: the YAML tag `!env` is not supported"),
        (b"a: .nan\n", "1:4: error[syntax]: `.nan` reads as a number that JSON cannot hold"),
        (b"a: {{ b }}\n", "1:4: error[syntax]: `{{` is a template's placeholder, not YAML"),
        (b"a: \x1b[0m\n", "1:4: error[syntax]: the control character U+001B cannot stand in YAML"),
        (
            b"a: 1\n<<<<<<< HEAD\nb: 1\n=======\n",
            "2:1: error[syntax]: the file holds an unresolved merge conflict",
        ),
        (b"{\n // a\n \"b\": 1}", "2:2: error[syntax]: JSON has no comments"),
        (b"{\"a\": \"b\"\n \"c\": 1}", "2:2: error[syntax]: expected `,` or `}`, found `\"`"),
        (b"{\"a\": {", "1:7: error[syntax]: this `{` is never closed"),
        (b"{\"a\": \"C:\\dir\"}", "1:10: error[syntax]: this is no valid escape in a JSON string"),
        (b"{\"a\": 1, \"a\": 2}", "1:10: error[duplicate-key]: key `a` is set twice"),
    ];
    let wrong = cases
        .iter()
        .map(|(bytes, expected)| (expected, findings(bytes)))
        .filter(|(expected, found)| found != &[**expected]);
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

#[test]
fn a_key_that_is_too_long_for_yaml_is_called_so() {
    let key = "k".repeat(1100);
    for text in [format!("a: 1\n{key}: 1\n"), format!("a:\n  {key}: 1\n"), format!("- {key}:\n")] {
        let found = findings(text);
        assert!(found[0].ends_with("this key is longer than YAML's limit of 1,024 characters"), "{found:?}");
    }
}

#[test]
fn a_secret_is_masked_wherever_a_slip_or_a_copy_puts_it() {
    let masked = |text: &str| {
        let source = adl_source::Source::parse(text);
        let finding = adl_diagnostics::Diagnostic::new(&adl_source::rules::SYNTAX, "");
        let report = source.report(vec![finding]).build();
        (report.masked_text().to_owned(), report.to_string())
    };
    for text in [
        r#"{"password":"ab"%"}"#,
        r#"{"apiKey" %}"#,
        r#"{"apiKey" "%"}"#,
        "{\"apiKey\":\n%}",
        "{\"password\":\n \"%\" \"b\": 1}",
        "password:\n  \"%",
        "password: # ours\r\n\t%",
        "password: |\n    a\n  %",
        "password: >-\n%\nb: 1",
        "password: 'ab'%'",
        "password: {%",
        "password: [%",
        "env:\n- name: API_KEY\n  value: \"%",
        "env: [{name: API_KEY, value: %}",
        r#"[{"name": "API_KEY", "value": "%"}"#,
        "API_KEY: {%}",
        "db: {password: abcdefg1,%}",
        "password: Ab3dEf9h #%",
        "{password: %, token: %abc, a: %}",
        "foo: {a: %, é: 'x=%', password: %}",
    ] {
        let (shown, messages) = masked(&text.replace('%', "Zq8xK3vT9mW2pL5nR7"));
        assert!(!shown.contains("K3vT9") && !messages.contains("K3vT9"), "{shown}\n{messages}");
    }
    for text in [
        "password:\n  description: Version2 of something\n",
        "required: [\"password\", \"address2\"]\n",
        "Authorization: Bearer ${TOKEN2}\n# version2 follows\nnext: value123\n",
        "- name: token\n  description: Version2\n",
    ] {
        assert_eq!(masked(text).0, text);
    }
}

fn only_limit(text: &str) -> String {
    let found = findings(text);
    assert_eq!(found.len(), 1, "{found:?}");
    found[0].split_once("error[limit-exceeded]: ").unwrap_or_else(|| panic!("{found:?}")).1.to_owned()
}

#[test]
fn the_size_limit_is_exact() {
    let largest = format!("{{\"a\": \"{}\"}}", "x".repeat(MAX_BYTES - 9));
    assert!(findings(&largest).is_empty());
    assert_eq!(only_limit(&(largest + " ")), "the file is larger than the limit of 8 MiB");
}

#[test]
fn the_depth_limit_is_exact_in_every_style() {
    let styles: [fn(usize) -> String; 4] = [
        |depth| "[".repeat(depth) + &"]".repeat(depth),
        |depth| format!("a: {}{}", "[".repeat(depth - 1), "]".repeat(depth - 1)),
        |depth| "- ".repeat(depth) + "x",
        |depth| format!("a: &a [[x]]\nb: {}*a{}", "[".repeat(depth - 3), "]".repeat(depth - 3)),
    ];
    for nest in styles {
        assert!(findings(nest(MAX_DEPTH)).is_empty());
        for depth in [MAX_DEPTH + 1, 100_000] {
            assert_eq!(only_limit(&nest(depth)), "nesting is deeper than the limit of 128 levels");
        }
    }
}

#[test]
fn alias_bombs_are_refused() {
    let levels: String =
        (1..10).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9))).collect();
    assert_eq!(
        only_limit(&format!("a0: &a0 x\n{levels}")),
        "aliases expand to more than the limit of 250,000 values"
    );
    let wide = format!("a: &a {}\nb: [{}]\n", "x".repeat(100_000), "*a, ".repeat(5000));
    assert_eq!(only_limit(&wide), "aliases expand to more than the limit of 8 MiB of text");
}

#[test]
fn the_limit_on_a_path_is_exact() {
    let nest = |length: usize| format!("{{\"{}\": [{{\"b\": 1}}]}}", "a".repeat(length - 1));
    assert!(findings(nest(4096)).is_empty());
    assert!(only_limit(&nest(4097)).contains("4 KiB"));
    let keys = "{*k : ".repeat(9);
    assert!(only_limit(&format!("a: &k {}\nb: {keys}1{}", "k".repeat(500), "}".repeat(9))).contains("4 KiB"));
}

#[test]
fn a_question_mark_before_a_letter_is_text_as_in_yaml_1_2() {
    let value: Vec<String> = adl_source::read("[\n  k, # note\n ?t]\n").unwrap();
    assert_eq!(value, ["k", "?t"]);
}
