use adl_a2a_card::manifest::{GenerateOptions, Generated, generate};
use adl_diagnostics::Pointer;
use adl_model::Manifest;
use serde_json::{Value as Json, json};

const URL: &str = "https://tides.acme.dev/a2a";

/// `rest` starts on line 8.
fn manifest(rest: &str) -> String {
    format!(
        "apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata: {{name: tides, description: Reports tide times for any harbour, version: 1.0.0, author: {{name: Acme}}}}
spec:
  server: {{port: 8080}}
  capabilities: {{streaming: true, pushNotifications: false}}
  language: {{go: {{module: example.com/tides, version: '1.26'}}}}
{rest}"
    )
}

fn generated(text: &str, url: Option<&str>) -> Generated {
    let mut options = GenerateOptions::default();
    options.url = url.map(str::to_owned);
    generate(&Manifest::parse(text).unwrap(), &options)
}

fn card(rest: &str) -> Json {
    Json::from(&generated(&manifest(rest), Some(URL)).card.to_value())
}

#[test]
fn a_bare_manifest_gives_a_whole_card() {
    let description = "Reports tide times for any harbour";
    assert_eq!(
        card(""),
        json!({"name": "tides", "description": description, "version": "1.0.0",
            "supportedInterfaces": [{"url": URL, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
            "capabilities": {"streaming": true, "pushNotifications": false},
            "defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"],
            "skills": [{"id": "tides", "name": "tides", "description": description, "tags": ["tides"]}]})
    );
}

#[test]
fn skills_and_usable_tools_get_distinct_ids() {
    let card = card(
        "  skills: [{id: read}, {id: read-2}]
  tools: [{id: bash}, {id: read}]
  config: {tools: {read: {enabled: true}}}",
    );
    let ids: Vec<&Json> = card["skills"].as_array().unwrap().iter().map(|skill| &skill["id"]).collect();
    assert_eq!(ids, ["read", "read-2", "read-3"]);
}

#[test]
fn the_older_card_block_becomes_v1_shapes() {
    let text = manifest(
        "  card:
    url: https://old.acme.dev
    protocolVersion: 0.3.0
    defaultInputModes: [text, text/plain, image/png]
    securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}
    security: [{key: [read]}]",
    );
    let generated = generated(&text, Some(URL));
    let card = Json::from(&generated.card.to_value());
    assert_eq!(
        card["supportedInterfaces"][0],
        json!({"url": URL, "protocolBinding": "JSONRPC", "protocolVersion": "0.3"})
    );
    assert_eq!(
        card["securitySchemes"]["key"],
        json!({"apiKeySecurityScheme": {"location": "header", "name": "X-Key"}})
    );
    assert_eq!(card["securityRequirements"], json!([{"schemes": {"key": {"list": ["read"]}}}]));
    for (in_card, in_manifest) in [
        ("/defaultInputModes/1", "/spec/card/defaultInputModes/2"),
        ("/securitySchemes/key/apiKeySecurityScheme/location", "/spec/card/securitySchemes/key/in"),
        ("/securityRequirements/0/schemes/key/list/0", "/spec/card/security/0/key/0"),
        ("/supportedInterfaces/0/protocolVersion", "/spec/card/protocolVersion"),
    ] {
        assert_eq!(generated.origin(&Pointer::parse(in_card).unwrap()), in_manifest);
    }
}

#[test]
fn a_missing_or_unresolved_url_is_one_error_on_the_manifests_line() {
    for (rest, line) in [("", 4), ("  card:\n    url: https://${HOST}/a2a\n", 9)] {
        let text = manifest(rest);
        let report = generated(&text, None).report(&text);
        let errors: Vec<_> = report.diagnostics().iter().filter(|found| found.is_error()).collect();
        assert_eq!(errors.len(), 1, "{errors:?}");
        assert_eq!((errors[0].rule.as_ref(), errors[0].start.line), ("card-unresolved-url", line));
        assert!(errors[0].help.as_ref().unwrap().contains("--url"));
        assert!(generated(&text, Some(URL)).report(&text).is_valid());
    }
}

#[test]
fn the_cards_own_findings_point_at_the_manifest() {
    let text = manifest(
        "  card:
    supportedInterfaces:
      - {url: '', protocolBinding: JSONRPC, protocolVersion: '1.0'}
      - {url: no url, protocolBinding: HTTP+JSON, protocolVersion: '1.0'}",
    );
    let report = generated(&text, Some(URL)).report(&text);
    let error = report.diagnostics().iter().find(|found| found.is_error()).unwrap();
    assert_eq!((error.pointer.as_str(), error.start.line), ("/spec/card/supportedInterfaces/1/url", 11));
}
