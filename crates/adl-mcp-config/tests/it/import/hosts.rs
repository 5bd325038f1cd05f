use adl_mcp_config::Host;
use adl_mcp_config::import::{ImportOptions, import, import_detected};

use super::{assert_finds, assert_servers, one, read};

#[test]
fn each_host_has_its_own_way_to_say_the_same() {
    let shared = |variable: &str, address: &str| {
        format!(
            r#"{{"a": {{"command": "run", "args": ["-v", 1.20], "env": {{"K": "{variable}"}}}}, // a comment
                "b": {{{address}: "https://example.com/mcp", "headers": {{"Authorization": "Bearer {variable}"}}}},}}"#
        )
    };
    let under = |key: &str, servers: String| format!(r#"{{"{key}": {servers}}}"#);
    let opencode = r#"{"mcp": {"a": {"type": "local", "command": ["run", "-v", "1.20"], "environment": {"K": "{env:K}"}},
        "b": {"type": "remote", "url": "https://example.com/mcp", "headers": {"Authorization": "Bearer {env:K}"}}}}"#;
    let codex = "[mcp_servers.a]\ncommand = 'run'\nargs = ['-v', 1.20]\nenv_vars = ['K']\n\
        [mcp_servers.b]\nurl = 'https://example.com/mcp'\nbearer_token_env_var = 'K'\n";
    for (host, text) in [
        (Host::ClaudeCode, under("mcpServers", shared("${K}", r#""type": "http", "url""#))),
        (Host::ClaudeCode, shared("${K}", r#""type": "streamable-http", "url""#)),
        (Host::VsCode, under("servers", shared("${env:K}", r#""url""#))),
        (Host::VsCode, under("mcp", under("servers", shared("${env:K}", r#""url""#)))),
        (Host::Cursor, under("mcpServers", shared("${env:K}", r#""url""#))),
        (Host::Windsurf, under("mcpServers", shared("${env:K}", r#""serverUrl""#))),
        (Host::Gemini, under("mcpServers", shared("$K", r#""httpUrl""#))),
        (Host::OpenCode, opencode.to_owned()),
        (Host::Codex, codex.to_owned()),
    ] {
        let imported = read(host, &text);
        assert_servers(
            &imported,
            "- {name: a, transport: stdio, command: run, args: [-v, '1.20'], env: {K: '${K}'}}\n\
             - {name: b, transport: http, url: 'https://example.com/mcp', headers: {Authorization: 'Bearer ${K}'}}",
        );
        assert!(
            !imported.report.reaches(adl_diagnostics::Severity::Warning),
            "{host}: {:#?}",
            imported.report
        );
        assert_eq!(imported.variables(), ["K"]);
    }
}

#[test]
fn claude_desktop_and_zed_expand_nothing() {
    let zed = r#"{"context_servers": {"a": {"command": {"path": "run", "args": ["${X}"]}}, "b": {"settings": {}}}}"#;
    let zed = read(Host::Zed, zed);
    assert_finds(&zed, "left-out", "extension");
    for imported in [zed, one(Host::ClaudeDesktop, r#""command": "run", "args": ["${X}"]"#)] {
        assert_servers(&imported, "[{name: a, transport: stdio, command: run, args: ['${X}']}]");
        assert_finds(&imported, "placeholder", "an agent will replace it");
    }
}

#[test]
fn a_claude_code_project_is_imported_on_request() {
    let text = r#"{"mcpServers": {"a": {"command": "user"}, "off": {"command": "x"}},
        "projects": {"/p": {"mcpServers": {"a": {"command": "own"}}, "disabledMcpServers": ["off"]}}}"#;
    assert_finds(&read(Host::ClaudeCode, text), "left-out", "--project");
    let mut options = ImportOptions::default();
    options.project = Some("/p".to_owned());
    let imported = import(text, Host::ClaudeCode, &options);
    assert_servers(&imported, "[{name: a, transport: stdio, command: own}]");
    assert_finds(&imported, "disabled", "`off`");
}

#[test]
fn the_registry_offers_several_ways() {
    let text = r#"{"name": "com.example/tides", "packages": [
        {"registryType": "mcpb", "identifier": "https://example.com/t.mcpb"},
        {"registry_type": "npm", "identifier": "tides", "version": "1.0.0", "package_arguments": [
            {"type": "named", "name": "--unit", "default": "m"}, {"type": "positional", "value_hint": "port"}]},
        {"registryType": "oci", "identifier": "example/tides", "version": "2", "environmentVariables": [{"name": "KEY"}]}],
      "remotes": [{"type": "sse", "url": "https://{zone}.example.com/sse", "variables": {"zone": {}},
        "headers": [{"name": "X-Key", "isSecret": true}]}]}"#;
    let pick = |way: &str| {
        let mut options = ImportOptions::default();
        options.pick = Some(way.to_owned());
        import(text, Host::Registry, &options)
    };
    let remote = read(Host::Registry, text);
    assert_servers(
        &remote,
        "[{name: tides, transport: sse, url: 'https://${TIDES_ZONE}.example.com/sse', headers: {X-Key: '${TIDES_KEY}'}}]",
    );
    assert_finds(&remote, "choice", "2 (`mcpb`), 3 (`npm`), 4 (`oci`)");
    assert_servers(
        &pick("package"),
        "[{name: tides, transport: stdio, command: npx, args: [-y, tides@1.0.0, --unit, m, '${TIDES_PORT}']}]",
    );
    assert_servers(
        &pick("4"),
        "[{name: tides, transport: stdio, command: docker, args: [run, -i, --rm, -e, KEY, 'example/tides:2'], env: {KEY: '${KEY}'}}]",
    );
    assert_finds(&pick("pypi"), "nothing", "pick one of");
}

#[test]
fn a_host_is_told_by_path_then_by_content() {
    let detect = |path, text: &str| import_detected(path, text, &ImportOptions::default());
    let dollar = r#"{"mcpServers": {"a": {"command": "$TOOL"}}}"#;
    assert_eq!(detect(r"C:\me\.gemini\settings.json", dollar).unwrap().host, Host::Gemini);
    assert_eq!(detect("x.json", dollar).unwrap_err().candidates.len(), 5);
    assert_finds(&detect("x.json", &dollar.replace('$', "")).unwrap(), "choice", "give the same servers");
    assert_eq!(detect("-", "[mcp_servers.a]\ncommand = 'x'").unwrap().host, Host::Codex);
    assert_eq!(Host::detect("x.json", r#"{"mcpServers": {"a": {"serverUrl": "x"}}}"#), Some(Host::Windsurf));
    assert!(detect("x.json", "{}").is_err());
    assert_eq!(detect("x.json", "{\"mcpServers\": ").unwrap().report.diagnostics()[0].rule, "syntax");
}
