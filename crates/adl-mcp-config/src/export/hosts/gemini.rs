//! `.gemini/settings.json`

use crate::Host;
use crate::export::dialect::{Dialect, braced};

pub(in crate::export) static DIALECT: Dialect = Dialect {
    title: Host::Gemini.title(),
    variable: Some("${"),
    expands,
    // A bare `url` has meant SSE in some versions and HTTP in others.
    http: Some(|remote, writer| writer.remote(Some("http"), "url", remote)),
    sse: Some(|remote, writer| writer.remote(Some("sse"), "url", remote)),
    owned: &["type", "command", "args", "env", "url", "httpUrl", "tcp", "headers"],
    remote_only: &["oauth", "authProviderType", "targetAudience", "targetServiceAccount"],
    ..Dialect::PLAIN
};

fn expands(text: &str) -> bool {
    let starts_word = |rest: &str| rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_');
    braced(text).next().is_some() || text.split('$').skip(1).any(starts_word)
}
