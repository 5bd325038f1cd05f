use adl_mcp_config::Host;

use super::{assert_finds, assert_servers, one, read};

#[test]
fn every_dropped_key_is_a_finding() {
    for (host, member, rule, words) in [
        (Host::Gemini, r#""includeTools": []"#, "widened", "`includeTools`"),
        (Host::Cursor, r#""autoApprove": ["x"]"#, "widened", "x-host.policy"),
        (Host::Gemini, r#""timeout": 1500"#, "timeout", "callTimeout: 1500ms"),
        (Host::Gemini, r#""cwd": "/srv""#, "working-directory", "`cwd`"),
        (Host::Cursor, r#""envFile": ".env""#, "dropped-key", "warning"),
        (Host::Cursor, r#""_comment": "x""#, "dropped-key", "info"),
        (Host::Cursor, r#""url": "https://example.com/mcp""#, "dropped-key", "`url`"),
        (Host::Cursor, r#""env": {"A": null}"#, "dropped-key", "is null"),
    ] {
        let imported = one(host, &format!(r#""command": "run", {member}"#));
        assert_servers(&imported, "[{name: a, transport: stdio, command: run}]");
        assert_finds(&imported, rule, words);
    }
    let codex =
        read(Host::Codex, "model = 'x'\n[mcp_servers.a]\ncommand = 'run'\nstartup_timeout_sec = 20\n");
    assert_finds(&codex, "timeout", "4:1");
    assert_finds(&codex, "timeout", "dialTimeout: 20s");
    assert_finds(&codex, "dropped-key", "`model`");
    let opencode = r#"{"mcp": {"a": {"command": ["run"]}}, "tools": {"a_*": false}}"#;
    assert_finds(&read(Host::OpenCode, opencode), "widened", "`tools`");
}

#[test]
fn a_server_that_is_left_out_says_why() {
    for (members, rule, words) in [
        (r#""command": "run", "disabled": true"#, "disabled", "`a`"),
        (r#""command": "run", "enabled": "no""#, "disabled", "`a`"),
        (r#""command": "run", "args": "-v""#, "left-out", "not a list"),
        (r#""type": "ws", "url": "ws://example.com""#, "left-out", "no transport `ws`"),
        (r#""url": "unix:///run/a""#, "left-out", "`https://`"),
        (r#""command": []"#, "left-out", "neither"),
    ] {
        let imported = one(Host::ClaudeCode, members);
        assert_servers(&imported, "[]");
        assert_finds(&imported, rule, words);
        assert_finds(&imported, "nothing", "every server is left out");
    }
    let gemini = r#"{"mcp": {"excluded": ["a"]}, "mcpServers": {"a": {"command": "run"}}}"#;
    assert_finds(&read(Host::Gemini, gemini), "disabled", "`a`");
}

#[test]
fn placeholders_that_change_their_meaning_are_reported() {
    for (host, written, becomes, words) in [
        (Host::ClaudeCode, "${PORT:-80}", "${PORT}", "no defaults"),
        (Host::VsCode, "${input:db-name}", "${DB_NAME}", "cannot prompt"),
        (Host::ClaudeCode, "${input:x}", "${X}", "Claude Code lacks"),
        (Host::Cursor, "${workspaceFolder}/a", "${WORKSPACE_FOLDER}/a", "editor"),
        (Host::Cursor, "${userHome}${/}a", "${HOME}/a", "editor"),
        (Host::Gemini, "${process.env.V}", "${V}", "seems meant"),
        (Host::Windsurf, "${file:/etc/motd}", "${MOTD}", "file's content"),
        (Host::ClaudeCode, "${CLAUDE_PLUGIN_ROOT}", "${CLAUDE_PLUGIN_ROOT}", "set by Claude Code"),
        (Host::ClaudeCode, "${1%x}", "${1%x}", "stays plain text"),
    ] {
        let imported = one(host, &format!(r#""command": "{written}""#));
        assert_eq!(imported.mcp.servers()[0].command.as_deref(), Some(becomes));
        assert_finds(&imported, "placeholder", words);
    }
}

#[test]
fn a_url_keeps_its_meaning() {
    for (written, becomes, rule, words) in [
        ("https://example.com", "https://example.com/", "endpoint", "gets a `/`"),
        ("https://example.com?a=/b", "https://example.com/?a=/b", "endpoint", "gets a `/`"),
        (" https://example.com/mcp ", "https://example.com/mcp", "choice", "white space"),
        ("${env:URL}", "${URL}", "endpoint", "variable's value"),
        ("https://example.com/mcp", "https://example.com/mcp", "transport", "`http` is a guess"),
        ("https://example.com/sse", "https://example.com/sse", "transport", "`sse` is a guess"),
    ] {
        let imported = one(Host::Cursor, &format!(r#""url": "{written}""#));
        assert_eq!(imported.mcp.servers()[0].url.as_deref(), Some(becomes));
        assert_finds(&imported, rule, words);
    }
}

#[test]
fn a_new_name_never_takes_a_legal_one() {
    let imported = read(Host::VsCode, r#"{"servers": {"@a/b": {"command": "x"}, "a-b": {"command": "y"}}}"#);
    assert_servers(
        &imported,
        "[{name: a-b-2, transport: stdio, command: x}, {name: a-b, transport: stdio, command: y}]",
    );
    assert_finds(&imported, "renamed", "`a-b` is taken");
}

#[test]
fn a_toml_fault_names_an_invisible_cause() {
    let imported = read(Host::Codex, "[mcp_servers.a]\ncommand =\u{A0}'run'\n");
    let fault = &imported.report.diagnostics()[0];
    assert_eq!((&*fault.rule, fault.start.line), ("syntax", 2));
    assert!(fault.help.as_ref().unwrap().contains("00A0"));
}
