//! Adding signatures to a card.

use adl_diagnostics::{Pointer, secrets};

use super::{Form, Payload, SigningError, SigningKey, encode, object, protected_header, signatures};
use crate::layout::Message;
use crate::{AgentCapabilities, AgentCard, AgentSkill, SecurityScheme, Value};

/// A card with new signatures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signed {
    /// The card as it was given, but for `signatures`.
    pub card: Value,
    /// What was signed: the SDK form, and the specification's form if it differs.
    pub payloads: Vec<Payload>,
    /// How many earlier signatures had the same `kid`, and were removed.
    pub replaced: usize,
    /// How many signatures of other keys were kept, unchecked.
    pub kept: usize,
}

/// Signs a card. `jku` is where the signer publishes its keys. The card is not validated.
///
/// # Errors
/// If the card has no payload or depends on pre-1.0 members, or `jku` is not an https URL.
pub fn sign(card: &Value, key: &SigningKey, jku: Option<&str>) -> Result<Signed, SigningError> {
    let mut payloads = vec![Payload::of(card, Form::Sdk)?, Payload::of(card, Form::Spec)?];
    payloads.dedup_by(|spec, sdk| spec.text == sdk.text);
    if let Some(pointer) = unmigrated_member(card) {
        return Err(SigningError::Legacy(pointer));
    }
    if jku.is_some_and(|jku| !is_publishable(jku)) {
        return Err(SigningError::BadJku);
    }

    let kid = key.public_key().kid();
    let is_ours = |entry: &Value| {
        protected_header(entry).is_some_and(|header| header.get("kid").and_then(Value::as_str) == Some(&kid))
    };
    let earlier = signatures(card)?;
    let mut entries: Vec<Value> = earlier.iter().filter(|entry| !is_ours(entry)).cloned().collect();
    let kept = entries.len();

    let alg = key.public_key().algorithm().as_str();
    let header =
        [("alg", alg), ("kid", &kid), ("typ", "JOSE")].into_iter().chain(jku.map(|jku| ("jku", jku)));
    let protected = encode(object(header.map(|(name, text)| (name, text.to_owned()))).to_string());
    for payload in &payloads {
        let input = format!("{protected}.{}", encode(&payload.text));
        let signature = key.sign(input.as_bytes()).ok_or(SigningError::Failed)?;
        entries.push(object([("protected", protected.clone()), ("signature", encode(signature))]));
    }

    let mut members = card.as_object().ok_or(SigningError::NotAnObject)?.clone();
    members.insert("signatures".to_owned(), entries.into());
    Ok(Signed { card: members.into(), payloads, replaced: earlier.len() - kept, kept })
}

fn is_publishable(jku: &str) -> bool {
    secrets::find(jku).is_empty()
        && url::Url::parse(jku)
            .is_ok_and(|url| url.scheme() == "https" && url.username().is_empty() && url.password().is_none())
}

/// The Python SDK translates these members before it verifies and the JavaScript SDK drops them,
/// so no signature over such a card satisfies both.
fn unmigrated_member(card: &Value) -> Option<Pointer> {
    let root = Pointer::root;
    let lone_security = |holder: &Value, message| {
        holder.get("security").and_then(Value::as_array).is_some_and(|entries| !entries.is_empty())
            && field(holder, message, "securityRequirements").is_none()
    };
    if card.get("url").is_some() && field(card, AgentCard::MESSAGE, "supportedInterfaces").is_none() {
        return Some(root().key("url"));
    }
    if lone_security(card, AgentCard::MESSAGE) {
        return Some(root().key("security"));
    }
    let old_flag = "supportsAuthenticatedExtendedCard";
    let new_flag =
        card.get("capabilities").and_then(|it| field(it, AgentCapabilities::MESSAGE, "extendedAgentCard"));
    if card.get(old_flag) == Some(&Value::Bool(true)) && new_flag.is_none() {
        return Some(root().key(old_flag));
    }
    let mut skills = card.get("skills").and_then(Value::as_array).into_iter().flatten();
    if let Some(index) = skills.position(|skill| lone_security(skill, AgentSkill::MESSAGE)) {
        return Some(root().key("skills").index(index).key("security"));
    }
    let is_old = |scheme: &Value| {
        let mut kinds = SecurityScheme::MESSAGE.fields.iter();
        scheme.get("type").is_some()
            && kinds.all(|kind| field(scheme, SecurityScheme::MESSAGE, kind.name).is_none())
    };
    let (name, _) = card.get("securitySchemes")?.as_object()?.iter().find(|(_, scheme)| is_old(scheme))?;
    Some(root().key("securitySchemes").key(name))
}

/// A field under either of its spellings.
fn field<'a>(holder: &'a Value, message: &Message, name: &str) -> Option<&'a Value> {
    holder.get(name).or_else(|| holder.get(message.field(name)?.proto_name))
}
