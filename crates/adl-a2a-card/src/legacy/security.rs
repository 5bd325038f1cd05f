//! The OpenAPI-style schemes and requirements of 0.2 and 0.3.

use adl_source::{Map, Value};

use super::{object, text};
use crate::layout::{Field, Message, Type};
use crate::{OAuthFlows, SecurityScheme};

/// Each old `type`, and the v1.0 member that took its place.
pub(crate) const KINDS: [(&str, &str); 5] = [
    ("apiKey", "apiKeySecurityScheme"),
    ("http", "httpAuthSecurityScheme"),
    ("oauth2", "oauth2SecurityScheme"),
    ("openIdConnect", "openIdConnectSecurityScheme"),
    ("mutualTLS", "mtlsSecurityScheme"),
];

pub(crate) fn wrapper_of(old_type: &str) -> Option<(&'static Field, &'static Message)> {
    let field = SecurityScheme::MESSAGE.field(KINDS.iter().find(|(old, _)| *old == old_type)?.1)?;
    if let Type::Message(message) = field.kind { Some((field, message)) } else { None }
}

/// The v1.0 member for a scheme with an old `type`, and its content. It may hold several flows.
pub(crate) fn upgrade_scheme(scheme: &Value) -> Option<(&'static str, Value)> {
    let (wrapper, _) = wrapper_of(text(scheme, "type")?)?;
    let old_members = scheme.as_object()?.iter().filter(|(key, value)| {
        *key != "type" && !value.is_null() && SecurityScheme::MESSAGE.field(key).is_none()
    });
    let mut content: Map = old_members
        .map(|(key, value)| (if key == "in" { "location" } else { key }.to_owned(), value.clone()))
        .collect();
    if let Some(Value::Object(flows)) = content.get_mut("flows") {
        flows.retain(|_, flow| !flow.is_null());
    }
    Some((wrapper.name, content.into()))
}

/// The old members that say the same as a v1.0 scheme.
pub(crate) fn downgrade_scheme(scheme: &Value) -> Option<Map> {
    let (old_type, content) =
        KINDS.iter().find_map(|(old, wrapper)| Some((*old, scheme.get(wrapper)?.as_object()?)))?;
    let members = content
        .iter()
        .map(|(key, value)| (if key == "location" { "in" } else { key }.to_owned(), value.clone()));
    Some([("type".to_owned(), old_type.into())].into_iter().chain(members).collect())
}

/// An OAuth scheme's content once for each of its flows, by the flow's name; the safest first.
pub(crate) fn split_flows(content: &Value) -> Vec<(&'static str, Value)> {
    let alone = |field: &'static Field| {
        let flow = content.get("flows")?.get(field.name)?;
        let mut content = content.as_object()?.clone();
        content.insert("flows".to_owned(), object([(field.name, flow.clone())]));
        Some((field.name, content.into()))
    };
    OAuthFlows::MESSAGE.fields.iter().filter_map(alone).collect()
}

/// The scopes by scheme of a requirement in any of its three shapes:
/// `{k: [s]}`, `{schemes: {k: [s]}}` and `{schemes: {k: {list: [s]}}}`.
pub(crate) fn scopes_by_scheme(requirement: &Value) -> Option<Map<Vec<Value>>> {
    let wrapped = requirement.get("schemes").and_then(Value::as_object);
    let schemes = wrapped.or_else(|| requirement.as_object())?;
    let scopes = |scopes: &Value| match scopes {
        Value::Array(list) => Some(list.clone()),
        Value::Object(members) if wrapped.is_some() && members.is_empty() => Some(Vec::new()),
        Value::Object(members) if wrapped.is_some() && members.len() == 1 => {
            members.get("list")?.as_array().cloned()
        }
        _ => None,
    };
    let is_whole = wrapped.is_none() || requirement.as_object()?.len() == 1;
    schemes
        .iter()
        .map(|(name, own)| Some((name.clone(), scopes(own)?)))
        .collect::<Option<_>>()
        .filter(|_| is_whole)
}

pub(crate) fn requirement(scopes: &Map<Vec<Value>>) -> Value {
    let schemes: Map =
        scopes.iter().map(|(name, list)| (name.clone(), object([("list", list.clone().into())]))).collect();
    object([("schemes", schemes.into())])
}

pub(crate) fn old_requirement(scopes: &Map<Vec<Value>>) -> Value {
    Value::Object(scopes.iter().map(|(name, list)| (name.clone(), list.clone().into())).collect())
}

/// A list of requirements by meaning, if each has a known shape.
pub(crate) fn alternatives(requirements: &Value) -> Option<Vec<Map<Vec<Value>>>> {
    requirements.as_array()?.iter().map(scopes_by_scheme).collect()
}
