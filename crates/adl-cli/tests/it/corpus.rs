use std::collections::BTreeSet;

use serde_json::Value;

use crate::{Ran, adl_in, repository};

/// The index gives an unknown key at its parent, where we name the key.
fn indexed_pointer(found: &Value) -> &str {
    let pointer = found["pointer"].as_str().unwrap();
    if found["rule"] == "unknown-key" { pointer.rsplit_once('/').unwrap().0 } else { pointer }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_bare_schema_agrees_with_the_corpus_index() {
    let corpus = repository().join("../shared/corpus/adl");
    let index = std::fs::read_to_string(corpus.join("INDEX.tsv")).expect("the corpus is missing");
    let mut rows = index.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let [name, verdict, pointers] = ["file", "verdict", "error_pointers"]
        .map(|title| header.iter().position(|&own| own == title).unwrap());
    let rows: Vec<_> = rows.collect();

    let mut command = adl_in(&corpus, "validate --schema-only --schema v0.25.0 --format json --no-config");
    let report = Ran::of(command.args(rows.iter().map(|row| row[name]))).exits(1).json();
    let files = report["files"].as_array().unwrap();
    assert_eq!(files.len(), rows.len());

    let mut disagreements = Vec::new();
    for (row, file) in rows.iter().zip(files) {
        assert_eq!(file["path"], row[name]);
        let errors =
            file["diagnostics"].as_array().unwrap().iter().filter(|found| found["severity"] == "error");
        let ours = (file["valid"] == true, errors.map(indexed_pointer).collect::<BTreeSet<_>>());
        // A file that isn't YAML has no pointers in the index, and one error at the root here.
        let expected = if row[verdict] == "yaml-error" { "" } else { row[pointers] };
        let theirs = (row[verdict] == "valid", expected.split(',').filter(|&at| at != "-").collect());
        if ours != theirs {
            disagreements.push(format!("{}: we say {ours:?}, the index {theirs:?}", row[name]));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}
