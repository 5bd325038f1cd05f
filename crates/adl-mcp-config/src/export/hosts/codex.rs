//! Codex's `config.toml`: no placeholders, but fields that name variables.

use adl_source::{Map, Value};

use crate::export::dialect::{Dialect, entry};
use crate::export::template::Template;
use crate::export::writer::Writer;
use crate::{Host, Program, Remote};

pub(in crate::export) static DIALECT: Dialect = Dialect {
    title: Host::Codex.title(),
    section: "mcp_servers",
    is_toml: true,
    stdio,
    http: Some(http),
    off: Some(("enabled", false)),
    owned: &[
        "command",
        "args",
        "env",
        "env_vars",
        "url",
        "bearer_token",
        "bearer_token_env_var",
        "http_headers",
        "env_http_headers",
    ],
    // One key of the other transport stops the whole file from loading.
    remote_only: &["http_headers_helper", "oauth", "oauth_resource", "scopes"],
    ..Dialect::PLAIN
};

fn stdio(program: &Program<Template<'_>>, writer: &mut Writer<'_>) -> Map {
    let (passed, set): (Vec<_>, Vec<_>) =
        program.env.iter().partition(|(name, value)| value.variable_after("") == Some(name));
    entry([
        ("command", writer.text(&program.command).into()),
        ("args", writer.list(&program.args)),
        ("env", writer.map(set)),
        ("env_vars", Value::Array(passed.into_iter().map(|(name, _)| name.as_str().into()).collect())),
    ])
}

fn http(remote: &Remote<Template<'_>>, writer: &mut Writer<'_>) -> Map {
    let mut fields = vec![("url", writer.text(&remote.url).into())];
    let (mut literal, mut from_variables) = (Vec::new(), Map::new());
    for (name, value) in &remote.headers {
        let token = value.variable_after("Bearer ").filter(|_| name.eq_ignore_ascii_case("authorization"));
        if let Some(variable) = token {
            fields.push(("bearer_token_env_var", variable.into()));
        } else if let Some(variable) = value.variable_after("") {
            from_variables.insert(name.clone(), variable.into());
        } else {
            literal.push((name, value));
        }
    }
    fields
        .extend([("http_headers", writer.map(literal)), ("env_http_headers", Value::Object(from_variables))]);
    entry(fields)
}
