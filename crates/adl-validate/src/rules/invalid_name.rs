use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::code;
use adl_source::Node;

use super::support::{builtin_of, environment_maps};
use crate::Context;

declare_rule! {
    /// A name that the schema takes, and that can't serve where it is used.
    ///
    /// Model providers take tool names of up to 64 letters, digits, `_` and `-`. A service whose key is
    /// no identifier can never be injected. Environment variables and HTTP headers have their own forms.
    ///
    /// ```yaml
    /// name: Get tide    # wrong
    /// name: get_tide    # right
    /// ```
    pub(crate) RULE = "invalid-name", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let only =
        |name: &str, others: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c));
    let is_identifier =
        |name: &str| only(name, "_") && name.starts_with(|first: char| !first.is_ascii_digit());

    let own_tools =
        cx.items("/spec/tools").filter(|&tool| builtin_of(tool).is_none() && tool.get("id").is_some());
    for name in own_tools.filter_map(|tool| tool.get("name")) {
        if name.as_str().is_some_and(|text| !only(text, "_-") || text.len() > 64) {
            report(cx, name, "a tool that a model calls", "use at most 64 letters, digits, `_` and `-`");
        }
    }
    for (key, _) in cx.entries("/spec/services").filter(|(key, _)| !is_identifier(key.text())) {
        report(cx, key, "a service that a tool injects", "use letters, digits and `_`");
    }
    for (key, _) in environment_maps(cx)
        .flat_map(Node::entries)
        .filter(|(key, _)| !is_identifier(&key.text().replace(['.', '-'], "_")))
    {
        report(cx, key, "an environment variable", "use letters, digits and `_`, and no digit first");
    }
    let headers = cx
        .items("/spec/agent/mcp/servers")
        .filter_map(|server| server.get("headers"))
        .flat_map(Node::entries);
    for (key, _) in headers.filter(|(key, _)| key.text().is_empty() || !only(key.text(), "!#$%&'*+-.^_`|~")) {
        report(cx, key, "an HTTP header", "use letters, digits and `-`");
    }
}

fn report(cx: &mut Context<'_>, name: Node<'_>, what: &str, help: &str) {
    if adl_schema::smart_quotes(name).is_none() {
        cx.report(name.finding(&RULE, format!("{} cannot name {what}", code(name.text()))).with_help(help));
    }
}
