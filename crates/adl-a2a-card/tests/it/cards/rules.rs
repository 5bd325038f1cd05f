use std::fmt::Write;

use adl_a2a_card::{looks_like_card, rules, validate};

use super::{CLEAN, OLD, card, findings};

const BEARER: &str = "securitySchemes: {k: {httpAuthSecurityScheme: {scheme: Bearer}}}";

fn at(url: &str, binding: &str, version: &str) -> String {
    format!("{{url: '{url}', protocolBinding: '{binding}', protocolVersion: '{version}'}}")
}

fn urls(urls: &[&str]) -> String {
    format!(
        "supportedInterfaces: [{}]",
        urls.iter().map(|url| at(url, "JSONRPC", "1.0")).collect::<Vec<_>>().join(", ")
    )
}

/// For each rule, members that draw its findings and no others, and members that draw none.
fn fixtures() -> Vec<(&'static str, String, String)> {
    let one =
        |binding, version| format!("supportedInterfaces: [{}]", at("https://tides.dev", binding, version));
    let skill =
        |id: &str| format!("{{id: {id}, name: A, description: Gives the next high tide., tags: [a]}}");
    let token = format!("eyJ{0}.eyJ{0}.{0}", "a1B2c3D4e5F6g7H8");
    vec![
        (
            "card-missing-field",
            "name: ' ', description: REMOVE, descripton: Tides, version: null, defaultInputModes: [], provider: {organization: A}, supportedInterfaces: [{}], securitySchemes: {k: {apiKeySecurityScheme: {name: K}}}".into(),
            "provider: null, securitySchemes: {k: {oauth2SecurityScheme: {flows: {clientCredentials: {tokenUrl: 'https://tides.dev/t', scopes: {}}}}}}".into(),
        ),
        ("card-wrong-type", "version: 1, capabilities: {streaming: 'true'}, provider: Harbour, defaultInputModes: text/plain, defaultOutputModes: [null]".into(), "capabilities: {streaming: true, extensions: [{uri: 'urn:a', params: {a: [null]}}]}".into()),
        ("card-unknown-field", "iconURL: a, documentation_url: 'https://tides.dev', streaming: true, pricing: free, x-team: a".into(), "iconUrl: 'https://tides.dev/i.png'".into()),
        (
            "card-invalid-security-scheme",
            "securitySchemes: {a: {type: magic}, b: {mtlsSecurityScheme: {}, httpAuthSecurityScheme: {scheme: Basic}}, c: {apiKeySecurityScheme: {location: Header, name: K}}, d: {oauth2SecurityScheme: {flows: {}}}}".into(),
            "securitySchemes: {a: {mtlsSecurityScheme: {}}}".into(),
        ),
        ("card-duplicate-skill", format!("skills: [{0}, {0}]", skill("a")), format!("skills: [{}, {}]", skill("a"), skill("b"))),
        ("card-undeclared-scheme", format!("{BEARER}, securityRequirements: [{{schemes: {{K: {{}}}}}}]"), format!("{BEARER}, securityRequirements: [{{schemes: {{k: {{}}}}}}, {{}}]")),
        ("card-invalid-url", urls(&["tides.dev/a2a", "ftp://tides.dev", "${AGENT_URL}"]), format!("iconUrl: 'data:image/png;base64,AA', documentationUrl: '', supportedInterfaces: [{}, {}]", at("tides.dev:443", "GRPC", "1.0"), at("wss://tides.dev", "urn:ws", "1.0"))),
        ("card-insecure-url", urls(&["http://tides.dev"]), urls(&["https://tides.dev"])),
        ("card-unreachable-url", urls(&["http://localhost:8080", "http://0.0.0.0:8080", "https://[::]", "https://a.example.com", "https://tides.dev/{tenant}"]), urls(&["https://counterexample.com"])),
        ("card-operation-url", urls(&["https://tides.dev/v1/message:send"]), urls(&["https://tides.dev/tasks"])),
        ("card-unknown-binding", one("rest", "1.0"), one("HTTP+JSON", "1.0")),
        ("card-protocol-version", format!("supportedInterfaces: [{}]", ["1.0.0", "0.2", "latest"].map(|version| at("https://tides.dev", "JSONRPC", version)).join(", ")), one("JSONRPC", "0.3")),
        ("card-media-type", "defaultInputModes: [text, aplication/json]".into(), "defaultInputModes: ['image/*', 'application/ld+json; charset=utf-8']".into()),
        ("card-short-description", "description: An agent".into(), "description: 港の潮汐を調べます".into()),
        ("card-invisible-character", r#"name: "Ti\u200Bdes", description: "Reports tide times.\U000E0041""#.into(), r#"name: "👩\u200D🔬\u00A0Tides""#.into()),
        (
            "card-embedded-secret",
            format!("documentationUrl: 'https://a:made-up-1@tides.dev', description: Send Bearer {token} with each call, capabilities: {{extensions: [{{uri: 'urn:a', params: {{apiKey: made-up-12345}}}}]}}"),
            format!("signatures: [{{protected: eyJhbGciOiJFUzI1NiJ9, signature: {token}}}], capabilities: {{extensions: [{{uri: 'urn:a', params: {{apiKey: X-API-Key}}}}]}}"),
        ),
        ("card-no-authentication", format!("{}, capabilities: {{extendedAgentCard: true}}", urls(&["https://tides.corp.internal"])), format!("{}, {BEARER}, securityRequirements: [{{schemes: {{k: {{}}}}}}]", urls(&["https://10.0.0.1"]))),
        (
            "card-sdk-misread",
            format!("{BEARER}, securityRequirements: [{{k: [read]}}, {{schemes: {{k: [read]}}}}], capabilities: {{extensions: [{{uri: 'urn:a', params: {{id: 9007199254740993}}}}]}}"),
            format!("{BEARER}, securityRequirements: [{{schemes: {{k: {{list: [read]}}}}}}]"),
        ),
        (
            "card-legacy-field",
            format!("{OLD}, preferredTransport: GRPC, additionalInterfaces: [{{url: 'https://tides.dev/b', transport: JSONRPC}}], supportsAuthenticatedExtendedCard: false, capabilities: {{stateTransitionHistory: true}}, provider: {{name: A, url: 'https://tides.dev'}}"),
            String::new(),
        ),
        (
            "card-legacy-security",
            "securitySchemes: {k: {type: apiKey, in: header, name: K}}, security: [{k: []}], authentication: {schemes: [Bearer]}".into(),
            "securitySchemes: {k: {httpAuthSecurityScheme: {scheme: Bearer}, type: http, scheme: Bearer}}, security: [{k: []}], securityRequirements: [{schemes: {k: {}}}]".into(),
        ),
    ]
}

#[test]
fn each_rule_fires_alone_with_help_and_stays_quiet_on_its_passing_card() {
    let mut rendered = String::new();
    for (rule, failing, passing) in fixtures() {
        assert_eq!(findings(&card(&passing)), Vec::<String>::new(), "{rule}");
        let report = validate(card(&failing).to_json());
        assert!(!report.diagnostics().is_empty(), "{rule}");
        for found in report.diagnostics() {
            assert_eq!(found.rule, rule, "{found}");
            writeln!(rendered, "{found}\n  at {}\n  help: {}", found.pointer, found.help.as_ref().unwrap())
                .unwrap();
        }
        assert!(!format!("{report:?}").contains("made-up") && !format!("{report:?}").contains("c3D4"));
    }
    let snapshot = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots/rules.txt");
    if std::env::var_os("ADL_BLESS").is_some() {
        std::fs::write(snapshot, &rendered).unwrap();
    }
    assert_eq!(
        std::fs::read_to_string(snapshot).unwrap(),
        rendered,
        "check, then run `ADL_BLESS=1 cargo test -p adl-a2a-card`"
    );

    // These two have tests of their own.
    let covered: Vec<_> =
        fixtures().into_iter().map(|(rule, ..)| rule).chain(["card-yaml", "card-unresolved-url"]).collect();
    assert!(
        rules().map(|rule| rule.id()).filter(|id| id.starts_with("card-")).all(|id| covered.contains(&id))
    );
}

#[test]
fn both_generations_are_fine_while_they_agree() {
    let dual = |members: &str| findings(&card(&format!("url: 'https://tides.dev/a2a', {members}")));
    assert_eq!(
        dual("protocolVersion: 1.0.0, capabilities: {stateTransitionHistory: false}"),
        ["info card-legacy-field /url"]
    );
    assert_eq!(dual("protocolVersion: 0.3.0"), ["warning card-legacy-field /protocolVersion"]);
    assert_eq!(dual("preferredTransport: GRPC"), ["warning card-legacy-field /preferredTransport"]);
    assert_eq!(findings(&card("url: 'https://tides.dev/old'")), ["warning card-legacy-field /url"]);
}

#[test]
fn json_is_strict_yaml_is_noted_and_other_formats_are_named() {
    let only = |text: &str| match validate(text).diagnostics() {
        [only] => format!("{}: {}", only.rule, only.message),
        several => panic!("{several:?}"),
    };
    assert_eq!(only("{\"name\": \"a\",}"), "syntax: JSON allows no trailing comma");
    assert_eq!(
        only(&format!("{CLEAN}\npricing: free # adl: ignore[card-unknown-field]")),
        "card-yaml: this card is YAML, and clients read only JSON"
    );
    assert_eq!(
        only("apiVersion: adl.inference-gateway.com/v1\nkind: Agent"),
        "not-a-card: this is an ADL manifest, not an Agent Card"
    );
    assert_eq!(only("<!DOCTYPE html>\n<p>a: b: c"), "not-a-card: this is HTML or XML, not an Agent Card");

    let json = card(OLD).to_json();
    let utf16: Vec<u8> =
        format!("\u{FEFF}{}", json.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_be_bytes).collect();
    let places =
        |bytes: &[u8]| validate(bytes).diagnostics().iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(places(&utf16), places(json.as_bytes()));
    assert!(looks_like_card(&utf16) && looks_like_card(&json.as_bytes()[..json.len() - 9]));
    assert!(!looks_like_card(br#"{"name": "a", "version": "1", "description": "a package"}"#));
}
