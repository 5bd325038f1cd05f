//! Questions that several rules ask.

use adl_model::Builtin;
use adl_source::{Kind, Node};

use crate::Context;

/// Whether it is null, `""`, `[]` or `{}`.
pub(super) fn is_blank(node: Node<'_>) -> bool {
    node.is_null() || node.text().is_empty() && node.items().len() + node.entries().len() == 0
}

/// Those of `keys` that the closed mapping `map` lacks or leaves empty.
///
/// A key that is misspelt or of the wrong type is left out: the schema has an error for it.
pub(super) fn lacking<'k>(map: Node<'_>, keys: &[&'k str]) -> Vec<&'k str> {
    let is_lacking = |key: &&str| match map.get(key) {
        Some(value) => is_blank(value) && value.kind() != Kind::Null,
        None => !map.entries().any(|(other, _)| adl_schema::meant_key(other.text(), [*key]).is_some()),
    };
    keys.iter().copied().filter(is_lacking).collect()
}

pub(super) fn builtin_of(tool: Node<'_>) -> Option<Builtin> {
    Builtin::from_id(tool.get("id")?.text())
}

pub(super) fn is_listed(cx: &Context<'_>, builtin: Builtin) -> bool {
    cx.items("/spec/tools").any(|tool| builtin_of(tool) == Some(builtin))
}

/// Each mapping from environment variables to their values.
pub(super) fn environment_maps<'a>(cx: &Context<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
    let of_servers = cx.items("/spec/agent/mcp/servers").filter_map(|server| server.get("env"));
    of_servers.chain(cx.entries("/spec/deployment").filter_map(|(_, target)| target.get("environment")))
}
