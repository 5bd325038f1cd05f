//! Fixing. A rule with a fix has `fixed.yaml` beside its `fail.yaml`: what was done, then the result.

use std::fs;

use adl_model::Value;
use adl_validate::{FixOptions, Fixed, Target, Validator, rules};

use crate::{MINIMAL, path, summary};

fn fix(text: &str, options: FixOptions<'_>) -> Fixed {
    let fixed = Validator::new().fix(text, &options);
    assert_eq!(Validator::new().fix(fixed.bytes(), &options).applied(), []);
    fixed
}

fn safely(spec: &str) -> Fixed {
    fix(&format!("{MINIMAL}{spec}"), FixOptions::new())
}

#[track_caller]
fn assert_at(fixed: &Fixed, pointer: &str, expected: &str) {
    let value = fixed.validation().source().document().unwrap().to_value();
    let expected: Value = adl_source::read(expected).unwrap();
    assert_eq!(value.at(pointer), Some(&expected), "{}\n{:?}", fixed.texts()[1], fixed.skipped());
}

#[test]
fn fixed_fixtures_match_their_snapshots() {
    for rule in rules() {
        let folder = path("tests/fixtures").join(rule.id());
        let run = |file| {
            Validator::new().fix(fs::read(folder.join(file)).unwrap(), &FixOptions::new().guesses(true))
        };
        assert!(!run("pass.yaml").is_changed(), "{}", rule.id());
        let fixed = run("fail.yaml");
        assert_eq!(fixed.skipped(), [], "{}", rule.id());
        let notes = fixed
            .applied()
            .iter()
            .map(|done| format!("# {}: {}\n", if done.is_safe { "safe" } else { "guess" }, done.description));
        let actual = fixed.is_changed().then(|| notes.collect::<String>() + fixed.texts()[1]);
        let snapshot = folder.join("fixed.yaml");
        if let Some(actual) = actual.as_ref().filter(|_| std::env::var_os("ADL_BLESS").is_some()) {
            fs::write(&snapshot, actual).unwrap();
        }
        assert_eq!(
            fs::read_to_string(snapshot).ok(),
            actual,
            "{}: check, then run with ADL_BLESS=1",
            rule.id()
        );
    }
}

#[test]
fn scalars_keep_what_was_typed_in_every_document() {
    let one = MINIMAL
        .replace("1.0.0", "1.20")
        .replace("'1.26'", "1.20")
        .replace("8080", "'8080'")
        .replace("true", "yes");
    let fixed = fix(&format!("{one}---\n{one}"), FixOptions::new());
    assert_eq!(summary(fixed.validation()), [""; 0]);
    let mended = MINIMAL.replace("1.0.0", "1.20.0").replace("1.26", "1.20");
    assert_eq!(fixed.texts()[1].replace('"', "'"), format!("{mended}---\n{mended}"));
}

#[test]
fn ten_thousand_scalars_are_fixed() {
    let items: String = (0..10_000).map(|number| format!("    - {number}\n")).collect();
    let fixed = safely(&format!("  acronyms:\n{items}"));
    assert_eq!(fixed.applied().len(), 10_000);
    assert!(fixed.validation().is_valid());
}

#[test]
fn a_partly_migrated_file_is_merged_unless_a_value_would_be_lost() {
    let new = "  development:\n    sandbox:\n      flox: {enabled: true}\n";
    let merged = safely(&format!("  sandbox:\n    type: flox\n    devcontainer: {{enabled: false}}\n{new}"));
    assert_at(
        &merged,
        "/spec/development/sandbox",
        "{flox: {enabled: true}, devcontainer: {enabled: false}}",
    );
    assert_eq!(summary(merged.validation()), [""; 0]);
    assert!(!safely(&format!("  sandbox: {{flox: {{enabled: false}}}}\n{new}")).is_changed());
    assert!(
        !safely("  development: {ai: {enabled: true, orchestrators: {infer: {enabled: false}}}}\n")
            .is_changed()
    );
}

