//! Zed's `settings.json`: no placeholders and no SSE.

use adl_source::Value;

use crate::Host;
use crate::export::dialect::Dialect;

pub(in crate::export) static DIALECT: Dialect = Dialect {
    title: Host::Zed.title(),
    section: "context_servers",
    stdio: |program, writer| {
        let mut entry = writer.program(None, program);
        // Some versions require it.
        entry.entry("args".to_owned()).or_insert(Value::Array(Vec::new()));
        entry
    },
    http: Some(|remote, writer| writer.remote(None, "url", remote)),
    off: Some(("enabled", false)),
    local_only: &["remote"],
    ..Dialect::PLAIN
};
