//! Each host's form, each finding, and editing in place.

use adl_mcp_config::Host::{self, *};
use adl_mcp_config::export::{Export, ExportOptions, export};
use adl_source::{Source, Value};

const LOCAL: &str = "{name: a, transport: stdio, command: x, args: [b], env: {K: '${K}'}}";
const PLAIN: &str = "{name: a, transport: stdio, command: x}";
const HTTP: &str = "{name: a, transport: http, url: 'https://example.com', headers: {H: '${V}'}}";
const SSE: &str = "{name: a, transport: sse, url: 'http://example.com/sse', headers: {H: 'v ${V}'}}";

fn block_with(text: &str, host: Host, options: &ExportOptions<'_>) -> Export {
    export(Source::parse(text).document().unwrap(), host, options).unwrap()
}

fn block(text: &str, host: Host) -> Export {
    block_with(text, host, &ExportOptions::default())
}

fn on(server: &str) -> String {
    format!("{{enabled: true, servers: [{server}]}}")
}

fn rules(exported: &Export) -> Vec<&str> {
    exported.diagnostics().iter().map(|found| found.rule.strip_prefix("mcp-export-").unwrap()).collect()
}

fn value(text: &str) -> Value {
    adl_source::read(text).unwrap()
}

fn merged(exported: &Export, file: &str) -> String {
    let bytes = exported.merge(file.as_bytes()).unwrap().bytes;
    assert!(exported.merge(&bytes).unwrap().changes.is_empty());
    String::from_utf8(bytes).unwrap()
}

#[test]
fn each_json_host_gets_its_own_form() {
    for (host, server, section, entry) in [
        (ClaudeDesktop, PLAIN, "mcpServers", "command: x"),
        (ClaudeCode, LOCAL, "mcpServers", "type: stdio, command: x, args: [b], env: {K: '${K}'}"),
        (ClaudeCode, SSE, "mcpServers", "type: sse, url: 'http://example.com/sse', headers: {H: 'v ${V}'}"),
        (VsCode, HTTP, "servers", "type: http, url: 'https://example.com/mcp', headers: {H: '${env:V}'}"),
        (Cursor, HTTP, "mcpServers", "url: 'https://example.com/mcp', headers: {H: '${env:V}'}"),
        (Windsurf, HTTP, "mcpServers", "serverUrl: 'https://example.com/mcp', headers: {H: '${env:V}'}"),
        (Gemini, HTTP, "mcpServers", "type: http, url: 'https://example.com/mcp', headers: {H: '${V}'}"),
        (OpenCode, LOCAL, "mcp", "type: local, command: [x, b], environment: {K: '{env:K}'}"),
        (Zed, PLAIN, "context_servers", "command: x, args: []"),
    ] {
        let exported = block(&on(server), host);
        assert_eq!(value(&exported.document()), value(&format!("{section}: {{a: {{{entry}}}}}")), "{host}");
        assert_eq!(rules(&exported), [""; 0], "{host}");
    }
}

#[test]
fn codex_names_variables_in_its_own_fields() {
    let server = HTTP.replace("{H:", "{Authorization: 'Bearer ${T}', L: x, H:");
    assert_eq!(
        block(&on(&server), Codex).document(),
        "[mcp_servers.a]\nurl = \"https://example.com/mcp\"\nbearer_token_env_var = \"T\"\n\
         http_headers = { L = \"x\" }\nenv_http_headers = { H = \"V\" }\n"
    );
}

#[test]
fn every_loss_is_a_finding() {
    let arg = |text: &str| LOCAL.replace("[b]", &format!("['{text}']"));
    for (host, text, rule, written) in [
        (ClaudeDesktop, on(HTTP), "transport", 0),
        (Codex, on(SSE), "transport", 0),
        (Zed, on(SSE), "transport", 0),
        (Cursor, on("{name: a, transport: ws}"), "transport", 0),
        (Cursor, on(SSE), "transport-unstated", 1),
        (Zed, on(LOCAL), "placeholder", 0),
        (Codex, on(&LOCAL.replace("${K}", "${OTHER}")), "placeholder", 0),
        (Codex, on(&arg("${K}")), "placeholder", 0),
        (Gemini, on(&arg("$HOME")), "literal-expanded", 1),
        (OpenCode, on(&arg("{file:x}")), "literal-expanded", 1),
        (ClaudeCode, on(&arg("${A:-b}")), "literal-expanded", 1),
        (VsCode, on(&arg("${input:a}")), "literal-expanded", 1),
        (Cursor, on(&arg(&["ghp", "_", &"a1B2c3".repeat(6)].concat())), "secret", 0),
        (Cursor, on(&HTTP.replace("https://example.com", "${BASE}")), "endpoint", 1),
        (Cursor, on(&HTTP.replace("example.com", "example.com${PATH}")), "endpoint", 1),
        (Cursor, on("{name: a, transport: http}"), "incomplete", 0),
        (Cursor, on(&format!("{PLAIN}, {PLAIN}")), "incomplete", 1),
        (Gemini, on(&PLAIN.replace("a,", "a_b,")), "server-name", 1),
        (Cursor, on(PLAIN).replace("true", "true, callTimeout: 1m"), "setting", 1),
        (Cursor, on(PLAIN).replace("true", "false"), "disabled", 0),
        (Cursor, format!("spec: {{x-host: {{policy: {{}}}}, agent: {{mcp: {}}}}}", on(PLAIN)), "policy", 1),
    ] {
        let exported = block(&text, host);
        assert_eq!((rules(&exported), exported.servers().count()), (vec![rule], written), "{host}: {text}");
    }
}

