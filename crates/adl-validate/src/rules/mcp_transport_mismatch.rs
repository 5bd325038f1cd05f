use adl_diagnostics::wording::code;
use adl_diagnostics::{Severity, declare_rule};
use adl_source::Node;

use super::support::{is_blank, lacking};
use crate::Context;
use crate::context::error_if;

declare_rule! {
    /// An MCP server whose fields don't fit its transport.
    ///
    /// `stdio` needs `command`, and takes `args` and `env`. `http` and `sse` need `url`, and take
    /// `headers`. A missing field is an error while MCP is enabled. A field of the other transport is
    /// ignored, and draws a warning.
    ///
    /// ```yaml
    /// - {name: files, transport: stdio, command: mcp-files, args: [/data]}
    /// - {name: docs, transport: http, url: "https://docs.example.com/mcp"}
    /// ```
    pub(crate) RULE = "mcp-transport-mismatch", Error
}

const LOCAL: &[&str] = &["command", "args", "env"];
const REMOTE: &[&str] = &["url", "headers"];

pub(crate) fn check(cx: &mut Context<'_>) {
    let severity = error_if(cx.is_on("/spec/agent/mcp/enabled"));
    for server in cx.items("/spec/agent/mcp/servers") {
        let transport = server.get("transport").map_or("", Node::text);
        let (own, foreign, other_transport) = match transport {
            "stdio" => (LOCAL, REMOTE, "http"),
            "http" | "sse" => (REMOTE, LOCAL, "stdio"),
            _ => continue,
        };
        let is_set = |key: &str| server.get(key).filter(|&value| !is_blank(value));
        if !lacking(server, &own[..1]).is_empty() {
            let name = code(server.get("name").map_or("", Node::text));
            let help = match is_set(foreign[0]) {
                Some(_) => format!("it has a `{}`; did you mean `transport: {other_transport}`?", foreign[0]),
                None => format!("add `{}`", own[0]),
            };
            let finding = server.finding(&RULE, format!("`{transport}` server {name} has no `{}`", own[0]));
            cx.report(finding.with_help(help).with_severity(severity));
            continue;
        }
        for value in foreign.iter().filter_map(|key| is_set(key)) {
            let finding =
                value.key_finding(&RULE, format!("the `{transport}` transport ignores {}", value.label()));
            cx.report(
                finding.with_help("remove it, or change the transport").with_severity(Severity::Warning),
            );
        }
    }
}
