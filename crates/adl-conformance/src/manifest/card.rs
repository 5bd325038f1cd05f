//! The card's settings that have an old and a new spelling: interfaces, security, the extended card.

use std::collections::{BTreeMap, BTreeSet};

use adl_diagnostics::wording::{all_of, code};
use adl_model::{Interface, Spec};

use super::Change;
use super::ChangeKind::{Addition, Breaking, Notable, Patch};
use super::pairing::{Pair, pair};
use super::walk::plain;

pub(super) fn compare(old: &Spec, new: &Spec) -> Vec<Change> {
    let mut changes = interfaces(old, new);
    changes.extend(security(old, new));
    changes.extend(extended_card(old, new));
    changes
}

/// Takes out what [`compare`] covers. An old field that a new one contradicts stays, as mere text.
pub(super) fn remove_compared(spec: &mut Spec) {
    let preferred = spec.interfaces().swap_remove(0);
    let is_extended = spec.extended_agent_card();
    let requirements = spec.security_requirements().to_vec();
    spec.capabilities.extended_agent_card = None;
    let Some(card) = &mut spec.card else { return };
    card.supported_interfaces = None;
    card.security_requirements = None;
    card.security.take_if(|written| *written == requirements);
    card.supports_extended_agent_card.take_if(|written| *written == is_extended);
    for (field, effective) in [
        (&mut card.url, preferred.url),
        (&mut card.preferred_transport, preferred.protocol_binding),
        (&mut card.protocol_version, preferred.protocol_version),
    ] {
        field.take_if(|written| written.is_empty() || *written == effective);
    }
}

/// The pointer of an interface, or of one of its fields, in the spelling that `spec` uses.
fn interface_pointer(spec: &Spec, index: usize, field: &str) -> String {
    let listed = spec.card.as_ref().and_then(|card| card.supported_interfaces.as_ref());
    match field {
        _ if listed.is_some_and(|list| !list.is_empty()) => {
            format!("/spec/card/supportedInterfaces/{index}{field}")
        }
        "/protocolBinding" => "/spec/card/preferredTransport".to_owned(),
        _ => format!("/spec/card{field}"),
    }
}

fn named(interface: &Interface) -> String {
    let binding = code(&interface.protocol_binding);
    match interface.url.as_str() {
        "" => format!("the {binding} interface"),
        url => format!("the {binding} interface at {}", code(url)),
    }
}

fn interfaces(old: &Spec, new: &Spec) -> Vec<Change> {
    let identity = |round, interface: &Interface| {
        let Interface { url, protocol_binding: binding, protocol_version: version, .. } = interface;
        let fields: [&[&String]; 4] = [&[url, binding, version], &[url, binding], &[binding], &[url]];
        fields.get(round).map(|fields: &&[&String]| format!("{fields:?}"))
    };
    let (before, after) = (old.interfaces(), new.interfaces());
    let mut changes = Vec::new();
    for found in pair(&before, &after, 4, identity) {
        match found {
            Pair::Removed((index, gone)) => {
                let message = format!("{} was removed", named(gone));
                changes.push(Change::new(interface_pointer(old, index, ""), Breaking, message));
            }
            Pair::Added((index, added)) => {
                let role = if index == 0 { " as the preferred one" } else { "" };
                let message = format!("{} was added{role}", named(added));
                changes.push(Change::new(interface_pointer(new, index, ""), Addition, message));
            }
            Pair::Kept((old_index, was), (index, is)) => {
                let pointer = |field: &str| interface_pointer(new, index, field);
                changes.extend(interface(was, is, pointer));
                if index == 0 && old_index != 0 {
                    changes.push(Change::new(
                        pointer(""),
                        Notable,
                        format!("{} is now preferred", named(is)),
                    ));
                }
            }
        }
    }
    changes
}