#[test]
fn a_disabled_block_switches_nothing_on() {
    let off = on(PLAIN).replace("true", "false");
    for (host, switch) in [
        (Codex, "enabled = false"),
        (OpenCode, "\"enabled\": false"),
        (Zed, "\"enabled\": false"),
        (Windsurf, "\"disabled\": true"),
    ] {
        let file = merged(&block(&off, host), &block(&on(PLAIN), host).document());
        assert!(file.contains(switch), "{file}");
        let again = block(&on(PLAIN), host).merge(file.as_bytes()).unwrap();
        assert_eq!((again.bytes, &*again.diagnostics[0].rule), (file.into_bytes(), "mcp-export-left-alone"));
    }
    let stale = block(&off, Cursor).merge(block(&on(PLAIN), Cursor).document().as_bytes()).unwrap();
    assert_eq!(stale.diagnostics[0].rule, "mcp-export-left-alone");
}

#[test]
fn bridge_and_resolve_cover_what_a_host_lacks() {
    let mut options = ExportOptions::default();
    options.bridge = true;
    let codex = block_with(&on(SSE), Codex, &options).document();
    assert!(codex.contains("\"--allow-http\", \"--header\", \"H:v ${V}\"]\nenv_vars = [\"V\"]"), "{codex}");

    let lookup = |name: &str| Some(if name == "V" { "w" } else { "https://example.com" }.to_owned());
    options.resolve = Some(&lookup);
    let exported = block_with(&on(&HTTP.replace("https://example.com", "${BASE}")), ClaudeDesktop, &options);
    let expected = "mcpServers: {a: {command: npx, env: {MCP_REMOTE_HEADER_1: w}, args: ['-y', mcp-remote, \
        'https://example.com/mcp', --transport, http-only, --header, 'H:${MCP_REMOTE_HEADER_1}']}}";
    assert_eq!(value(&exported.document()), value(expected));
    assert_eq!(rules(&exported), ["resolved", "bridged", "resolved"]);
    assert!(block_with(&on(LOCAL), Cursor, &options).document().contains("${env:K}"));
}

#[test]
fn json_keeps_what_is_the_hosts() {
    let file = "// mine\n{\n\t\"theme\": 1,\n\t\"mcpServers\": {\n\t\t\"b\": {\"command\": \"y\"},\n\t\t\"a\": {\n\
        \t\t\t\"httpUrl\": \"https://example.com\",\n\t\t\t\"oauth\": {},\n\t\t\t\"excludeTools\": [\"rm\"] // never\n\t\t}\n\t}\n}\n";
    let edited = merged(&block(&on(PLAIN), Gemini), file);
    assert!(edited.starts_with("// mine\n{\n\t\"theme\": 1,") && edited.contains("// never"), "{edited}");
    let read = Source::parse_as(&edited, adl_source::Syntax::JsonWithComments).document().unwrap().to_value();
    assert_eq!(
        read,
        value("{theme: 1, mcpServers: {b: {command: 'y'}, a: {excludeTools: [rm], command: x}}}")
    );
    assert!(merged(&block(&on(PLAIN), Zed), "// only this").starts_with("// only this\n{"));
    let settings = value(&merged(&block(&on(PLAIN), VsCode), r#"{"mcp": {"servers": {}}}"#));
    assert!(settings.at("/mcp/servers/a").is_some());
}

#[test]
fn toml_keeps_comments_line_ends_and_encoding() {
    let file = "\u{feff}model = 'm' # mine\r\n\r\n[mcp_servers.a]\r\ncommand = 'old' # why\r\ntool_timeout_sec = 5\r\n\r\n[tui]\r\n";
    let exported = block(&on(PLAIN), Codex);
    let expected = file.replace("'old'", "\"x\"");
    assert_eq!(merged(&exported, file), expected);
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(exported.merge(&utf16(file)).unwrap().bytes, utf16(&expected));

    let remote = merged(
        &block(&on(HTTP), Codex),
        "[mcp_servers.a]\ncommand = 'x'\ncwd = '.'\nenabled_tools = ['t']\n[mcp_servers.a.env]\n",
    );
    assert_eq!(
        remote,
        "[mcp_servers.a]\nenabled_tools = ['t']\nurl = \"https://example.com/mcp\"\nenv_http_headers = { H = \"V\" }\n"
    );
    for file in ["mcp_servers = { b = { command = 'y' } }", "mcp_servers.b.command = 'y'", "# only this"] {
        assert!(merged(&block(&on(LOCAL), Codex), file).contains("env_vars"));
    }
}

#[test]
fn a_file_that_makes_no_sense_is_refused() {
    for (host, file, cause) in [
        (Codex, "a = 1\nb = hush hush", "line 2"),
        (Codex, "[[mcp_servers]]", "`mcp_servers` is not a mapping"),
        (Cursor, "[]", "JSON object"),
        (Cursor, r#"{"mcpServers": {"a": 1}}"#, "`a` is not a mapping"),
    ] {
        let error = block(&on(PLAIN), host).merge(file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains("hush"), "{error}");
    }
}
