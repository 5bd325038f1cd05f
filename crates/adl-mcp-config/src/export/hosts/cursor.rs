//! `.cursor/mcp.json`

use crate::Host;
use crate::export::dialect::{Dialect, braced};

pub(in crate::export) static DIALECT: Dialect = Dialect {
    title: Host::Cursor.title(),
    variable: Some("${env:"),
    expands: |text| braced(text).next().is_some(),
    stdio: |program, writer| writer.program(Some("stdio"), program),
    http: Some(|remote, writer| writer.remote(None, "url", remote)),
    sse: Some(|remote, writer| writer.unstated_sse(None, "url", remote)),
    local_only: &["cwd", "envFile"],
    remote_only: &["auth"],
    ..Dialect::PLAIN
};
