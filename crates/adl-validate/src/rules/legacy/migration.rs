//! Moving an old shape to its new place, which may be partly filled already.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Edit, Fix, Pointer};
use adl_source::{Kind, Node};

use crate::rules::support::is_blank;

pub(crate) fn pointer(text: &str) -> Pointer {
    Pointer::parse(text).unwrap_or_default()
}

/// Whether a key can be added to it.
pub(crate) fn is_open(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::Map | Kind::Null)
}

/// The fix that moves `old` to `to`; none where that would lose a value.
pub(super) fn move_to(old: Node<'_>, to: &str) -> Option<Fix> {
    let to = pointer(to);
    let edits = if is_blank(old) { vec![Edit::Remove { pointer: old.pointer() }] } else { merge(old, &to)? };
    let (from, to) = (code(&old.pointer().dotted()), code(&to.dotted()));
    let description = match edits[..] {
        [Edit::Remove { .. }] if is_blank(old) => format!("drop {from}, which is empty"),
        [Edit::Remove { .. }] => format!("drop {from}, which {to} repeats"),
        [Edit::Rename { .. }] => format!("rename {from} to {to}"),
        [_] => format!("move {from} to {to}"),
        _ => format!("merge {from} into {to}"),
    };
    Some(Fix::safe(description, edits))
}

/// The edits that take `old` to `to`, entry by entry where both have some.
pub(super) fn merge(old: Node<'_>, to: &Pointer) -> Option<Vec<Edit>> {
    let root = std::iter::successors(Some(old), |node| node.parent()).last()?;
    let from = old.pointer();
    let Some(new) = root.at(to.as_str()) else {
        let mut ancestors = std::iter::successors(to.parent(), Pointer::parent);
        ancestors.find_map(|ancestor| root.at(ancestor.as_str())).filter(|&parent| is_open(parent))?;
        return Some(vec![if from.parent() == to.parent() {
            Edit::Rename { pointer: from, key: to.segments().last()?.into_owned() }
        } else {
            Edit::Move { from, to: to.clone() }
        }]);
    };
    let mut edits = Vec::new();
    match (old.kind(), new.kind()) {
        _ if covers(new, old) => {}
        _ if is_blank(new) => {
            return Some(vec![Edit::Remove { pointer: to.clone() }, Edit::Move { from, to: to.clone() }]);
        }
        (Kind::Map, Kind::Map) => {
            for (key, value) in old.entries() {
                edits.extend(merge(value, &to.clone().key(key.text()))?);
            }
        }
        (Kind::List, Kind::List) if old.items().len() * new.items().len() <= MOST_COMPARISONS => {
            for (index, item) in old.items().enumerate() {
                if new.items().any(|kept| covers(kept, item)) {
                    continue;
                }
                let name = |item: Node<'_>| item.get("name").map(Node::to_value);
                if name(item).is_some() && new.items().any(|kept| name(kept) == name(item)) {
                    return None;
                }
                edits.push(Edit::Move {
                    from: from.clone().index(index - edits.len()),
                    to: to.clone().key("-"),
                });
            }
        }
        _ => return None,
    }
    edits.push(Edit::Remove { pointer: from });
    Some(edits)
}

/// Keeps validation linear, however long two lists are.
const MOST_COMPARISONS: usize = 1 << 16;

/// Whether `new` says all that `old` does.
pub(super) fn covers(new: Node<'_>, old: Node<'_>) -> bool {
    match (new.kind(), old.kind()) {
        (_, Kind::Null) => true,
        (Kind::Map, Kind::Map) => {
            old.entries().all(|(key, value)| new.get(key.text()).is_some_and(|kept| covers(kept, value)))
        }
        (Kind::Map | Kind::List, _) | (_, Kind::Map | Kind::List) => new.to_value() == old.to_value(),
        _ => new.text() == old.text(),
    }
}

/// Removes a value, and the mappings below `spec` that hold nothing else, not even a comment.
pub(super) fn remove_with_parents(node: Node<'_>) -> Edit {
    let holds_only_it = |parent: &Node<'_>| {
        let start = parent.key().map_or(0, |key| key.span().start);
        let lead_in = node.source().text().get(start..node.span().start);
        parent.entries().len() == 1
            && parent.pointer().segments().count() > 1
            && lead_in.is_some_and(|text| !text.contains('#'))
    };
    let outermost = std::iter::successors(Some(node), |inner| inner.parent().filter(holds_only_it)).last();
    Edit::Remove { pointer: outermost.unwrap_or(node).pointer() }
}
