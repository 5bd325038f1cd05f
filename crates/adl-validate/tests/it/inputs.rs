use adl_validate::{Schema, looks_like_manifest, validate};

use crate::{MINIMAL, summary};

#[test]
fn anchors_json_and_several_documents_mean_what_the_clean_file_does() {
    let clean = validate(MINIMAL).manifest().unwrap();
    let merged = MINIMAL.replace("{port: 8080}", "{<<: {port: &port 8080}}");
    for text in [merged, clean.to_json(), format!("---\n---\n{MINIMAL}...\n")] {
        assert_eq!(validate(&text).manifest().as_ref(), Some(&clean), "{text}");
    }
    assert_eq!(validate(format!("{MINIMAL}---\n{MINIMAL}")).manifests().count(), 2);
    let second_is_broken = validate(format!("{MINIMAL}---\n{}", MINIMAL.replace("8080", "0")));
    assert_eq!(second_is_broken.diagnostics()[0].start.to_string(), "15:18");
    assert_eq!(second_is_broken.manifests().count(), 0);
}

#[test]
fn a_mistake_in_an_anchor_is_reported_once() {
    let text = format!("{MINIMAL}  skills:\n  - &base {{id: a, license: mit}}\n  - {{<<: *base, id: b}}\n");
    assert_eq!(summary(&validate(text)), ["error invalid-license /spec/skills/0/license"]);
}

#[test]
fn other_formats_are_named() {
    for (text, format) in [
        (r#"{"name": "a", "supportedInterfaces": []}"#, "an A2A Agent Card"),
        ("openapi: 3.1.0\n", "an OpenAPI document"),
        (r#"{"mcpServers": {}}"#, "an MCP host's settings file"),
        ("apiVersion: apps/v1\nkind: Deployment\nspec: {}\n", "a Kubernetes resource"),
        ("[package]\nname = \"a\"\n", "a TOML, INI or `.env` file"),
        ("KEY=value\n", "a TOML, INI or `.env` file"),
        ("<!DOCTYPE html>\n<title>a: b: c</title>\n", "HTML or XML"),
        ("- a\n", "a list"),
        ("Hello there\n", "plain text"),
    ] {
        let messages: Vec<_> =
            validate(text).diagnostics().iter().map(|found| found.message.clone()).collect();
        assert_eq!(messages, [format!("this is {format}, not an ADL manifest")]);
    }
}

#[test]
fn manifests_are_recognised_however_old_or_broken() {
    let utf16: Vec<u8> = format!("\u{FEFF}{MINIMAL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(looks_like_manifest(&utf16));
    for text in [
        "apiVersion: a2a.dev/v1\n",
        "{\"apiVersion\": \"adl.inference-gateway.com/v1\", \"kind\": ",
        "kind: ConfigMap\n---\n  apiVersion: 'adl.dev/v1'\n",
        &MINIMAL.replace("apiVersion", "apiversion"),
    ] {
        assert!(looks_like_manifest(text.as_bytes()), "{text}");
    }
    for text in [
        "apiVersion: core.inference-gateway.com/v1alpha1\nkind: Agent\nspec: {image: a, port: 1}\n",
        "apiVersion: v1\nkind: ConfigMap\ndata:\n  agent.yaml: |\n    apiVersion: adl.inference-gateway.com/v1\n",
        adl_validate::Revision::Current.json(),
    ] {
        assert!(!looks_like_manifest(text.as_bytes()), "{text}");
    }
}

#[test]
fn ten_thousand_mistakes_are_ten_thousand_findings() {
    let entries: String = (0..10_000).map(|n| format!("V{n}: {n}, ")).collect();
    let validation = validate(format!(
        "{MINIMAL}  deployment: {{type: vercel, vercel: {{environment: {{{entries}}}}}}}\n"
    ));
    assert_eq!(validation.diagnostics().len(), 10_000);
    assert_eq!(validation.diagnostics()[9_999].pointer, "/spec/deployment/vercel/environment/V9999");
}

#[test]
fn an_unusable_schema_file_is_refused_with_its_place() {
    for (text, error) in [
        ("type: objekt", "line 1, column 7: `objekt` is not a known type; did you mean `object`?"),
        (
            "$ref: https://example.com/a.json",
            "line 1, column 7: `https://example.com/a.json` is outside this file, and references are never fetched",
        ),
        ("$ref: '#/definitions/a'", "line 1, column 7: `#/definitions/a` points at nothing in this schema"),
        (MINIMAL, "line 1, column 1: this is no JSON Schema: it has no `$schema`, `type` or `properties`"),
    ] {
        assert_eq!(Schema::parse(text).unwrap_err().to_string(), error);
    }
}
