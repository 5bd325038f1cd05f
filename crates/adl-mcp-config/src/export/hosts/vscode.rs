//! `.vscode/mcp.json`

use crate::Host;
use crate::export::dialect::{Dialect, braced};

pub(in crate::export) static DIALECT: Dialect = Dialect {
    title: Host::VsCode.title(),
    section: "servers",
    variable: Some("${env:"),
    expands: |text| braced(text).next().is_some(),
    stdio: |program, writer| writer.program(Some("stdio"), program),
    http: Some(|remote, writer| writer.remote(Some("http"), "url", remote)),
    sse: Some(|remote, writer| writer.remote(Some("sse"), "url", remote)),
    local_only: &["cwd", "envFile", "sandbox", "sandboxEnabled"],
    remote_only: &["oauth"],
    ..Dialect::PLAIN
};
