//! Each rule has a folder with `fail.yaml`, its rendered findings in `fail.txt`, and `pass.yaml`.

use std::fs;

use adl_diagnostics::format::{Format, Renderer, Reporter};
use adl_validate::{Schema, Validation, Validator, rules};

use crate::{path, summary};

fn validate(rule: &str, file: &str) -> Validation {
    let folder = path("tests/fixtures").join(rule);
    let mut validator = Validator::new();
    if let Ok(schema) = fs::read(folder.join("schema.yaml")) {
        validator = validator.schema(Schema::parse(schema).unwrap());
    }
    validator.validate(fs::read(folder.join(file)).unwrap_or_else(|_| panic!("{rule} has no {file}")))
}

#[test]
fn a_passing_fixture_has_no_finding() {
    let noisy = rules()
        .map(|rule| (rule.id(), summary(&validate(rule.id(), "pass.yaml"))))
        .filter(|(_, found)| !found.is_empty());
    assert_eq!(noisy.collect::<Vec<_>>(), []);
}

#[test]
fn a_failing_fixture_has_findings_of_its_rule_alone_and_each_has_help() {
    let mut wrong = Vec::new();
    for rule in rules() {
        let validation = validate(rule.id(), "fail.yaml");
        let found = validation.diagnostics();
        if found.is_empty() || found.iter().any(|found| found.rule != rule.id() || found.help.is_none()) {
            wrong.push((rule.id(), summary(&validation)));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn rendered_findings_match_their_snapshots() {
    let renderer = Renderer::new(Format::Human);
    for rule in rules() {
        let mut reporter = Reporter::new(&renderer, Vec::new());
        reporter.report("fail.yaml", validate(rule.id(), "fail.yaml").report()).unwrap();
        let rendered = String::from_utf8(std::mem::take(reporter.get_mut())).unwrap();
        let snapshot = path("tests/fixtures").join(rule.id()).join("fail.txt");
        if std::env::var_os("ADL_BLESS").is_some() {
            fs::write(&snapshot, &rendered).unwrap();
        }
        assert!(
            fs::read_to_string(&snapshot).is_ok_and(|expected| expected == rendered),
            "{} is stale; check this, then run `ADL_BLESS=1 cargo test -p adl-validate`:\n{rendered}",
            snapshot.display()
        );
    }
}

#[test]
fn every_folder_belongs_to_one_documented_rule() {
    let mut folders: Vec<_> =
        fs::read_dir(path("tests/fixtures")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    folders.sort();
    assert_eq!(folders, rules().map(|rule| rule.id()).collect::<Vec<_>>());
    for rule in rules() {
        assert!(
            rule.summary().ends_with('.') && rule.page().len() > rule.summary().len() + 20,
            "{}",
            rule.id()
        );
    }
}
