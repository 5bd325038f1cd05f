use adl_conformance::schema::{Document, Verdict};
use serde_json::json;

use super::{diff, summary, yaml};

/// Rows of the old schema, the new one, and the changes.
fn expect(rows: &[(&str, &str, &[&str])]) {
    let found =
        rows.iter().map(|(old, new, expected)| (old, new, expected, summary(&diff(&yaml(old), &yaml(new)))));
    assert_eq!(found.filter(|(.., expected, found)| found != **expected).collect::<Vec<_>>(), []);
}

#[test]
fn spelling_is_no_change() {
    let same = [
        ("{enum: [a, b], required: [x, y]}", "{required: [y, x], enum: [b, a], title: T, description: D}"),
        ("{const: 1}", "{enum: [1.0]}"),
        ("{type: string, const: a}", "{enum: [a]}"),
        ("{type: string}", "{allOf: [{$ref: '#/definitions/a%20b'}], definitions: {a b: {type: [string]}}}"),
        ("{$ref: '#/definitions/a', type: string, definitions: {a: {}}}", "{}"),
        (
            "{items: {$ref: '#name'}, definitions: {a: {$id: '#name', type: string}}}",
            "{items: {type: string}}",
        ),
        (
            "{$id: 'https://example.com/s', items: {$ref: 's#/definitions/a'}, definitions: {a: false}}",
            "{items: false}",
        ),
        (
            "{type: array, items: {$ref: '#'}}",
            "{$ref: '#/definitions/a', definitions: {a: {type: array, items: {type: array, items: {$ref: '#/definitions/a'}}}}}",
        ),
        (
            "{properties: {a: {type: string}, b: {}}}",
            "{allOf: [{properties: {a: {type: string}}}, {properties: {b: true}}]}",
        ),
        ("{anyOf: [{type: string}, {type: 'null'}]}", "{type: ['null', string]}"),
        ("{oneOf: [{const: a}, {const: b}]}", "{enum: [a, b]}"),
        ("{type: integer, exclusiveMinimum: 0}", "{type: integer, minimum: 1, format: uint16}"),
        (
            "{type: string, minimum: 1, minLength: 0}",
            "{type: string, uniqueItems: false, additionalProperties: true}",
        ),
        ("{type: boolean}", "{enum: [true, false]}"),
        ("{dependencies: {a: [b]}}", "{dependencies: {a: {required: [b]}}}"),
        ("{if: {type: string}}", "{then: {type: string}}"),
        (
            "{type: array, maxItems: 0, items: {type: string}}",
            "{type: array, maxItems: 0, items: {type: number}}",
        ),
    ];
    expect(&same.iter().flat_map(|&(a, b)| [(a, b, &[][..]), (b, a, &[][..])]).collect::<Vec<_>>());
}

#[test]
fn properties_follow_adls_rules() {
    expect(&[
        ("{type: object}", "{type: object, properties: {a: {type: string}}}", &["additive /a"]),
        (
            "{type: object}",
            "{type: object, properties: {a: {type: string}}, required: [a]}",
            &["breaking /a"],
        ),
        ("{required: [a]}", "{required: [a], properties: {a: {type: string}}}", &["breaking /a"]),
        ("{properties: {a/b: {type: string}}}", "{}", &["breaking /a~1b"]),
        (
            "{additionalProperties: false}",
            "{additionalProperties: false, properties: {a: {}}}",
            &["compatible /a"],
        ),
        (
            "{additionalProperties: false, properties: {a: {}}}",
            "{additionalProperties: false}",
            &["breaking /a"],
        ),
        (
            "{additionalProperties: {type: string}}",
            "{additionalProperties: {type: string}, properties: {a: {type: number}}}",
            &["breaking /a"],
        ),
        ("{properties: {a: {}}}", "{properties: {a: {}}, additionalProperties: false}", &["breaking"]),
        ("{}", "{properties: {a: false}}", &["breaking /a"]),
        ("{required: [a]}", "{}", &["compatible /a"]),
    ]);
}

