//! The rules against real manifests, whose index says which old shapes each has.

use std::collections::BTreeSet;
use std::fs;

use adl_validate::{looks_like_manifest, validate};

use crate::{path, summary};

fn rule_of(shape: &str) -> &'static str {
    match shape {
        "L1" => "legacy-api-version",
        "L2" => "legacy-go-config",
        "L3" => "legacy-tool",
        "L4" => "legacy-acronyms",
        "L5" | "L6" => "legacy-dependencies",
        "L7" => "legacy-function-skill",
        "L8" | "L9" => "legacy-sandbox",
        "L10" | "L11" | "L12" => "legacy-ai",
        "L13" => "legacy-mcps",
        other => panic!("unknown shape {other}"),
    }
}

#[test]
#[ignore = "needs ../shared/corpus/adl"]
fn old_shapes_are_named_and_sound_manifests_have_no_error() {
    let corpus = path("../../../shared/corpus/adl");
    let index = fs::read_to_string(corpus.join("INDEX.tsv")).unwrap();
    assert_eq!(index.lines().skip(1).count(), 103);
    for row in index.lines().skip(1) {
        let [file, .., verdict, _, shapes, after_migration] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let bytes = fs::read(corpus.join(file)).unwrap();
        assert!(looks_like_manifest(&bytes), "{file}");
        let validation = validate(&bytes);
        let (legacy, others): (Vec<_>, Vec<_>) =
            validation.diagnostics().iter().partition(|found| found.rule.starts_with("legacy-"));

        let expected: BTreeSet<_> = shapes.split(',').filter(|&shape| shape != "-").map(rule_of).collect();
        assert_eq!(legacy.iter().map(|found| &*found.rule).collect::<BTreeSet<_>>(), expected, "{file}");
        let has_other_faults = verdict == "yaml-error" || after_migration != "ok";
        assert_eq!(
            others.iter().any(|found| found.is_error()),
            has_other_faults,
            "{file}: {:#?}",
            summary(&validation)
        );
    }
}
