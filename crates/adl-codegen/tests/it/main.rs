//! Rendering and writing, as a caller sees them. Building the output is `e2e/`'s job.

mod deployments;
mod disk;
mod every_field;
mod pipelines;
mod render;
mod serverless;

use adl_codegen::{Project, RenderOptions};
use adl_diagnostics::Diagnostic;

const LANGUAGES: [&str; 3] = [
    "go: {module: example.com/tides, version: '1.26.4'}",
    "rust: {packageName: tides, version: '1.95.0', edition: '2024'}",
    "typescript: {packageName: tides, nodeVersion: '24'}",
];
const GO: &str = LANGUAGES[0];

const TOOL: &str = "agent: {provider: ollama, model: a}
tools:
  - {id: get_tide, name: get_tide, description: Gives the next high tide., tags: [a], schema: {type: object}}";

fn try_render(language: &str, metadata: &str, spec: &str) -> Result<Project, Vec<Diagnostic>> {
    let text = format!(
        "apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata: {{name: tides, description: Reports tide times for any harbour, version: 1.0.0, {metadata}}}
spec:
  capabilities: {{streaming: true, pushNotifications: false}}
  server: {{port: 8080}}
  language: {{{language}}}
  {}",
        spec.replace('\n', "\n  ")
    );
    adl_codegen::render(&adl_validate::validate(text).into_result().unwrap(), &RenderOptions::default())
        .map_err(|error| error.diagnostics().to_vec())
}

fn render(language: &str, spec: &str) -> Project {
    try_render(language, "", spec).unwrap()
}

fn text(project: &Project, path: &str) -> String {
    String::from_utf8(project.files().iter().find(|file| file.path == path).unwrap().bytes.clone()).unwrap()
}
