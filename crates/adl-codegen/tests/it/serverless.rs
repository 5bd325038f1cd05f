//! Vercel and Cloudflare Workers. `e2e/` runs what these only read.

use adl_codegen::Project;
use serde_json::{Value, json};

use crate::{GO, LANGUAGES, render, text, try_render};

const TYPESCRIPT: &str = LANGUAGES[2];

fn deployment(kind: &str, settings: &str) -> String {
    format!("deployment: {{type: {kind}, {kind}: {{{settings}}}}}")
}

fn warnings(project: &Project) -> Vec<String> {
    project.diagnostics().iter().map(|finding| finding.pointer.to_string()).collect()
}

fn vercel_json(project: &Project) -> Value {
    serde_json::from_str(&text(project, "vercel.json")).unwrap()
}

#[test]
fn a_worker_in_go_or_rust_is_an_error() {
    for language in &LANGUAGES[..2] {
        let findings = try_render(language, "", "deployment: {type: cloudflare}").unwrap_err();
        let error = findings.iter().find(|finding| finding.is_error()).unwrap();
        assert_eq!(error.pointer.to_string(), "/spec/deployment/type");
    }
}

#[test]
fn each_setting_changes_the_files() {
    let vercel = [
        "project: other",
        "team: harbour",
        "runtime: nodejs",
        "regions: [fra1]",
        "regions: ['${REGION}']",
        "functions: {memory: 2048}",
        "functions: {maxDuration: 60}",
        "environment: {A: b}",
        "environment: {A: '${B}'}",
    ];
    let cloudflare = [
        "name: other",
        "accountId: abc",
        "accountId: '${ACCOUNT}'",
        "compatibilityDate: '2026-01-01'",
        "compatibilityFlags: [global_fetch_strictly_public]",
        "routes: [example.com/*]",
        "workersDev: true",
        "environment: {A: b}",
        "environment: {A: '${B}'}",
    ];
    for (kind, settings, file) in
        [("vercel", vercel, "vercel.json"), ("cloudflare", cloudflare, "wrangler.toml")]
    {
        let plain = render(TYPESCRIPT, &deployment(kind, ""));
        for setting in settings {
            let project = render(TYPESCRIPT, &deployment(kind, setting));
            assert!(project.files() != plain.files(), "{kind} {setting}");
            assert!(warnings(&project).is_empty(), "{kind} {setting}");
            assert!(!text(&project, file).contains("${"), "{kind} {setting}");
        }
    }
}

#[test]
fn a_setting_that_cannot_hold_gets_a_warning() {
    for (language, kind, setting, at) in [
        (TYPESCRIPT, "vercel", "runtime: edge", "runtime"),
        (GO, "vercel", "runtime: nodejs", "runtime"),
        (GO, "vercel", "framework: nextjs", "framework"),
        (GO, "vercel", "functions: {maxDuration: 9000}", "functions/maxDuration"),
        (GO, "vercel", "environment: {A: '@b'}", "environment/A"),
        (GO, "vercel", "environment: {A2A_SERVERLESS: 'false'}", "environment/A2A_SERVERLESS"),
        (TYPESCRIPT, "cloudflare", "name: Tide Agent", "name"),
        (TYPESCRIPT, "cloudflare", "compatibilityDate: '2023-01-01'", "compatibilityDate"),
        (TYPESCRIPT, "cloudflare", "compatibilityFlags: [no_nodejs_compat]", "compatibilityFlags/0"),
        (TYPESCRIPT, "cloudflare", "environment: {'a;b': '${C}'}", "environment/a;b"),
    ] {
        let project = render(language, &deployment(kind, setting));
        assert_eq!(warnings(&project), [format!("/spec/deployment/{kind}/{at}")]);
    }
}

#[test]
fn a_feature_that_needs_a_machine_is_switched_off_with_a_warning() {
    let features = "agent:
  provider: ollama
  model: a
  mcp: {enabled: true, servers: [{name: local, transport: stdio, command: tides}]}
artifacts: {enabled: true}
tools: [{id: fetch}, {id: bash}]
config: {tools: {bash: {enabled: true, whitelist: [ls]}, fetch: {enabled: true, allowed_domains: [example.com]}}}
";
    let project = render(GO, &format!("{features}deployment: {{type: vercel}}"));
    assert_eq!(warnings(&project), ["/spec/tools/1", "/spec/artifacts/enabled", "/spec/agent/mcp/servers/0"]);
    assert_eq!(
        vercel_json(&project)["env"],
        json!({"A2A_ARTIFACTS_ENABLED": "false", "A2A_SERVERLESS": "true", "TOOLS_BASH_ENABLED": "false"})
    );
    let worker = render(TYPESCRIPT, &format!("{features}deployment: {{type: cloudflare}}"));
    assert!(warnings(&worker).contains(&"/spec/tools/0".to_owned()));
}
