//! The rules against real manifests, whose index says which old shapes each has.

use std::collections::BTreeSet;
use std::fs;

use adl_source::Source;
use adl_validate::{FixOptions, Target, Validator, looks_like_manifest, validate};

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

/// The comments, apart from those inside the keys that a migration drops.
fn lasting_comments(source: &Source) -> Vec<&str> {
    let (text, root) = (source.text(), source.document().unwrap());
    let functions = ["/spec/skills", "/spec/tools"]
        .into_iter()
        .filter_map(|list| root.at(list))
        .flat_map(|list| list.items());
    let keys = ["examples", "inputModes", "outputModes", "implementation", "output"];
    let dropped: Vec<_> = functions
        .flat_map(|function| keys.into_iter().filter_map(move |key| function.get(key)))
        .chain(root.at("/spec/capabilities/stateTransitionHistory"))
        .chain(root.at("/spec/development/ai/enabled").filter(|enabled| enabled.as_bool() == Some(false)))
        .map(|value| {
            let end = value.span().end;
            value.key().unwrap().span().start..end + text[end..].find('\n').unwrap_or(text.len() - end)
        })
        .collect();
    let comments = source
        .comments()
        .into_iter()
        .filter(|comment| !dropped.iter().any(|key| key.contains(&comment.start)));
    comments.map(|comment| text[comment.range()].trim_end()).collect()
}

#[test]
#[ignore = "needs ../shared/corpus/adl"]
fn every_manifest_that_can_be_migrated_is_and_keeps_its_comments() {
    let corpus = path("../../../shared/corpus/adl");
    let index = fs::read_to_string(corpus.join("INDEX.tsv")).unwrap();
    let files: Vec<_> =
        index.lines().filter(|row| row.ends_with("\tok")).filter_map(|row| row.split('\t').next()).collect();
    assert!(files.len() > 90);
    let mut faults = Vec::new();
    for file in files {
        let yaml = fs::read_to_string(corpus.join(file)).unwrap().replace("\r\n", "\n");
        let json = Source::parse(&yaml).document().unwrap().to_value().to_json();
        for (form, text) in [("CRLF", yaml.replace('\n', "\r\n")), ("LF", yaml), ("JSON", json)] {
            for target in [None, Some(Target::V0_28_0)] {
                let options = FixOptions::new().target(target);
                let fixed = Validator::new().fix(&text, &options);
                let (before, after) = (Source::parse(&text), fixed.validation().source());
                let mut report =
                    |fault: String| faults.push(format!("{file} as {form}, {target:?}: {fault}"));
                fixed.skipped().iter().for_each(|left| report(left.reason.clone()));
                let left = fixed.validation().diagnostics().iter();
                left.filter(|found| found.is_error() || found.rule.starts_with("legacy-"))
                    .for_each(|found| report(found.to_string()));
                let mut kept = lasting_comments(after);
                for comment in lasting_comments(&before) {
                    match kept.iter().position(|&other| other == comment) {
                        Some(index) => drop(kept.swap_remove(index)),
                        None => report(format!("lost {comment}")),
                    }
                }
                let carriage_returns = if form == "CRLF" { after.text().matches('\n').count() } else { 0 };
                assert_eq!(
                    (after.syntax(), after.text().matches("\r\n").count()),
                    (before.syntax(), carriage_returns),
                    "{file}"
                );
                assert_eq!(Validator::new().fix(fixed.bytes(), &options).applied(), [], "{file}");
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
