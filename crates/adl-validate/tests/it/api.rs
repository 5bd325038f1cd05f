use adl_model::{Capabilities, Go, Metadata, Server, Spec};
use adl_validate::*;

use crate::{MINIMAL, summary};

#[test]
fn a_manifest_built_in_code_is_judged_like_a_file() {
    let spec =
        Spec::new(Capabilities::new(true, false), Server::new(8080), Go::new("example.com/tides", "1.20"));
    let mut manifest = Manifest::new(Metadata::new("tides", "no", "1.0.0"), spec);
    assert_eq!(*validate_manifest(&manifest).manifest().unwrap(), manifest);

    manifest.metadata.name = "Tides".into();
    let report = validate_manifest(&manifest).into_result().unwrap_err();
    assert_eq!(report.diagnostics()[0].pointer, "/metadata/name");
}

#[test]
fn a_broken_file_gets_every_finding_in_source_order() {
    let text = MINIMAL.replace("8080}", "0, debug: true, debug: on}").replace("tides, desc", "Tides, desc")
        + "  tools: [{id: own}]\n  agent: {modle: x}\n";
    assert_eq!(
        summary(&validate(text)),
        [
            "error invalid-format /metadata/name",
            "error out-of-range /spec/server/port",
            "error duplicate-key /spec/server/debug",
            "error yaml-trap /spec/server/debug",
            "error incomplete-tool /spec/tools/0",
            "warning unknown-key /spec/agent/modle",
        ]
    );
}

#[test]
fn a_misplaced_required_key_is_one_error() {
    let validation = validate(MINIMAL.replace("server: {port: 8080}", "server: {debug: true}\n  port: 8080"));
    assert_eq!(summary(&validation), ["error unknown-key /spec/port"]);
    assert!(validation.diagnostics()[0].help.as_ref().unwrap().contains("`spec.server.port`"));
}

#[test]
fn only_full_validation_yields_a_valid_manifest() {
    let schema_only = Validator::new().schema_only(true).validate(MINIMAL);
    assert!(schema_only.is_valid() && schema_only.manifest().is_none());

    let lenient = Validator::new().schema(Schema::parse("{}").unwrap());
    assert!(lenient.validate(MINIMAL).manifest().is_some());
    let port_zero = lenient.validate(MINIMAL.replace("8080", "0"));
    assert!(port_zero.is_valid() && port_zero.manifest().is_none());
}

#[test]
fn readers_tolerate_an_unknown_transport() {
    let text =
        format!("{MINIMAL}  agent:\n    mcp: {{enabled: true, servers: [{{name: a, transport: quic}}]}}\n");
    assert!(!validate(&text).is_valid());
    let validation = Validator::new().purpose(Purpose::Read).validate(&text);
    assert_eq!(summary(&validation), ["warning invalid-value /spec/agent/mcp/servers/0/transport"]);
    assert!(validation.manifest().is_some());
}

#[test]
fn what_only_a_generator_needs_is_an_error_only_for_it() {
    for text in [
        MINIMAL.replace("Reports tide times", "''"),
        format!("{MINIMAL}    rust: {{packageName: a, version: '1', edition: '2024'}}\n"),
        format!("{MINIMAL}  config: {{tools: {{bash: {{timeout: 1}}}}}}\n"),
        format!("{MINIMAL}  skills: [{{id: a, source: a/b}}]\n"),
    ] {
        let checked = validate(&text);
        assert!(checked.is_valid() && checked.diagnostics().len() == 1, "{text}");
        assert!(!Validator::new().purpose(Purpose::Generate).validate(&text).is_valid(), "{text}");
    }
}

#[test]
fn the_newer_shape_fits_the_current_revision_alone() {
    let newer = MINIMAL.replace("stateTransitionHistory", "extendedAgentCard");
    assert!(validate(MINIMAL).diagnostics().is_empty() && validate(&newer).diagnostics().is_empty());
    assert_eq!(
        summary(&Validator::new().schema(Schema::builtin(Revision::V0_25_0)).validate(&newer)),
        ["error missing-key /spec/capabilities", "warning unknown-key /spec/capabilities/extendedAgentCard"]
    );
}

declare_rule! {
    /// An agent without an author.
    NO_AUTHOR = "no-author", Error
}

struct NoAuthor;

impl Rule for NoAuthor {
    fn info(&self) -> &RuleInfo {
        &NO_AUTHOR
    }

    fn check(&self, cx: &mut Context<'_>) {
        if cx.manifest().is_some_and(|manifest| manifest.metadata.author.is_none()) {
            cx.report(Diagnostic::new(&NO_AUTHOR, "no author").with_pointer(Pointer::root().key("metadata")));
        }
    }
}

#[test]
fn an_embedders_rule_may_use_the_types_and_name_only_a_pointer() {
    let validation = Validator::new().rule(NoAuthor).validate(MINIMAL);
    assert_eq!(validation.diagnostics()[0].to_string(), "3:11: error[no-author]: no author");
    assert!(validation.manifest().is_none());
}

