//! Validation, as a caller sees it.

mod api;
mod corpus;
mod fix;
mod fixtures;
mod inputs;
mod properties;
mod strategies;

use std::path::PathBuf;

use adl_validate::Validation;

const MINIMAL: &str = "\
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata: {name: tides, description: Reports tide times, version: 1.0.0}
spec:
  capabilities: {streaming: true, pushNotifications: false, stateTransitionHistory: false}
  server: {port: 8080}
  language:
    go: {module: example.com/tides, version: '1.26'}
";

fn path(relative: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// Each finding as `severity rule pointer`.
fn summary(validation: &Validation) -> Vec<String> {
    validation
        .diagnostics()
        .iter()
        .map(|found| format!("{} {} {}", found.severity, found.rule, found.pointer))
        .collect()
}
