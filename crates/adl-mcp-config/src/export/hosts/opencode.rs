//! `opencode.json`

use std::iter::once;

use crate::Host;
use crate::export::dialect::{Dialect, entry};

pub(in crate::export) static DIALECT: Dialect = Dialect {
    title: Host::OpenCode.title(),
    section: "mcp",
    variable: Some("{env:"),
    expands: |text| text.contains("{env:") || text.contains("{file:"),
    stdio: |program, writer| {
        entry([
            ("type", "local".into()),
            ("command", writer.list(once(&program.command).chain(&program.args))),
            ("environment", writer.map(&program.env)),
        ])
    },
    http: Some(|remote, writer| writer.remote(Some("remote"), "url", remote)),
    sse: Some(|remote, writer| writer.unstated_sse(Some("remote"), "url", remote)),
    off: Some(("enabled", false)),
    owned: &["type", "command", "args", "env", "environment", "url", "headers"],
    remote_only: &["oauth"],
    ..Dialect::PLAIN
};
