use adl_mcp_config::Host;
use adl_source::Value;

use super::{assert_finds, assert_servers, one, read};

const SECRET: &str = concat!("zq8v", "kp3m");

#[test]
fn only_the_secret_part_becomes_a_variable() {
    for (members, kept) in [
        (r#""command": "x", "env": {"DB_PW": "§"}"#, r#""DB_PW":"${DB_PW}""#),
        (r#""command": "x", "env": {"DB": "postgres://app:§@db/x"}"#, "postgres://app:${A_PASSWORD}@db/x"),
        (r#""command": "x", "env": {"DB": "UID=sa;PWD=§;A=1"}"#, "UID=sa;PWD=${A_PWD};A=1"),
        (r#""command": "x", "args": ["--key", "§", "§"]"#, r#"["--key","${A_KEY}","${A_KEY}"]"#),
        (r#""command": "x", "args": ["--api-key=§"]"#, "--api-key=${A_API_KEY}"),
        (r#""command": "x", "args": ["-e", "GH_TOKEN=§"]"#, "GH_TOKEN=${GH_TOKEN}"),
        (r#""command": "x", "args": ["--header", "X-Auth:Bearer §"]"#, "X-Auth:Bearer ${A_AUTH}"),
        (r#""command": "x", "args": ["{\"key\":\"§\"}"]"#, r#"{\"key\":\"${A_KEY}\"}"#),
        (r#""command": "x --token § -v""#, "x --token ${A_TOKEN} -v"),
        (r#""url": "https://example.com/mcp?key=§&a=1""#, "?key=${A_KEY}&a=1"),
        (
            r#""url": "https://example.com/mcp", "headers": {"Authorization": "Bearer §"}"#,
            "Bearer ${A_TOKEN}",
        ),
    ] {
        let imported = one(Host::ClaudeCode, &members.replace('§', SECRET));
        let json = Value::from_serialize(&imported.mcp).unwrap().to_string();
        assert!(json.contains(kept), "{json}");
        assert!(!format!("{imported:?}").contains(SECRET), "{members}");
        assert_finds(&imported, "secret", "set `");
    }
}

#[test]
fn secrets_that_are_not_imported_are_hidden_too() {
    for (host, text) in [
        (Host::Cursor, r#"{"mcpServers": {"a": {"disabled": true, "env": {"X_AUTH": "§"}}}}"#),
        (Host::ClaudeCode, r#"{"mcpServers": {"a": {"command": "x", "env": {"X_AUTH": "${V:-§}"}}}}"#),
        (Host::Cursor, r#"{"mcpServers": {} /* "x-key": "§" */}"#),
        (Host::Cursor, r#"{"mcpServers": {"a": {"env": {"X_AUTH": "§" oops"#),
        (Host::Codex, "[mcp_servers.a] # auth = '§'\nenabled = false"),
        (Host::Codex, "[mcp_servers.a]\nenv = { x_auth = '§ }"),
        (
            Host::Registry,
            r#"{"name": "a/b", "remotes": [{"headers": [{"name": "H", "value": "§", "isSecret": true}]}]}"#,
        ),
    ] {
        let imported = read(host, &text.replace('§', SECRET));
        assert!(!imported.report.diagnostics().is_empty());
        assert!(!format!("{imported:?}").contains(SECRET), "{text}");
    }
}

#[test]
fn different_secrets_get_different_names() {
    let text = r#"{"mcpServers": {"a": {"command": "x", "env": {"API_KEY": "one"}}, "b": {"command": "x", "env": {"API_KEY": "two"}},
        "c": {"command": "${B_API_KEY}", "args": ["--no-auth", "serve"], "env": {"TOKEN_FILE": "t", "AUTH": "none"}}}}"#;
    assert_servers(
        &read(Host::ClaudeCode, text),
        "- {name: a, transport: stdio, command: x, env: {API_KEY: '${API_KEY}'}}\n\
         - {name: b, transport: stdio, command: x, env: {API_KEY: '${B_API_KEY_2}'}}\n\
         - {name: c, transport: stdio, command: '${B_API_KEY}', args: [--no-auth, serve], env: {TOKEN_FILE: t, AUTH: none}}",
    );
}