#[test]
fn secrets_are_found_inside_longer_text_and_under_indirect_names() {
    for setting in [
        "dsn: host=a password=Zq8vKp3mXw",
        "conn: Server=a;Pwd=Zq8vKp3mXw;",
        r#"json: '{"client_secret": "Zq8vKp3mXw"}'"#,
        "args: [--header, 'X-API-Key: Zq8vKp3mXw']",
        "command: serve --api-key Zq8vKp3mXw",
        "api_keys: [Zq8vKp3mXw]",
        "env: [{name: API_KEY, value: Zq8vKp3mXw}]",
        "pwd: Zq8vKp3mXw",
    ] {
        let validation = validate(format!("{MINIMAL}  config:\n    a:\n      {setting}\n"));
        assert!(matches!(validation.diagnostics(), [only] if only.rule == "literal-secret"), "{setting}");
        assert!(!format!("{validation:?}").contains("Kp3m"), "{setting}");
    }
}

#[test]
fn common_slips_get_the_help_that_mends_them() {
    let tool = |rest: &str| {
        format!("{MINIMAL}  tools:\n  - {{id: a, name: a, description: a, tags: [a], {rest}}}\n")
    };
    let server = |fields: &str| {
        format!("{MINIMAL}  agent: {{mcp: {{enabled: true, servers: [{{name: a, {fields}}}]}}}}\n")
    };
    for (text, severity, help) in [
        (MINIMAL.replace(" {port: 8080}", "\n    port:8080"), "error", "`key: value`"),
        (MINIMAL.replace(" {port: 8080}", "\n  port: 8080"), "error", "`spec.server.port`"),
        (MINIMAL.replace("kind: Agent", "kind:\u{a0}Agent"), "error", "ordinary"),
        (MINIMAL.replace("kind: Agent", "kind: [beta] Agent"), "error", "in quotes"),
        (format!("{MINIMAL}  agent: {{mcpServers: {{}}}}\n"), "warning", "`mcp`"),
        (server("type: http, url: 'https://example.com'"), "error", "`transport`"),
        (server("transport: http, url: “https://example.com”"), "error", "straight quotes"),
        (tool("inputSchema: {type: object}"), "error", "`schema`"),
        (tool("schema: {propertes: {a: {}}, required: [a]}"), "warning", "`properties`"),
        (tool("schema: {properties: {a: {type: [string, null]}}}"), "warning", "`\"null\"`"),
        (tool("schema: {properties: {a: {}, required: [a]}}"), "warning", "beside `properties`"),
    ] {
        let validation = validate(&text);
        let fits = |found: &Diagnostic| {
            found.severity.as_str() == severity && found.help.as_ref().unwrap().contains(help)
        };
        assert!(
            matches!(validation.diagnostics(), [only] if fits(only)),
            "{text}{:#?}",
            validation.diagnostics()
        );
    }
}

#[test]
fn a_schema_of_ones_own_adds_to_the_known_keys() {
    let schema = Schema::parse("properties: {metadata: {properties: {owner: {type: string}}}}").unwrap();
    let text = MINIMAL.replace("name: tides", "owner: a, name: tides").replace("8080", "8080, foo: 1");
    assert_eq!(
        summary(&Validator::new().schema(schema).validate(text)),
        ["warning unknown-key /spec/server/foo"]
    );
}

#[test]
fn a_placeholder_in_a_block_is_mended_without_its_line_end() {
    let text = format!("{MINIMAL}  config:\n    a:\n      b: |\n        $FOO\n");
    assert_eq!(validate(&text).diagnostics()[0].message, "`$FOO` is no placeholder");
    let fixed = Validator::new().fix(&text, &adl_validate::FixOptions::new().guesses(true));
    let root = fixed.validation().source().document().unwrap();
    assert_eq!(root.at("/spec/config/a/b").unwrap().text(), "${FOO}\n");
}

#[test]
fn no_finding_shows_a_secret_whatever_it_is_about() {
    let token = format!("ghp_{}", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8");
    let texts = [
        MINIMAL.replace("name: tides", &format!("name: {token}")),
        MINIMAL.replace("8080", &token),
        format!("{MINIMAL}  {token}: 1\n"),
        format!("{MINIMAL}  config: {{a: {{b: '${{KEY:-{token}}}'}}}}\n"),
        format!("{MINIMAL}  agent:\n    systemPrompt: >\n      Use\n      {token}\n"),
        format!("{MINIMAL}  broken: [{token}\n"),
        format!(
            "{MINIMAL}  deployment: {{type: vercel, vercel: {{environment: {{DB_PASSWORD: 7351928466}}}}}}\n"
        ),
        format!(
            "{MINIMAL}  deployment: {{type: vercel, vercel: {{environment: {{DB_PASSWORD: “7351928466”}}}}}}\n"
        ),
    ];
    for (text, schema_only) in texts.iter().flat_map(|text| [(text, false), (text, true)]) {
        let validation = Validator::new().schema_only(schema_only).validate(text);
        assert!(schema_only || !validation.diagnostics().is_empty(), "{text}");
        let shown = format!("{validation:?}").to_lowercase();
        assert!(!shown.contains("c3d4e5") && !shown.contains("519284"), "{shown}");
    }
}
