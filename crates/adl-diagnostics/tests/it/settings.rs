use std::path::Path;

use adl_diagnostics::settings::{Settings, SettingsError};
use adl_diagnostics::{Diagnostic, Pointer, RuleInfo, declare_rule};

use crate::{ODD, WRONG, report};

declare_rule! {
    /// Unreadable.
    SYNTAX = "syntax", Error
}

fn parse(text: &str) -> Result<Settings, SettingsError> {
    Settings::parse(text, [ODD.id(), WRONG.id(), SYNTAX.id()])
}

/// The severity that is left of one finding.
fn outcome(settings: &Settings, path: &str, rule: &RuleInfo, pointer: &str) -> &'static str {
    let mut report = report("a", [Diagnostic::new(rule, "x").with_pointer(Pointer::parse(pointer).unwrap())]);
    settings.apply(path, &mut report);
    assert_eq!(report.silenced() + report.diagnostics().len(), 1);
    report.diagnostics().first().map_or("silenced", |found| found.severity.as_str())
}

fn unused_lines(settings: &Settings, walked: Option<&str>) -> Vec<usize> {
    let report =
        settings.unused(|_| true, |path| walked.is_some_and(|root| path.starts_with(Path::new(root))));
    report.diagnostics().iter().map(|found| found.start.line).collect()
}

#[test]
fn rules_take_new_severities() {
    let settings = parse("\u{feff}version = 1\r\n[rules]\r\nodd = 'error'\r\nwrong = 'off'\r\n").unwrap();
    assert_eq!(outcome(&settings, "a", &ODD, ""), "error");
    assert_eq!(outcome(&settings, "a", &WRONG, ""), "silenced");
}

#[test]
fn an_entry_needs_rule_path_and_pointer_to_match() {
    let text = "[[ignore]]\nrules = ['odd']\npaths = ['./old/', '*.yml']\npointer = '/tools/*/schema'\n";
    let settings = parse(text).unwrap();
    for (path, rule, pointer, expected) in [
        ("old/deep/a.yaml", &ODD, "/tools/3/schema/type", "silenced"),
        ("a.yml", &ODD, "/tools/0/schema", "silenced"),
        ("new/a.yml", &ODD, "/tools/0/schema", "warning"),
        ("older/a.yaml", &ODD, "/tools/0/schema", "warning"),
        ("a.yml", &ODD, "/tools/0", "warning"),
        ("a.yml", &ODD, "/tools/0/schemas", "warning"),
        ("a.yml", &WRONG, "/tools/0/schema", "error"),
    ] {
        assert_eq!(outcome(&settings, path, rule, pointer), expected, "{path} {pointer}");
    }
}

#[test]
fn an_unreadable_file_stays_an_error_and_excuses_its_entries() {
    let settings = parse("[[ignore]]\npath = '**'\n").unwrap();
    assert_eq!(outcome(&settings, "a", &SYNTAX, ""), "error");
    assert!(unused_lines(&settings, Some("")).is_empty());
}

#[test]
fn an_entry_is_unused_only_if_the_run_covered_it() {
    let text = "[[ignore]]\nrule = 'odd'\n[[ignore]]\npath = 'a/agent.yaml'\n[[ignore]]\npath = 'b/*.yaml'\n";
    let settings = parse(text).unwrap();
    assert!(unused_lines(&settings, None).is_empty());
    settings.apply("a/agent.yaml", &mut report("", []));
    settings.apply("b/agent.yaml", &mut report("", []));
    assert_eq!(unused_lines(&settings, None), [3]);
    assert_eq!(unused_lines(&settings, Some("b")), [3, 5]);
    assert_eq!(unused_lines(&settings, Some("")), [1, 3, 5]);
    assert_eq!(settings.unused(|rule| rule != "odd", |_| true).diagnostics().len(), 2);
    outcome(&settings, "b/agent.yaml", &ODD, "");
    assert_eq!(unused_lines(&settings, Some("")), [3]);

    let quiet = parse(&format!("{text}[rules]\nunused-suppression = 'off'\n")).unwrap();
    assert!(unused_lines(&quiet, Some("")).is_empty());
}

#[test]
fn mistakes_name_their_place_and_cause() {
    for (text, expected) in [
        ("[rule]", "line 1, column 2: unknown key `rule`; did you mean `rules`?"),
        ("[rules]\nwrnog = 'off'", "line 2, column 1: unknown rule `wrnog`; did you mean `wrong`?"),
        ("[rules]\nodd = 'warn'", "line 2, column 7: unknown severity `warn`; use `error`, `warning`,"),
        ("[rules]\nodd = false", "line 2, column 7: expected `error`, `warning`, `info` or `off` in quotes"),
        ("[rules]\nsyntax = 'info'", "line 2, column 10: `syntax` means that a file could not be read"),
        ("[[ignore]]\nrule = 'syntax'", "line 2, column 8: `syntax` means that a file could not be read"),
        ("[[ignore]]\npionter = '/a'", "line 2, column 1: unknown key `pionter`; did you mean `pointer`?"),
        ("[[ignore]]\npointer = 'a.b'", "line 2, column 11: `a.b` is not a JSON Pointer"),
        ("[[ignore]]\npath = '[a'", "line 2, column 8: `[a` is not a valid glob"),
        ("[[ignore]]\npath = 'a'\nrules = []", "line 3, column 9: this list is empty"),
        ("[[ignore]]\nreason = 'old'", "line 1, column 1: this entry would silence everything"),
        ("[ignore]\nrule = 'odd'", "line 1, column 1: expected entries that each start with `[[ignore]]`"),
        ("new = 1\nversion = 2", "line 2, column 11: version 2 is newer than this program"),
        ("exclude = [1]", "line 1, column 12: expected a string, found an integer"),
        ("rules:\n  odd: off", "line 1, column 7: this is not valid TOML"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text:?} gave: {error}");
    }
}
