//! Rewriting fields that are still valid into the shape of a later schema revision.

use std::fmt;
use std::str::FromStr;

use adl_diagnostics::wording::{all_of, code};
use adl_diagnostics::{Diagnostic, Edit, Fix, declare_rule};
use adl_source::{Node, edit};

use crate::rules::legacy::migration::{is_open, pointer};

declare_rule! {
    /// A field that the target revision has replaced.
    ///
    /// No report names it, since both shapes are valid.
    pub(super) RULE = "revision", Info
}

/// A schema revision whose shape [`Validator::fix`](crate::Validator::fix) can give a manifest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// The card and capability fields of A2A 1.0.
    V0_28_0,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::V0_28_0 => "v0.28.0",
        })
    }
}

/// Takes a tag with or without its `v`.
impl FromStr for Target {
    type Err = UnknownTarget;

    fn from_str(name: &str) -> Result<Self, UnknownTarget> {
        matches!(name, "v0.28.0" | "0.28.0")
            .then_some(Self::V0_28_0)
            .ok_or_else(|| UnknownTarget(name.to_owned()))
    }
}

/// A name that is no [`Target`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownTarget(String);

impl fmt::Display for UnknownTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no rewrite to {}; use `v0.28.0`", code(&self.0))
    }
}

impl std::error::Error for UnknownTarget {}

/// The old fields of one document, each with its fix.
pub(super) fn rewrites(root: Node<'_>) -> impl Iterator<Item = Diagnostic> {
    let history = root
        .at("/spec/capabilities/stateTransitionHistory")
        .map(|old| (old, Fix::safe("drop `stateTransitionHistory`, which has no successor", [remove(old)])));
    let all = [
        interface(root),
        replace(root, "/spec/card/security", "/spec/card", "securityRequirements"),
        replace(root, "/spec/card/supportsExtendedAgentCard", "/spec/capabilities", "extendedAgentCard"),
        history,
    ];
    all.into_iter().flatten().map(|(old, fix)| old.key_finding(&RULE, "replaced in v0.28.0").with_fix(fix))
}

fn remove(node: Node<'_>) -> Edit {
    Edit::Remove { pointer: node.pointer() }
}

fn replace<'a>(root: Node<'a>, old: &str, parent: &str, key: &str) -> Option<(Node<'a>, Fix)> {
    let old = root.at(old).filter(|_| root.at(parent).is_none_or(is_open))?;
    let to = pointer(parent).key(key);
    let (old_name, new_name) = (old.label(), code(&to.dotted()));
    let fix = if root.at(to.as_str()).is_some() {
        Fix::safe(format!("drop {old_name}, as {new_name} is set"), [remove(old)])
    } else if old.pointer().parent() == to.parent() {
        Fix::safe(
            format!("rename {old_name} to `{key}`"),
            [Edit::Rename { pointer: old.pointer(), key: key.to_owned() }],
        )
    } else {
        Fix::safe(format!("move {old_name} to {new_name}"), [Edit::Move { from: old.pointer(), to }])
    };
    Some((old, fix))
}

fn interface(root: Node<'_>) -> Option<(Node<'_>, Fix)> {
    /// The old key, the new one, and its value where the old is absent or empty.
    const FIELDS: [(&str, &str, &str); 3] = [
        ("url", "url", ""),
        ("preferredTransport", "protocolBinding", "JSONRPC"),
        ("protocolVersion", "protocolVersion", "1.0"),
    ];
    let card = root.at("/spec/card")?;
    let present: Vec<&str> =
        FIELDS.iter().map(|&(old, ..)| old).filter(|old| card.get(old).is_some()).collect();
    let first = card.get(present.first()?)?;
    let interfaces = card.get("supportedInterfaces");
    if interfaces.is_some_and(|list| list.items().len() > 0) {
        let description = format!("drop {}, as `supportedInterfaces` is set", all_of(&present));
        return Some((
            first,
            Fix::safe(description, present.iter().filter_map(|old| card.get(old)).map(remove)),
        ));
    }
    if interfaces.is_some_and(|other| other.entries().len() > 0 || other.as_str().is_some()) {
        return None;
    }
    // The fields gather under a key of their own first, so that each keeps its comments.
    let entry = card.pointer().key("x-supportedInterface");
    let mut edits = Vec::from_iter(interfaces.map(remove));
    let mut description = format!("move {} into `supportedInterfaces`", all_of(&present));
    for (old, new, default) in FIELDS {
        let (old, to) = (card.get(old), entry.clone().key(new));
        edits.extend(old.map(|old| Edit::Move { from: old.pointer(), to: to.clone() }));
        if old.is_none_or(|old| old.is_null() || old.as_str() == Some("")) {
            edits.push(edit::set(to, default));
            description.push_str(&format!("; choose `{new}: \"{default}\"`"));
            if default.is_empty() {
                description.push_str(", which the agent fills from `A2A_AGENT_URL`");
            }
        }
    }
    edits.push(Edit::Move { from: entry, to: card.pointer().key("supportedInterfaces").key("-") });
    Some((first, Fix::safe(description, edits)))
}
