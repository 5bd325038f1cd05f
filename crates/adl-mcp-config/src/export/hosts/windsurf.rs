//! `mcp_config.json`

use crate::Host;
use crate::export::dialect::{Dialect, braced};

pub(in crate::export) static DIALECT: Dialect = Dialect {
    title: Host::Windsurf.title(),
    variable: Some("${env:"),
    expands: |text| braced(text).any(|inner| inner.starts_with("env:") || inner.starts_with("file:")),
    http: Some(|remote, writer| writer.remote(None, "serverUrl", remote)),
    sse: Some(|remote, writer| writer.unstated_sse(None, "serverUrl", remote)),
    off: Some(("disabled", true)),
    owned: &["type", "command", "args", "env", "serverUrl", "url", "headers"],
    ..Dialect::PLAIN
};
