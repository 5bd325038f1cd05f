//! The old endpoint fields into `supportedInterfaces`.

use std::collections::{HashMap, HashSet};

use adl_diagnostics::wording::code;
use adl_source::Value;

use super::{Work, put};
use crate::legacy::interfaces::{ROOT_KEYS, address, described_by, is_early, major_minor, stated_version};
use crate::legacy::{items, text};

pub(super) fn migrate(work: &mut Work<'_>, before: &Value) {
    if before.get("supportedInterfaces").is_some_and(|listed| listed.as_array().is_none()) {
        return;
    }
    let mut interfaces = items(before, "supportedInterfaces").to_vec();
    for (index, interface) in interfaces.iter_mut().enumerate() {
        complete_draft(work, interface, index, before);
    }
    let old = described_by(before);
    let known: HashSet<_> = interfaces.iter().map(address).collect();
    let adds_an_endpoint = old.iter().any(|interface| !known.contains(&address(interface)));
    interfaces.extend(old.iter().filter(|interface| !known.contains(&address(interface))).cloned());
    keep_unknown_members(&mut interfaces, before);
    let stated = stated_version(before);
    let version_differs = |interface: &Value| text(interface, "protocolVersion").map(major_minor) != stated;
    let is_overruled = work.options.protocol_version.is_none() && interfaces.iter().all(version_differs);

    if let Some(version) = work.options.protocol_version.as_deref().map(major_minor) {
        for interface in &mut interfaces {
            if let Value::Object(members) = interface {
                members.insert("protocolVersion".to_owned(), version.as_str().into());
            }
        }
        // The old fields go on promising a 0.x version, unless the new one is one too.
        let stays = |interface: &&Value| {
            text(interface, "protocolBinding").is_some()
                && text(interface, "protocolVersion").is_some_and(is_early)
        };
        interfaces
            .extend(old.iter().filter(|_| work.options.compat && !is_early(&version)).filter(stays).cloned());
        let mut seen = HashSet::new();
        interfaces.retain(|each| {
            seen.insert((
                address(each),
                ["protocolVersion", "tenant"].map(|key| text(each, key).map(str::to_owned)),
            ))
        });
        work.note("/supportedInterfaces", format!("`protocolVersion` set to {}, as asked", code(&version)));
    } else if let Some(version) =
        old.first().and_then(|main| text(main, "protocolVersion")).filter(|_| adds_an_endpoint)
    {
        let version = code(version);
        let message = match stated_version(before) {
            Some(_) => format!("kept as {version}, since migrating a card does not upgrade its server"),
            None => format!(
                "not stated, so taken from the card's shape as {version}; give the version if the server speaks another"
            ),
        };
        work.note("/protocolVersion", message);
    }
    if interfaces.is_empty() {
        return;
    }
    put(&mut work.card, "supportedInterfaces", interfaces.into(), &["url", "additionalInterfaces"]);
    for key in ROOT_KEYS.into_iter().filter(|key| is_carried_over(before, key)) {
        let is_lost = is_overruled && key.starts_with("protocolVersion");
        work.retire(
            key,
            if is_lost {
                "overruled by the version of each interface"
            } else {
                "moved into `supportedInterfaces`"
            },
        );
    }
}

fn keep_unknown_members(interfaces: &mut [Value], card: &Value) {
    let indices: HashMap<_, usize> = interfaces.iter().map(address).zip(0..).collect();
    for entry in items(card, "additionalInterfaces") {
        let Some(Value::Object(interface)) =
            indices.get(&address(entry)).map(|&index| &mut interfaces[index])
        else {
            continue;
        };
        for (key, value) in entry.as_object().into_iter().flatten().filter(|(key, _)| *key != "transport") {
            interface.entry(key.clone()).or_insert_with(|| value.clone());
        }
    }
}

/// Drafts of 1.0 said `transport`, and had the version at the root.
fn complete_draft(work: &mut Work<'_>, interface: &mut Value, index: usize, card: &Value) {
    let Value::Object(members) = interface else { return };
    if let Some(transport) = members.get("transport").cloned() {
        if !members.contains_key("protocolBinding") {
            put(members, "protocolBinding", transport, &["transport"]);
        }
        members.shift_remove("transport");
        work.note(&format!("/supportedInterfaces/{index}/transport"), "replaced by `protocolBinding`");
    }
    if let Some(version) = stated_version(card) {
        members.entry("protocolVersion".to_owned()).or_insert(version.into());
    }
}

/// A value that made no sense stays where it is, for a person to see.
fn is_carried_over(card: &Value, key: &str) -> bool {
    match (key, card.get(key)) {
        ("additionalInterfaces", Some(Value::Array(entries))) => {
            entries.iter().all(|entry| text(entry, "url").is_some())
        }
        ("protocolVersions", Some(Value::Array(versions))) => versions.len() <= 1,
        ("protocolVersion", Some(Value::Number(_))) => true,
        (_, value) => value.is_some_and(|value| value.as_str().is_some()),
    }
}