#[test]
fn a_change_is_placed_wherever_it_applies() {
    let shared = |bound| {
        format!(
            "{{properties: {{a: {{$ref: '#/definitions/n'}}, b: {{items: {{$ref: '#/definitions/n'}}}}}}, definitions: {{n: {{maximum: {bound}}}}}}}"
        )
    };
    let nullable =
        |inner| format!("{{anyOf: [{{type: 'null'}}, {{type: object, properties: {{{inner}}}}}]}}");
    let tagged = |bound| {
        format!(
            "{{oneOf: [{{type: object, required: [k], properties: {{k: {{const: a}}, n: {{maximum: {bound}}}}}}}, {{type: object, required: [k], properties: {{k: {{const: b}}}}}}]}}"
        )
    };
    expect(&[
        (&shared(5), &shared(4), &["breaking /a", "breaking /b/*"]),
        (&nullable("a: {}"), &nullable("a: {}, b: {type: string}"), &["additive /b"]),
        ("{type: object, properties: {a: {type: string}}}", &nullable("a: {type: string}"), &["compatible"]),
        (
            "{type: object, properties: {a: {}}}",
            &nullable("a: {}, b: {type: string}"),
            &["compatible", "additive /b"],
        ),
        (&nullable("a: {type: string}"), "{type: object, properties: {a: {type: string}}}", &["breaking"]),
        (
            "{anyOf: [{type: string}, {type: array, items: {$ref: '#'}}]}",
            "{anyOf: [{type: 'null'}, {type: string}, {type: array, items: {$ref: '#'}}]}",
            &["compatible"],
        ),
        (&tagged(5), &tagged(4), &["breaking /n"]),
        (&tagged(5), &tagged(6), &["compatible /n"]),
        ("{oneOf: [{maximum: 1}, {minimum: 5}]}", "{oneOf: [{maximum: 5}, {minimum: 5}]}", &["breaking"]),
        (
            "{properties: {next: {$ref: '#'}, n: {maximum: 2}}}",
            "{properties: {next: {$ref: '#'}, n: {maximum: 1}}}",
            &["breaking /n"],
        ),
        (
            "{items: [{}, {type: string}]}",
            "{items: [{}, {type: string}], additionalItems: false}",
            &["breaking /*"],
        ),
        (
            "{patternProperties: {'^x-': {type: string}}}",
            "{patternProperties: {'^x-': {type: [string, number]}}}",
            &["compatible /*"],
        ),
    ]);
}

#[test]
fn a_changed_default_leaves_the_verdict_alone() {
    let found = diff(&yaml("properties: {a: {default: 1}}"), &yaml("properties: {a: {default: 2}}"));
    assert_eq!(found.to_string(), "default /a: `default` changed from `1` to `2`\nverdict: equivalent");
    let found =
        diff(&yaml("properties: {password: {default: hunter2}}"), &yaml("properties: {password: {}}"));
    assert_eq!(found.changes()[0].message, "`default` changed");
}

#[test]
fn without_proof_or_witness_it_is_undecided() {
    for (old, new) in [("{pattern: '^[ab]+$'}", "{pattern: '^(a|b)+$'}"), ("{}", "{format: idn-email}")] {
        assert_eq!(diff(&yaml(old), &yaml(new)).verdict(), Verdict::Undecided, "{new}");
    }
    expect(&[("{pattern: '^[a-z0-9-]+$'}", "{pattern: '^[a-z][a-z0-9-]*$'}", &["breaking"])]);
}

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    for (text, error) in [
        ("[1]", "line 1, column 1: this is no JSON Schema"),
        ("name: tides", "line 1, column 1: this is no JSON Schema"),
        (
            "prefixItems: []\ntype: array",
            "line 1, column 1: only Draft-07 schemas can be compared, and `prefixItems`",
        ),
        ("minimum: low", "line 1, column 10: `minimum` must be a number, not a string"),
        ("pattern: '('", "line 1, column 10: `(` is not a regular expression"),
        (
            "$schema: https://json-schema.org/draft/2020-12/schema",
            "line 1, column 10: only Draft-07 schemas can be compared",
        ),
        (
            "$ref: https://example.com/a.json",
            "line 1, column 7: `$ref` `https://example.com/a.json` is outside this file",
        ),
        ("items: {$ref: other.json}", "line 1, column 15: `$ref` `other.json` is outside this file"),
        ("definitions: {a: {$ref: '#/b'}}", "line 1, column 25: `$ref` `#/b` points at nothing"),
        ("$ref: '#'", "line 1, column 7: `$ref` leads back here in an endless loop"),
        ("anyOf: [{type: string}, {not: {$ref: '#'}}]", "`$ref` leads back here in an endless loop"),
    ] {
        let found = Document::parse(text).unwrap_err().to_string();
        assert!(found.contains(error), "{found}");
    }
}

#[test]
fn long_chains_and_much_reuse_end_without_a_guess() {
    let chain = |length: usize, keys: &[&str], bound: u8| {
        let link = |n: usize| {
            keys.iter()
                .map(|&key| (key, json!({"$ref": format!("#/definitions/{}", n + 1)})))
                .collect::<serde_json::Value>()
        };
        let links = (0..length).map(|n| (n.to_string(), json!({"properties": link(n)})));
        json!({"$ref": "#/definitions/0", "definitions": links.chain([(length.to_string(), json!({"maximum": bound}))]).collect::<serde_json::Value>()})
    };
    let verdict = |old: serde_json::Value, new: serde_json::Value| {
        let [old, new] = [old, new].map(|schema| Document::parse(schema.to_string()).unwrap());
        adl_conformance::schema::diff(&old, &new).verdict()
    };
    assert_eq!(verdict(chain(300, &["a"], 2), chain(300, &["a"], 1)), Verdict::Undecided);
    assert_eq!(verdict(chain(300, &["a"], 2), chain(300, &["a"], 2)), Verdict::Equivalent);
    assert_eq!(verdict(chain(30, &["a", "b"], 2), chain(30, &["a", "b"], 1)), Verdict::Breaking);
}
