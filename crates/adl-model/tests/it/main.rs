//! Tests of the model through its public API.

mod accessors;
mod corpus;
mod environment;
mod notation;
mod properties;
mod reading;

use std::path::{Path, PathBuf};

use adl_model::{Manifest, Value};

const MINIMAL: &str = "\
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata: {name: tides, description: Reports tide times, version: 1.0.0}
spec:
  capabilities: {streaming: true, pushNotifications: false}
  server: {port: 8080}
  language: {go: {module: example.com/tides, version: '1.26'}}
";

/// The minimal manifest with one more line in `spec`.
fn with(line: &str) -> Manifest {
    Manifest::parse(format!("{MINIMAL}  {line}\n")).unwrap()
}

fn example_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../examples/{name}.yaml"))
}

fn example(name: &str) -> Manifest {
    Manifest::from_path(example_path(name)).unwrap()
}

/// Compares as compact JSON, which shows key order and tells `1` from `1.0`.
#[track_caller]
fn assert_round_trip(text: &[u8]) {
    let original = adl_source::read::<Value>(text).unwrap().to_string();
    let manifest = Manifest::parse(text).unwrap();
    for written in [manifest.to_yaml(), manifest.to_json()] {
        let value: Value = adl_source::read(written.as_bytes()).unwrap();
        assert_eq!(value.to_string(), original);
    }
}
