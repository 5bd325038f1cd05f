use std::collections::HashSet;

use adl_diagnostics::declare_rule;
use adl_source::{Kind, Node};

use crate::Context;
use crate::context::error_if;

declare_rule! {
    /// `spec.dependencies`, which is ignored.
    ///
    /// It is `spec.services` now. A mapping only needs the new name. In a list, `logger` needs no entry,
    /// and each other name becomes a service. It is an error when a tool injects one of them.
    ///
    /// ```yaml
    /// services:
    ///   database:
    ///     type: service
    ///     interface: Database
    ///     factory: NewDatabase
    ///     description: Stores the tide tables.
    /// ```
    pub(crate) RULE = "legacy-dependencies", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(dependencies) = cx.at("/spec/dependencies") else { return };
    let help = match dependencies.kind() {
        Kind::Map => "rename it to `services`",
        _ if dependencies.items().all(|name| name.text() == "logger") => {
            "remove it; `logger` is always available"
        }
        _ => {
            "make each name but `logger` a key of `spec.services`, with `type`, `interface`, `factory` and `description`"
        }
    };
    let names = names(cx);
    let mut injected =
        cx.items("/spec/tools").filter_map(|tool| tool.get("inject")).flat_map(Node::items).map(Node::text);
    let services = cx.at("/spec/services");
    let breaks_a_tool = injected.any(|name| {
        name != "logger" && names.contains(name) && services.and_then(|all| all.get(name)).is_none()
    });
    let finding =
        dependencies.key_finding(&RULE, "`spec.dependencies` has become `spec.services`, and is ignored");
    cx.report_instead(finding.with_help(help).with_severity(error_if(breaks_a_tool)), [dependencies], &[]);
}

/// The services that the old key declares.
pub(crate) fn names<'a>(cx: &Context<'a>) -> HashSet<&'a str> {
    let keys = cx.entries("/spec/dependencies").map(|(key, _)| key);
    keys.chain(cx.items("/spec/dependencies")).map(Node::text).collect()
}
