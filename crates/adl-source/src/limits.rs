use adl_diagnostics::Diagnostic;

use crate::rules::LIMIT_EXCEEDED;
use crate::{Kind, Node};

/// The largest file that is read: 8 MiB.
pub const MAX_BYTES: usize = 8 << 20;

/// The deepest nesting of lists and mappings.
pub const MAX_DEPTH: usize = 128;

/// The most keys and values that the aliases of one file may expand to.
pub const MAX_ALIAS_VALUES: usize = 250_000;

/// The most text that the aliases of one file may expand to: 8 MiB.
pub const MAX_ALIAS_BYTES: usize = 8 << 20;

/// The most bytes in all the keys that lead to one value: 4 KiB. Each finding below them repeats them.
pub const MAX_PATH_BYTES: usize = 4 << 10;

/// The first key below `node` that leaves no `room`.
pub(crate) fn check_paths(node: Node<'_>, room: usize) -> Option<Diagnostic> {
    let below = |inner: Node<'_>, room| {
        matches!(inner.kind(), Kind::List | Kind::Map).then(|| check_paths(inner, room)).flatten()
    };
    let entry = |(key, value): (Node<'_>, Node<'_>)| match room.checked_sub(key.text().len()) {
        Some(room) => below(value, room),
        None => {
            let message = "this key, with those above it, is longer than the limit of 4 KiB";
            Some(Diagnostic::new(&LIMIT_EXCEEDED, message).at(key.highlight()).with_help("shorten the keys"))
        }
    };
    node.items().find_map(|item| below(item, room)).or_else(|| node.entries().find_map(entry))
}
