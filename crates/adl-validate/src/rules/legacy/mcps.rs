use adl_diagnostics::{Fix, declare_rule};
use adl_source::{Node, edit};

use super::migration::{move_to, pointer};
use crate::Context;

declare_rule! {
    /// MCP servers at `spec.agent.mcps`, where they are ignored.
    ///
    /// The agent connects to none of them. They are `spec.agent.mcp.servers` now, beside a switch.
    ///
    /// ```yaml
    /// agent:
    ///   mcp:
    ///     enabled: true
    ///     servers:
    ///       - {name: docs, transport: http, url: "https://docs.example.com/mcp"}
    /// ```
    pub(crate) RULE = "legacy-mcps", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(servers) = cx.at("/spec/agent/mcps") else { return };
    let finding = servers.key_finding(&RULE, "`agent.mcps` has moved, and these servers are ignored");
    let help = "move the list to `spec.agent.mcp.servers`, and set `spec.agent.mcp.enabled: true`";
    cx.report_instead(finding.with_help(help).with_fix(fix(cx, servers)), [servers], &[]);
}

fn fix(cx: &Context<'_>, servers: Node<'_>) -> Option<Fix> {
    let mut fix = move_to(servers, "/spec/agent/mcp/servers")?;
    if servers.items().len() > 0 && cx.at("/spec/agent/mcp/enabled").is_none() {
        fix.edits.insert(0, edit::insert(pointer("/spec/agent/mcp/enabled"), true));
        fix.description.push_str("; choose `enabled: true`, so the agent now connects to these servers");
    }
    Some(fix)
}
