use std::collections::HashSet;

use adl_diagnostics::format::Format;
use adl_diagnostics::{Diagnostic, Pointer, Report, Span};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::{ODD, WRONG, report, span_of, written};

fn sample(preamble: &str) -> Report {
    let text = format!("{preamble}é: 99%\nb:\n  c: 1\n");
    let wrong = Diagnostic::new(&WRONG, "99% <bad>")
        .at(span_of(&text, "99%"))
        .with_pointer(Pointer::root().key("é"))
        .with_related(span_of(&text, "b"), "see")
        .with_help("mend it");
    let block = span_of(&text, "b:\n  c: 1");
    report(&text, [wrong, Diagnostic::new(&ODD, "one").at(block), Diagnostic::new(&ODD, "two").at(block)])
}

fn parsed(format: Format, files: &[(&str, &Report)]) -> Value {
    serde_json::from_str(&written(format, files)).unwrap()
}

#[test]
fn json_keeps_its_contract() {
    let json = parsed(Format::Json, &[("a.yaml", &sample("")), ("b.yaml", &Report::default())]);
    assert_eq!(json["version"], 1);
    assert_eq!(json["files"][0]["valid"], false);
    assert_eq!(
        json["files"][0]["diagnostics"][0],
        json!({"rule": "wrong", "severity": "error", "message": "99% <bad>", "pointer": "/é",
            "line": 1, "column": 4, "endLine": 1, "endColumn": 7, "help": "mend it", "fixable": false,
            "related": [{"message": "see", "line": 2, "column": 1, "endLine": 2, "endColumn": 2}]})
    );
    assert_eq!(json["files"][0]["diagnostics"][1].get("help"), Some(&Value::Null));
    assert_eq!(json["files"][1], json!({"path": "b.yaml", "valid": true, "diagnostics": []}));
}

#[test]
fn sarif_links_results_to_rules_and_encodes_paths() {
    let files =
        [("./a b/c:#é.yaml", &sample("")), ("clean", &Report::default()), ("/srv/a.yaml", &sample(""))];
    let run = &parsed(Format::Sarif, &files)["runs"][0];
    assert_eq!(run["columnKind"], "unicodeCodePoints");
    let uri =
        |index: usize| &run["results"][index]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
    assert_eq!((uri(0), uri(3)), (&json!("a%20b/c%3A%23%C3%A9.yaml"), &json!("file:///srv/a.yaml")));
    let rule = &run["tool"]["driver"]["rules"][run["results"][1]["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!(rule["help"]["markdown"], "Something odd.\n\nMake it even.\n");
    assert_eq!(run["results"][0]["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 2);
}

#[test]
fn github_commands_are_escaped() {
    let text = written(Format::Github, &[("./a,b:c.yaml", &sample(""))]);
    assert_eq!(
        text.lines().take(2).collect::<Vec<_>>(),
        [
            "::error title=adl (wrong),file=a%2Cb%3Ac.yaml,line=1,endLine=1,col=4,endColumn=7\
             ::a,b:c.yaml:1:4: 99%25 <bad>%0Ahelp: mend it",
            "::warning title=adl (odd),file=a%2Cb%3Ac.yaml,line=2,endLine=3::a,b:c.yaml:2:1: one",
        ]
    );
}

#[test]
fn gitlab_fingerprints_are_unique_and_survive_moved_lines() {
    let fingerprints = |path, preamble| -> Vec<String> {
        let issues = parsed(Format::Gitlab, &[(path, &sample(preamble)), ("b.yaml", &sample(preamble))]);
        assert_eq!(issues[0]["location"]["path"], "a.yaml");
        assert_eq!((&issues[0]["severity"], &issues[1]["severity"]), (&json!("major"), &json!("minor")));
        issues.as_array().unwrap().iter().map(|issue| issue["fingerprint"].to_string()).collect()
    };
    assert_eq!(fingerprints("a.yaml", ""), fingerprints("./a.yaml", "\n\n"));
    assert_eq!(fingerprints("a.yaml", "").into_iter().collect::<HashSet<_>>().len(), 6);
}

#[test]
fn junit_fails_only_what_reaches_the_threshold() {
    let xml = written(Format::Junit, &[("a&.yaml", &sample("")), ("b.yaml", &Report::default())]);
    let document = roxmltree::Document::parse(&xml).unwrap();
    let attributes = |tag, name| -> Vec<&str> {
        document
            .descendants()
            .filter(|node| node.has_tag_name(tag))
            .flat_map(|node| node.attribute(name))
            .collect()
    };
    assert_eq!(attributes("testsuite", "name"), ["a&.yaml", "b.yaml"]);
    assert_eq!(attributes("testsuite", "tests"), ["3", "1"]);
    assert_eq!(attributes("testsuite", "failures"), ["1", "0"]);
    assert_eq!(attributes("failure", "message"), ["99% <bad>"]);
}

#[test]
fn a_run_without_findings_is_still_a_whole_document() {
    assert_eq!(parsed(Format::Json, &[]), json!({"version": 1, "files": []}));
    assert_eq!(parsed(Format::Gitlab, &[("a", &Report::default())]), json!([]));
    assert_eq!(parsed(Format::Sarif, &[("a", &Report::default())])["runs"][0]["results"], json!([]));
}

fn hostile(most: usize) -> impl Strategy<Value = String> {
    const PIECES: &[&str] = &[
        "a",
        "key: ",
        " ",
        "\t",
        "\n",
        "\r",
        "\r\n",
        "é",
        "漢",
        "🙂",
        "\u{301}",
        "\u{200d}",
        "\0",
        "\u{1b}[2J",
        "\u{7f}",
        "\u{9b}",
        "\u{202e}",
        "\u{feff}",
        "\u{ffff}",
        "]]>",
        "<&\"",
        "\\",
        "%0A",
        "::",
    ];
    let piece = (prop::sample::select(PIECES), prop::sample::select(&[1, 1, 1, 1, 2, 70][..]));
    prop::collection::vec(piece, 0..most)
        .prop_map(|pieces| pieces.into_iter().map(|(piece, times)| piece.repeat(times)).collect())
}

proptest! {
    #![proptest_config(Config {
        cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn any_text_gives_well_formed_and_harmless_output(
        text in hostile(30), path in hostile(4), words in hostile(4), at in any::<[usize; 4]>(),
    ) {
        let at = at.map(|offset| offset % (text.len() + 3));
        let found = Diagnostic::new(&WRONG, &words)
            .at(Span::new(at[0], at[1]))
            .with_related(Span::new(at[2], at[3]), &words)
            .with_pointer(Pointer::root().key(&words))
            .with_help(&words);
        let report = report(&text, [found]);
        let origin = format!(":{}\n", report.diagnostics()[0].start);
        for &format in Format::ALL {
            let output = written(format, &[(&path, &report)]);
            prop_assert!(!output.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'), "{format}");
            match format {
                Format::Human => prop_assert!(output.contains(&origin)),
                Format::Short | Format::Github => prop_assert_eq!(output.lines().count(), 1),
                Format::Junit => prop_assert!(roxmltree::Document::parse(&output).is_ok()),
                _ => prop_assert!(serde_json::from_str::<Value>(&output).is_ok()),
            }
        }
        prop_assert_eq!(&parsed(Format::Json, &[(&path, &report)])["files"][0]["path"], &json!(path));
    }
}
