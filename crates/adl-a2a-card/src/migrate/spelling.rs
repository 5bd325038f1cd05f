//! The spellings that only some readers take: the proto's `snake_case` names, and `null`.

use adl_diagnostics::Pointer;
use adl_source::{Map, Value};

use super::{Note, Work, note, put};
use crate::AgentCard;
use crate::layout::{Message, Type};

/// Old fields as the Python SDK of their time could write them.
const OLD_NAMES: &[(&str, &str)] = &[
    ("protocol_version", "protocolVersion"),
    ("preferred_transport", "preferredTransport"),
    ("additional_interfaces", "additionalInterfaces"),
    ("supports_authenticated_extended_card", "supportsAuthenticatedExtendedCard"),
    ("state_transition_history", "stateTransitionHistory"),
];

pub(super) fn migrate(work: &mut Work<'_>) {
    respell(&mut work.card, AgentCard::MESSAGE, &Pointer::root(), &mut work.changes);
}

fn respell(object: &mut Map, message: &Message, at: &Pointer, changes: &mut Vec<Note>) {
    let is_old = |key: &str| {
        ["url", "security", "authentication"].contains(&key) || OLD_NAMES.iter().any(|(_, name)| *name == key)
    };
    object.retain(|key, value| {
        let is_absent = value.is_null() && (message.field(key).is_some() || is_old(key));
        changes.extend(
            is_absent.then(|| note(at.clone().key(key).as_str(), "dropped, since `null` means absent")),
        );
        !is_absent
    });
    for (snake, camel) in
        message.fields.iter().map(|field| (field.proto_name, field.name)).chain(OLD_NAMES.iter().copied())
    {
        if let Some(value) = object.get(snake).filter(|_| !object.contains_key(camel)).cloned() {
            put(object, camel, value, &[snake]);
            object.shift_remove(snake);
            changes.push(note(at.clone().key(snake).as_str(), format!("renamed to `{camel}`")));
        }
    }
    for field in message.fields {
        if let Some(value) = object.get_mut(field.name) {
            descend(value, field.kind, at.clone().key(field.name), changes);
        }
    }
}

fn descend(value: &mut Value, kind: Type, at: Pointer, changes: &mut Vec<Note>) {
    match (kind, value) {
        (Type::Message(message), Value::Object(object)) => respell(object, message, &at, changes),
        (Type::List(item), Value::Array(items)) => {
            (0..)
                .zip(items)
                .for_each(|(index, value)| descend(value, *item, at.clone().index(index), changes));
        }
        (Type::Map(member), Value::Object(members)) => {
            members.iter_mut().for_each(|(key, value)| descend(value, *member, at.clone().key(key), changes));
        }
        _ => {}
    }
}