#[test]
fn a_function_skill_becomes_a_whole_tool_with_its_comments() {
    let fixed = safely(
        "  skills:
    - id: storms # a playbook
    # Reads a table.
    - id: read
      description: Reads.
      type: function
      parameters:
        # Which one.
        - name: table
          type: string # a name
          required: true
      output: {type: string}
",
    );
    let schema = "{type: object, properties: {table: {type: string}}, required: [table]}";
    let tool = format!(
        "[{{id: read_tool, name: read_tool, description: Reads., tags: [read_tool], schema: {schema}}}]"
    );
    assert_at(&fixed, "/spec/tools", &tool);
    assert_at(&fixed, "/spec/skills", "[{id: storms}]");
    assert_eq!(fixed.validation().source().comments().len(), 4, "{}", fixed.texts()[1]);
}

#[test]
fn a_valid_file_stays_valid() {
    let fixed = safely("  agent:\n    mcps:\n      - {name: docs, transport: pigeon}\n");
    assert!(!fixed.is_changed());
    assert!(fixed.skipped()[0].reason.contains("no longer be valid"));
    assert!(!fixed.validation().diagnostics()[0].is_fixable());

    let mendable =
        safely("  agent:\n    mcps:\n      - {name: docs, transport: HTTP, url: 'https://example.com'}\n");
    assert_at(&mendable, "/spec/agent/mcp/servers/0/transport", "http");
}

#[test]
fn a_fix_that_fails_does_not_hold_up_the_others() {
    let fixed = safely("  x-shared: &shared [1]\n  acronyms: *shared\n  agent: {provider: OpenAI}\n");
    assert_at(&fixed, "/spec/agent/provider", "openai");
    assert_eq!(fixed.skipped().len(), 1);
}

#[test]
fn silenced_findings_and_broken_files_are_left_alone() {
    assert!(!safely("  dependencies: [logger] # adl: ignore[legacy-dependencies]\n").is_changed());
    assert!(!safely("  dependencies: [logger]\n---\n[").is_changed());
    let text = format!("{MINIMAL}  dependencies: [logger]\n");
    assert!(!fix(&text, FixOptions::new().filter(&|report| report.retain(|_| false))).is_changed());
    assert_eq!(fix(&text, FixOptions::new()).bytes(), MINIMAL.as_bytes());
}

#[test]
fn secrets_become_distinct_variables_and_show_nowhere() {
    let [one, two] = ["a1B2c3D4", "z9Y8x7W6"].map(|part| part.repeat(4));
    let text = format!(
        "{MINIMAL}  agent:
    mcp:
      enabled: true
      servers:
        - name: docs
          transport: http
          url: https://example.com/mcp
          headers:
            Authorization: Bearer {one}
  config:
    docs:
      other: ${{DOCS_TOKEN}}
      urls: postgres://app:{two}@db/x redis://app:{one}@cache
"
    );
    let report = format!("{:?}", Validator::new().replacements(true).validate(&text).report());
    let fixed = fix(&text, FixOptions::new().guesses(true));
    assert_at(&fixed, "/spec/agent/mcp/servers/0/headers/Authorization", "Bearer ${DOCS_TOKEN_2}");
    assert!(
        fixed.texts()[1].contains("postgres://app:${DOCS_URLS_PASSWORD}@db/x redis://app:${"),
        "{}",
        fixed.texts()[1]
    );
    for shown in [report, format!("{fixed:?}"), fixed.masked_texts().concat(), fixed.texts()[1].to_owned()] {
        assert!(!shown.contains(&one[..8]) && !shown.contains(&two[..8]), "{shown}");
    }
    assert!(!fix(&text, FixOptions::new()).is_changed());
}

#[test]
fn the_later_revision_gets_its_card_fields() {
    let rewrite =
        |card: &str| fix(&format!("{MINIMAL}  card:\n{card}"), FixOptions::new().target(Target::V0_28_0));
    let fixed =
        rewrite("    protocolVersion: 0.3.0 # ours\n    security: []\n    supportsExtendedAgentCard: true\n");
    let interface = "[{url: '', protocolBinding: JSONRPC, protocolVersion: 0.3.0}]";
    assert_at(
        &fixed,
        "/spec/card",
        &format!("{{supportedInterfaces: {interface}, securityRequirements: []}}"),
    );
    assert_at(
        &fixed,
        "/spec/capabilities",
        "{streaming: true, pushNotifications: false, extendedAgentCard: true}",
    );
    assert!(fixed.texts()[1].contains("# ours"));

    let both = rewrite(&format!("    url: https://example.com\n    supportedInterfaces: {interface}\n"));
    assert_at(&both, "/spec/card", &format!("{{supportedInterfaces: {interface}}}"));
}
