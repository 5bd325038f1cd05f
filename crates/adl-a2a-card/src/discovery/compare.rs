//! Whether two cards describe the same agent, whichever generation each is written in.

use std::collections::BTreeSet;

use adl_source::Value;

use crate::{MigrateOptions, migrate};

const INTERFACES: &str = "supportedInterfaces";

/// The top-level fields in which the cards differ, once both are v1.0.
pub(super) fn differences(current: &Value, legacy: &Value) -> Vec<String> {
    let is_older = current.get(INTERFACES).is_some() && legacy.get(INTERFACES).is_none();
    let [current, legacy] = [current, legacy].map(|card| migrate(card, &MigrateOptions::default()).card);
    let differs = |key: &&str| match *key {
        // A signature covers one generation's spelling.
        "signatures" => false,
        // An older card lists only the interfaces that older clients can use.
        INTERFACES if is_older => !endpoints(&legacy).is_subset(&endpoints(&current)),
        INTERFACES => endpoints(&legacy) != endpoints(&current),
        _ => !same(current.get(key), legacy.get(key)),
    };
    keys(Some(&current), Some(&legacy)).into_iter().filter(differs).map(str::to_owned).collect()
}

/// Without `protocolVersion`: each card names the version that its own readers speak.
fn endpoints(card: &Value) -> BTreeSet<[Option<&str>; 2]> {
    let interfaces = card.get(INTERFACES).and_then(Value::as_array).into_iter().flatten();
    interfaces.map(|entry| ["url", "protocolBinding"].map(|key| entry.get(key)?.as_str())).collect()
}

fn keys<'a>(a: Option<&'a Value>, b: Option<&'a Value>) -> BTreeSet<&'a str> {
    let maps = a.into_iter().chain(b).filter_map(Value::as_object);
    maps.flat_map(|map| map.iter().map(|(key, _)| key.as_str())).collect()
}

/// Protobuf's JSON leaves out defaults, so an absent value equals an empty one.
fn same(a: Option<&Value>, b: Option<&Value>) -> bool {
    match (a, b) {
        (Some(Value::Array(a)), Some(Value::Array(b))) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(Some(a), Some(b)))
        }
        (Some(one @ Value::Object(_)), Some(other @ Value::Object(_))) => {
            keys(a, b).into_iter().all(|key| same(one.get(key), other.get(key)))
        }
        _ => a == b || is_default(a) && is_default(b),
    }
}

fn is_default(value: Option<&Value>) -> bool {
    value.is_none_or(|value| {
        value.is_null()
            || value.as_bool() == Some(false)
            || value.as_str() == Some("")
            || value.as_array().is_some_and(Vec::is_empty)
            || value.as_object().is_some_and(|map| map.is_empty())
    })
}
