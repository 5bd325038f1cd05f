//! Edits as steps that each take one parse, and what each step means for the value.

use std::collections::HashSet;

use adl_diagnostics::{Edit, Pointer};

use super::EditError;
use crate::{Kind, Map, Node, Style, Value};

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// Scalars that each become another.
    Tokens(Vec<(Pointer, Value)>),
    Replace(Pointer, Value),
    Add {
        to: Pointer,
        value: Value,
        copy_of: Option<Pointer>,
    },
    Rename(Pointer, String),
    Remove {
        pointer: Pointer,
        with_comments_above: bool,
    },
}

/// The edits at the start of `edits` that each turn a one-token scalar into another.
pub(super) fn leading_tokens(root: Node<'_>, edits: &[Edit]) -> Vec<(Pointer, Value)> {
    let mut seen = HashSet::new();
    let token = |edit: &Edit| {
        let (Edit::Quote { pointer } | Edit::Set { pointer, .. }) = edit else { return None };
        let node = root.at(pointer.as_str()).filter(|&node| is_token(node) && seen.insert(node.id()))?;
        let value =
            if let Edit::Set { json, .. } = edit { read(json, pointer).ok()? } else { node.text().into() };
        (!matches!(value.kind(), Kind::List | Kind::Map)).then(|| (pointer.clone(), value))
    };
    edits.iter().map_while(token).collect()
}

fn is_token(node: Node<'_>) -> bool {
    let is_scalar = !matches!(node.kind(), Kind::List | Kind::Map);
    is_scalar
        && node.style() != Style::Block
        && node.span().start < node.span().end
        && node.parent().is_some()
}

pub(super) fn expand(root: Node<'_>, edit: &Edit) -> Result<Vec<Step>, EditError> {
    let existing =
        |pointer: &Pointer| root.at(pointer.as_str()).ok_or_else(|| EditError::new(pointer, ABSENT));
    Ok(match edit {
        Edit::Set { pointer, json } => {
            let mut steps = Vec::new();
            set(root.at(pointer.as_str()), pointer.clone(), read(json, pointer)?, &mut steps);
            steps
        }
        Edit::Insert { pointer, json } => {
            vec![Step::Add { to: pointer.clone(), value: read(json, pointer)?, copy_of: None }]
        }
        Edit::Quote { pointer } if existing(pointer)?.kind() == Kind::String => Vec::new(),
        Edit::Quote { pointer } => {
            return Err(EditError::new(pointer, "only a number or a boolean can be quoted"));
        }
        Edit::Rename { pointer, key } => vec![Step::Rename(pointer.clone(), key.clone())],
        Edit::Move { from, to } if to.is_within(from) && to != from => {
            return Err(EditError::new(from, "it cannot move into itself"));
        }
        Edit::Move { from, to } if to == from => existing(from).map(|_| Vec::new())?,
        Edit::Move { from, to } => vec![
            Step::Add { to: to.clone(), value: existing(from)?.to_value(), copy_of: Some(from.clone()) },
            Step::Remove { pointer: shifted(root, from, to), with_comments_above: true },
        ],
        Edit::Remove { pointer } => {
            vec![Step::Remove { pointer: pointer.clone(), with_comments_above: false }]
        }
        _ => return Err(EditError::new(&Pointer::root(), "this kind of edit is unknown")),
    })
}

const ABSENT: &str = "there is no such value";

fn read(json: &str, pointer: &Pointer) -> Result<Value, EditError> {
    serde_json::from_str(json).map_err(|_| EditError::new(pointer, "the new value is not JSON"))
}

/// Touches only the members that differ.
fn set(node: Option<Node<'_>>, pointer: Pointer, value: Value, steps: &mut Vec<Step>) {
    let Some(node) = node else { return steps.push(Step::Add { to: pointer, value, copy_of: None }) };
    let remove = |pointer| Step::Remove { pointer, with_comments_above: false };
    match value {
        _ if node.to_value() == value => {}
        _ if node.style() == Style::Alias => steps.push(Step::Replace(pointer, value)),
        Value::Object(members) if node.kind() == Kind::Map => {
            let gone: Vec<_> =
                node.entries().map(|(key, _)| key.text()).filter(|key| !members.contains_key(*key)).collect();
            members
                .into_iter()
                .for_each(|(key, member)| set(node.get(&key), pointer.clone().key(&key), member, steps));
            steps.extend(gone.into_iter().map(|key| remove(pointer.clone().key(key))));
        }
        Value::Array(items) if node.kind() == Kind::List => {
            let old: Vec<Value> = node.items().map(Node::to_value).collect();
            let same_tail = old.iter().rev().zip(items.iter().rev()).take_while(|(a, b)| a == b).count();
            let (old_length, new_length) = (old.len() - same_tail, items.len() - same_tail);
            for (index, item) in items.into_iter().take(new_length).enumerate() {
                set(
                    node.items().nth(index).filter(|_| index < old_length),
                    pointer.clone().index(index),
                    item,
                    steps,
                );
            }
            steps.extend((new_length..old_length).rev().map(|index| remove(pointer.clone().index(index))));
        }
        _ => steps.push(Step::Replace(pointer, value)),
    }
}

