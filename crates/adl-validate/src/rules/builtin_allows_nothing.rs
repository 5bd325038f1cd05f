use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::closest;
use adl_model::Builtin;
use adl_source::Node;

use super::support::is_blank;
use crate::Context;

declare_rule! {
    /// A built-in tool that is enabled with an empty allow-list.
    ///
    /// Generators disagree on what that means. The Go `adl-cli` up to v0.61.2 allows everything; later
    /// versions refuse every path. Say what the tool may reach.
    ///
    /// ```yaml
    /// config:
    ///   tools:
    ///     read: {enabled: true, allowed_roots: [.agents/skills]}
    /// ```
    pub(crate) RULE = "builtin-allows-nothing", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    for (id, block) in cx.entries("/spec/config/tools") {
        let Some(builtin) = Builtin::from_id(id.text()) else { continue };
        let (list, what) = match builtin {
            Builtin::Bash => ("whitelist", "commands that it may run"),
            Builtin::Fetch => ("allowed_domains", "hosts that it may request"),
            _ => ("allowed_roots", "folders that it may use"),
        };
        let has_list = block.entries().any(|(key, value)| {
            !is_blank(value) && (key.text() == list || closest(key.text(), [list]).is_some())
        });
        if block.get("enabled").and_then(Node::as_bool) == Some(true) && !has_list {
            let finding = block
                .key_finding(&RULE, format!("the `{builtin}` tool is enabled, but `{list}` lists nothing"));
            cx.report(finding.with_help(format!(
                "list the {what}; without any, some generators refuse every call and others allow all"
            )));
        }
    }
}
