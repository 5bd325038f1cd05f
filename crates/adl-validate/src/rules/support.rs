//! Questions that several rules ask.

use std::ops::Range;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Edit, Fix};
use adl_model::Builtin;
use adl_source::{Kind, Node, edit};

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

/// The guess that `key` is a misspelling of `meant`, unless its mapping has that key too.
pub(super) fn rename_key(key: Node<'_>, meant: &str) -> Option<Fix> {
    let rename = Edit::Rename { pointer: key.pointer(), key: meant.to_owned() };
    let description = format!("rename {} to {}", code(key.text()), code(meant));
    key.parent()?.get(meant).is_none().then(|| Fix::guess(description, [rename]))
}

/// Puts `${name}` in the place of a part of a value.
pub(super) fn set_placeholder(node: Node<'_>, part: Range<usize>, name: &str) -> Option<Edit> {
    /// Each fix holds a copy of the value, and a long value may have many.
    const LONGEST_VALUE: usize = 8192;
    let text = Some(node.text()).filter(|text| text.len() <= LONGEST_VALUE)?;
    Some(edit::set(
        node.pointer(),
        format!("{}${{{name}}}{}", text.get(..part.start)?, text.get(part.end..)?),
    ))
}