fn interface(old: &Interface, new: &Interface, pointer: impl Fn(&str) -> String) -> Vec<Change> {
    let moved = match (old.url(), new.url()) {
        (Ok(None), _) => Notable,
        (Ok(old), Ok(new)) if old == new => Patch,
        _ => Breaking,
    };
    // A2A versions are compatible when their first two numbers are equal.
    let [old_line, new_line] = [old, new].map(|side| side.protocol_version.split('.').take(2));
    let versioned = if old_line.eq(new_line) { Patch } else { Breaking };
    let mut changes = Vec::new();
    for (field, noun, kind, was, is) in [
        ("/url", "URL", moved, &old.url, &new.url),
        ("/protocolBinding", "protocol", Breaking, &old.protocol_binding, &new.protocol_binding),
        ("/protocolVersion", "A2A version", versioned, &old.protocol_version, &new.protocol_version),
    ] {
        if was != is {
            let message = format!("the agent's {noun} changed from {} to {}", code(was), code(is));
            changes.push(Change::new(pointer(field), kind, message));
        }
    }
    if plain(&old.extra.clone().into()) != plain(&new.extra.clone().into()) {
        changes.push(Change::new(pointer(""), Patch, format!("unknown keys of {} changed", named(new))));
    }
    changes
}

/// What one caller presents: schemes, each with its scopes.
type Credentials<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// The ways to be let in. Without requirements there is one, which is to present nothing.
fn ways_in(spec: &Spec) -> BTreeSet<Credentials<'_>> {
    let ways = spec.security_requirements().iter().map(|schemes| {
        let scoped = schemes.iter();
        scoped.map(|(name, scopes)| (name.as_str(), scopes.iter().map(String::as_str).collect())).collect()
    });
    let ways: BTreeSet<_> = ways.collect();
    if ways.is_empty() { BTreeSet::from([Credentials::new()]) } else { ways }
}

fn admits(ways: &BTreeSet<Credentials<'_>>, held: &Credentials<'_>) -> bool {
    let meets = |way: &Credentials<'_>| {
        way.iter().all(|(scheme, scopes)| held.get(scheme).is_some_and(|held| scopes.is_subset(held)))
    };
    ways.contains(held) || ways.iter().any(meets)
}

fn caller(held: &Credentials<'_>) -> String {
    let schemes = held.iter().map(|(scheme, scopes)| match scopes.len() {
        0 => code(scheme),
        _ => format!("{} (scoped to {})", code(scheme), all_of(scopes)),
    });
    match held.len() {
        0 => "a caller without credentials".to_owned(),
        _ => format!("a caller with only {}", schemes.collect::<Vec<_>>().join(" and ")),
    }
}

fn security(old: &Spec, new: &Spec) -> Vec<Change> {
    let spelling = [new, old].into_iter().filter_map(|spec| spec.card.as_ref()).find_map(|card| {
        let newer = card.security_requirements.as_ref().map(|_| "/spec/card/securityRequirements");
        newer.or(card.security.as_ref().map(|_| "/spec/card/security"))
    });
    let Some(pointer) = spelling else { return Vec::new() };
    let (before, after) = (ways_in(old), ways_in(new));
    let shut_out = before.iter().filter(|held| !admits(&after, held)).map(|held| {
        Change::new(pointer, Breaking, format!("{} no longer meets the security requirements", caller(held)))
    });
    let let_in = after.iter().filter(|held| !admits(&before, held)).map(|held| {
        Change::new(pointer, Addition, format!("{} now meets the security requirements", caller(held)))
    });
    let mut changes: Vec<_> = shut_out.chain(let_in).collect();
    if changes.is_empty() && before != after {
        changes.push(Change::new(
            pointer,
            Patch,
            "the security requirements changed, but admit the same callers",
        ));
    }
    changes
}

fn extended_card(old: &Spec, new: &Spec) -> Option<Change> {
    let (kind, message, offering) = match (old.extended_agent_card(), new.extended_agent_card()) {
        (true, false) => (Breaking, "the extended Agent Card is no longer offered", old),
        (false, true) => (Addition, "an extended Agent Card is now offered", new),
        _ => return None,
    };
    let pointer = match new.capabilities.extended_agent_card.or(offering.capabilities.extended_agent_card) {
        Some(_) => "/spec/capabilities/extendedAgentCard",
        None => "/spec/card/supportsExtendedAgentCard",
    };
    Some(Change::new(pointer, kind, message))
}
