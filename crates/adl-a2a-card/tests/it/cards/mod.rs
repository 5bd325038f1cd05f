//! Validation and migration.

mod corpus;
mod migration;
mod rules;

use adl_a2a_card::{Value, validate};

const CLEAN: &str = "
name: Tides
description: Reports tide times for any harbour.
supportedInterfaces: [{url: 'https://tides.dev/a2a', protocolBinding: JSONRPC, protocolVersion: '1.0'}]
version: 1.0.0
capabilities: {}
defaultInputModes: [text/plain]
defaultOutputModes: [text/plain]
skills: [{id: next, name: Next tide, description: Gives the next high tide., tags: [tides]}]";

/// What makes the clean card a 0.3 one.
const OLD: &str = "supportedInterfaces: REMOVE, url: 'https://tides.dev/a2a', protocolVersion: 0.3.0";

fn yaml(text: &str) -> Value {
    adl_source::read(text).unwrap()
}

/// The clean card with these members set, or taken out where they say `REMOVE`.
fn card(members: &str) -> Value {
    let mut card = yaml(CLEAN).as_object().unwrap().clone();
    card.extend(yaml(&format!("{{{members}}}")).as_object().unwrap().clone());
    card.retain(|_, value| value.as_str() != Some("REMOVE"));
    card.into()
}

/// Each finding as `severity rule pointer`.
fn findings(card: &Value) -> Vec<String> {
    let report = validate(card.to_json());
    report
        .diagnostics()
        .iter()
        .map(|found| format!("{} {} {}", found.severity, found.rule, found.pointer).trim_end().to_owned())
        .collect()
}
