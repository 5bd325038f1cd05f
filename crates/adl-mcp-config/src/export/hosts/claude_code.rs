//! `.mcp.json`

use crate::Host;
use crate::export::dialect::{Dialect, braced};

pub(in crate::export) static DIALECT: Dialect = Dialect {
    title: Host::ClaudeCode.title(),
    variable: Some("${"),
    expands: |text| braced(text).any(|inner| inner.contains(":-")),
    stdio: |program, writer| writer.program(Some("stdio"), program),
    http: Some(|remote, writer| writer.remote(Some("http"), "url", remote)),
    sse: Some(|remote, writer| writer.remote(Some("sse"), "url", remote)),
    remote_only: &["headersHelper", "oauth"],
    ..Dialect::PLAIN
};
