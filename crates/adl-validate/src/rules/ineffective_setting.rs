use adl_diagnostics::declare_rule;
use adl_model::Builtin;
use adl_source::Node;

use super::support::{is_blank, is_listed};
use crate::Context;

declare_rule! {
    /// A setting that does nothing, because its switch is off.
    ///
    /// That is: MCP servers while `mcp.enabled` is false, an enabled built-in tool that `spec.tools`
    /// doesn't list, `authz.mode` without `authz.enabled`, and a `source` on a bare skill.
    ///
    /// ```yaml
    /// server:
    ///   authz: {enabled: true, mode: deny-all}
    /// ```
    pub(crate) RULE = "ineffective-setting", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let mcp_switch = cx.at("/spec/agent/mcp/enabled").filter(|switch| switch.as_bool() == Some(false));
    if let Some((switch, servers)) =
        mcp_switch.zip(cx.at("/spec/agent/mcp/servers").filter(|servers| servers.items().len() > 0))
    {
        let finding =
            servers.key_finding(&RULE, "MCP is off, so the agent connects to none of these servers");
        cx.report(
            finding
                .with_related(switch.span(), "switched off here")
                .with_help("set `enabled: true`, or remove the servers"),
        );
    }
    for (id, block) in cx.entries("/spec/config/tools") {
        let unlisted = Builtin::from_id(id.text()).filter(|&builtin| !is_listed(cx, builtin));
        if let Some(builtin) = unlisted.filter(|_| block.get("enabled").and_then(Node::as_bool) == Some(true))
        {
            let finding =
                id.finding(&RULE, format!("the `{builtin}` tool is enabled, but the agent does not have it"));
            cx.report(finding.with_help(format!("add `- id: {builtin}` to `spec.tools`")));
        }
    }
    let authz_is_off =
        cx.at("/spec/server/authz/enabled").is_none_or(|switch| switch.as_bool() == Some(false));
    let mode = cx
        .at("/spec/server/authz/mode")
        .filter(|&mode| cx.sound_text(mode).is_some_and(|mode| mode != "allow-all"));
    if let Some(mode) = mode.filter(|_| authz_is_off) {
        cx.report(
            mode.finding(&RULE, "authorization is off, so every call is allowed")
                .with_help("set `enabled: true` beside `mode`"),
        );
    }
    let bare_skills =
        cx.items("/spec/skills").filter(|skill| skill.get("bare").and_then(Node::as_bool) == Some(true));
    for source in bare_skills.filter_map(|skill| skill.get("source")).filter(|&source| !is_blank(source)) {
        let finding =
            source.key_finding(&RULE, "a bare skill is scaffolded, so its `source` is never fetched");
        cx.report(finding.with_help("remove `bare` or `source`"));
    }
}
