use adl_mcp_config::Host;
use adl_mcp_config::import::{ImportOptions, MergeError, import, merge};
use adl_source::Source;

use super::{MINIMAL, one};

#[test]
fn a_new_block_is_enabled_and_a_second_merge_changes_nothing() {
    let mcp = one(Host::Cursor, r#""command": "run""#).mcp;
    let first = merge(&Source::parse(MINIMAL), &mcp).unwrap();
    assert!(MINIMAL.lines().all(|line| first.source.text().contains(line)));
    assert_eq!(first.source.document().unwrap().at("/spec/agent/mcp/enabled").unwrap().as_bool(), Some(true));
    let second = merge(&first.source, &mcp).unwrap();
    assert_eq!((second.source.text(), &second.unchanged), (first.source.text(), &first.added));
    assert!(matches!(merge(&Source::parse("a: 1"), &mcp), Err(MergeError::NotAManifest)));
}

#[test]
fn other_servers_their_variables_and_the_switch_stay() {
    let before = format!(
        "{MINIMAL}  agent:\n    mcp:\n      enabled: false\n      servers:\n        \
         - {{name: b, transport: stdio, command: '${{API_KEY}}'}} # ours\n        \
         - {{name: a, transport: stdio, command: old}}\n"
    );
    let file =
        r#"{"mcpServers": {"a": {"command": "new"}, "c": {"command": "x", "env": {"API_KEY": "abc"}}}}"#;
    let run = |manifest: Source| {
        let mut options = ImportOptions::default();
        options.manifest = Some(manifest.clone());
        merge(&manifest, &import(file, Host::Cursor, &options).mcp).unwrap()
    };
    let merged = run(Source::parse(&before));
    assert!(merged.source.text().starts_with(&before.replace("command: old", "command: new")));
    assert!(merged.source.text().contains("${C_API_KEY}"));
    let rules: Vec<_> = merged.report.diagnostics().iter().map(|found| &*found.rule).collect();
    assert_eq!(rules, ["mcp-import-switched-off", "mcp-import-replaced"]);
    assert_eq!(run(merged.source).unchanged, ["a", "c"]);
}
