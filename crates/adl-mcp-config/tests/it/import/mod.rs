mod corpus;
mod findings;
mod hosts;
mod merging;
mod properties;
mod secrets;

use adl_mcp_config::Host;
use adl_mcp_config::import::{Import, ImportOptions, import};
use adl_source::{Source, Value};

const MINIMAL: &str = include_str!("../../../../../examples/minimal.yaml");

fn read(host: Host, text: &str) -> Import {
    import(text, host, &ImportOptions::default())
}

/// A file whose one server, `a`, has these members.
fn one(host: Host, members: &str) -> Import {
    read(host, &format!(r#"{{"mcpServers": {{"a": {{{members}}}}}}}"#))
}

#[track_caller]
fn assert_servers(imported: &Import, yaml: &str) {
    let expected = Source::parse(yaml).document().unwrap().to_value();
    let found = Value::from_serialize(imported.mcp.servers()).unwrap();
    assert!(found == expected, "{}\n{:#?}", found.to_yaml(), imported.report.diagnostics());
}

#[track_caller]
fn assert_finds(imported: &Import, rule: &str, words: &str) {
    let all = imported.report.diagnostics();
    let is_it = |found: &adl_diagnostics::Diagnostic| {
        found.rule == format!("mcp-import-{rule}") && format!("{found} {:?}", found.help).contains(words)
    };
    assert!(all.iter().any(is_it), "no {rule} with {words:?} in {all:#?}");
}
