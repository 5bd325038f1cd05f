//! The 0.3 fields beside the v1.0 ones, as the official Python server publishes them.

use adl_source::{Map, Value};

use super::{Work, put};
use crate::legacy::interfaces::is_early;
use crate::legacy::security::{alternatives, downgrade_scheme, old_requirement};
use crate::legacy::{EXTENDED_CARD_FLAGS, items, object, text};

pub(super) fn add_old_fields(work: &mut Work<'_>) {
    let card = work.snapshot();
    endpoints(&mut work.card, &card);
    if let Some(flag) = card.at("/capabilities/extendedAgentCard") {
        work.card.insert(EXTENDED_CARD_FLAGS[0].to_owned(), flag.clone());
    }
    if let Some(Value::Object(schemes)) = work.card.get_mut("securitySchemes") {
        for scheme in schemes.values_mut() {
            if let (Some(old), Value::Object(members)) = (downgrade_scheme(scheme), scheme) {
                members.extend(old);
            }
        }
    }
    requirements(&mut work.card);
    if let Some(Value::Array(skills)) = work.card.get_mut("skills") {
        for skill in skills {
            if let Value::Object(skill) = skill {
                requirements(skill);
            }
        }
    }
    work.note("", "the 0.3 fields stand beside the v1.0 ones, for older clients");
}

/// From the interfaces that old clients can speak to, or from all where none says so.
fn endpoints(members: &mut Map, card: &Value) {
    let all = items(card, "supportedInterfaces").iter().filter(|interface| {
        ["url", "protocolBinding", "protocolVersion"].iter().all(|key| text(interface, key).is_some())
    });
    let is_old = |interface: &&Value| text(interface, "protocolVersion").is_some_and(is_early);
    let has_old = all.clone().any(|interface| is_old(&interface));
    let served: Vec<&Value> = all.filter(|interface| !has_old || is_old(interface)).collect();
    let own_url = text(card, "url");
    let Some(main) =
        served.iter().find(|interface| own_url.is_none_or(|url| text(interface, "url") == Some(url)))
    else {
        return;
    };

    let binding = |interface: &Value| text(interface, "protocolBinding").unwrap_or_default().into();
    let version = text(main, "protocolVersion").map(|version| {
        if version.matches('.').count() == 1 { format!("{version}.0") } else { version.to_owned() }
    });
    let others = served.iter().map(|interface| {
        object([
            ("url", text(interface, "url").unwrap_or_default().into()),
            ("transport", binding(interface)),
        ])
    });
    let all_state_a_version =
        items(card, "supportedInterfaces").iter().all(|each| each.get("protocolVersion").is_some());
    let old_fields = [
        ("url", main.get("url").cloned()),
        ("preferredTransport", own_url.is_none().then(|| binding(main))),
        // At the root it would also speak for an interface that states none.
        ("protocolVersion", version.filter(|_| all_state_a_version).map(Value::from)),
        (
            "additionalInterfaces",
            (served.len() > 1 && own_url.is_none()).then(|| Value::Array(others.collect())),
        ),
    ];
    for (key, value) in old_fields {
        if let Some(value) = value.filter(|_| own_url.is_none() || text(card, key).is_none()) {
            put(members, key, value, &["supportedInterfaces"]);
        }
    }
}

fn requirements(owner: &mut Map) {
    if let Some(choices) = owner.get("securityRequirements").and_then(alternatives) {
        put(
            owner,
            "security",
            Value::Array(choices.iter().map(old_requirement).collect()),
            &["securityRequirements"],
        );
    }
}
