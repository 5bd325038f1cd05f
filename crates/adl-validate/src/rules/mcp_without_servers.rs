use adl_diagnostics::declare_rule;

use crate::Context;

declare_rule! {
    /// MCP that is enabled with no server to connect to.
    ///
    /// A generated agent then fails to start, unless `A2A_MCP_SERVERS` names some when it runs.
    pub(crate) RULE = "mcp-without-servers", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(switch) = cx.at("/spec/agent/mcp/enabled").filter(|switch| switch.as_bool() == Some(true))
    else {
        return;
    };
    let is_empty = cx
        .at("/spec/agent/mcp/servers")
        .is_none_or(|servers| cx.is_sound(servers) && servers.items().len() == 0);
    let listed_elsewhere = cx.at("/spec/agent/mcps").is_some()
        || cx
            .entries("/spec/agent/mcp")
            .any(|(key, value)| key.text() != "servers" && value.items().len() > 0);
    if is_empty && !listed_elsewhere {
        cx.report(
            switch
                .finding(&RULE, "MCP is enabled, but no server is listed")
                .with_help("add `servers`, or set `enabled: false`"),
        );
    }
}