/// Where `from` is once an item has been inserted at `to`.
fn shifted(root: Node<'_>, from: &Pointer, to: &Pointer) -> Pointer {
    let list = to.parent().filter(|list| {
        from.is_within(list) && root.at(list.as_str()).is_some_and(|node| node.kind() == Kind::List)
    });
    let depth = list.map(|list| list.segments().count());
    let inserted = to.segments().last().and_then(|index| index.parse::<usize>().ok());
    from.segments().enumerate().fold(Pointer::root(), |pointer, (level, segment)| {
        match (segment.parse::<usize>(), inserted) {
            (Ok(index), Some(inserted)) if depth == Some(level) && inserted <= index => {
                pointer.index(index + 1)
            }
            _ => pointer.key(&segment),
        }
    })
}

impl Step {
    pub(super) fn pointer(&self) -> &Pointer {
        match self {
            Self::Tokens(tokens) => &tokens[0].0,
            Self::Add { copy_of: Some(pointer), .. } | Self::Add { to: pointer, .. } => pointer,
            Self::Replace(pointer, _) | Self::Rename(pointer, _) | Self::Remove { pointer, .. } => pointer,
        }
    }

    pub(super) fn apply(&self, root: &mut Value) -> Result<(), EditError> {
        let fail = |cause| EditError::new(self.pointer(), cause);
        match self {
            Self::Tokens(tokens) => {
                for (pointer, value) in tokens {
                    *find(root, pointer).ok_or(fail(ABSENT))? = value.clone();
                }
            }
            Self::Replace(pointer, value) => *find(root, pointer).ok_or(fail(ABSENT))? = value.clone(),
            Self::Add { to, value, .. } => {
                add(root, to, value.clone()).map_err(|cause| EditError::new(to, cause))?
            }
            Self::Rename(pointer, key) => match split(root, pointer).ok_or(fail(ABSENT))? {
                (Value::Object(members), old) if old != *key && members.contains_key(key) => {
                    return Err(fail(TAKEN));
                }
                (Value::Object(members), old) => {
                    let value = members.shift_remove(&old).ok_or(fail(ABSENT))?;
                    members.insert(key.clone(), value);
                }
                _ => return Err(fail("only a mapping's entry has a key")),
            },
            Self::Remove { pointer, .. } => {
                find(root, pointer).ok_or(fail(ABSENT))?;
                match split(root, pointer).ok_or(fail("a whole document cannot be removed"))? {
                    (Value::Object(members), key) => drop(members.shift_remove(&key)),
                    (Value::Array(items), index) => {
                        drop(items.remove(index.parse().map_err(|_| fail(ABSENT))?))
                    }
                    _ => return Err(fail(ABSENT)),
                }
            }
        }
        Ok(())
    }
}

const TAKEN: &str = "that key is taken";

fn find<'v>(root: &'v mut Value, pointer: &Pointer) -> Option<&'v mut Value> {
    pointer.segments().try_fold(root, |value, segment| match value {
        Value::Object(members) => members.get_mut(&*segment),
        Value::Array(items) => items.get_mut(segment.parse::<usize>().ok()?),
        _ => None,
    })
}

fn split<'v>(root: &'v mut Value, pointer: &Pointer) -> Option<(&'v mut Value, String)> {
    Some((find(root, &pointer.parent()?)?, pointer.segments().last()?.into_owned()))
}

fn add(root: &mut Value, to: &Pointer, value: Value) -> Result<(), &'static str> {
    const NO_ROOM: &str = "what should hold it is no mapping, or has no such item";
    let segments: Vec<_> = to.segments().collect();
    let (last, outer) = segments.split_last().ok_or(TAKEN)?;
    let mut holder = root;
    for segment in outer {
        if holder.is_null() {
            *holder = Map::new().into();
        }
        holder = match holder {
            Value::Object(members) => members.entry(segment.to_string()).or_default(),
            Value::Array(items) => {
                segment.parse::<usize>().ok().and_then(|index| items.get_mut(index)).ok_or(NO_ROOM)?
            }
            _ => return Err(NO_ROOM),
        };
    }
    if holder.is_null() {
        *holder = if last == "-" { Vec::new().into() } else { Map::new().into() };
    }
    match holder {
        Value::Object(members) if members.contains_key(&**last) => return Err(TAKEN),
        Value::Object(members) => drop(members.insert(last.to_string(), value)),
        Value::Array(items) if last == "-" => items.push(value),
        Value::Array(items) => {
            items.insert(last.parse().ok().filter(|&index| index <= items.len()).ok_or(NO_ROOM)?, value)
        }
        _ => return Err(NO_ROOM),
    }
    Ok(())
}
