//! The bytes that a signature covers.

use std::collections::HashSet;

use adl_diagnostics::Pointer;
use serde_json::Value as Json;

use super::SigningError;
use crate::layout::{Message, Presence, Type};
use crate::{AgentCard, Map, Value};

/// A way to reduce a card to its payload. Both leave out `signatures` and unknown members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// The official Python and JavaScript SDKs': every `null`, `""`, `[]` and `{}` is left out too.
    Sdk,
    /// The specification's (section 8.4.1): an empty value stays unless it equals absence.
    Spec,
}

impl Form {
    /// `sdk` or `spec`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Sdk => "sdk",
            Self::Spec => "spec",
        }
    }
}

/// A card in canonical form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Payload {
    /// How it was made.
    pub form: Form,
    /// The JSON, serialised by RFC 8785.
    pub text: String,
    /// What the card holds and the payload doesn't, except for defaults that equal absence.
    pub unsigned: Vec<Pointer>,
}

impl Payload {
    /// Reduces a card.
    ///
    /// # Errors
    /// If the card is no object, or has a field under both of its spellings.
    pub fn of(card: &Value, form: Form) -> Result<Self, SigningError> {
        let members = card.as_object().ok_or(SigningError::NotAnObject)?;
        let mut reducer = Reducer { form, unsigned: Vec::new() };
        let reduced = reducer.message(members, AgentCard::MESSAGE, &Pointer::root())?;
        let text = serde_json_canonicalizer::to_string(&reduced).expect("a value's numbers are finite");
        Ok(Self { form, text, unsigned: reducer.unsigned })
    }
}

struct Reducer {
    form: Form,
    unsigned: Vec<Pointer>,
}

impl Reducer {
    fn message(&mut self, members: &Map, message: &Message, at: &Pointer) -> Result<Json, SigningError> {
        let mut kept = serde_json::Map::new();
        let mut seen = HashSet::new();
        for (key, value) in members {
            let here = at.clone().key(key);
            let Some(field) = message.field(key) else {
                self.unsigned.push(here);
                continue;
            };
            if !seen.insert(field.name) {
                return Err(SigningError::Ambiguous(here));
            }
            let is_absent =
                value.is_null() || field.presence == Presence::Implicit && is_default(value, field.kind);
            if !is_absent && here != "/signatures" {
                kept.extend(self.value(value, field.kind, here)?.map(|value| (field.name.to_owned(), value)));
            }
        }
        Ok(kept.into())
    }

    /// A value of the wrong type is kept as free JSON, so that it cannot be slipped in unnoticed.
    fn value(&mut self, value: &Value, kind: Type, at: Pointer) -> Result<Option<Json>, SigningError> {
        let listed_before = self.unsigned.len();
        let reduced = match (value, kind) {
            (Value::Object(members), Type::Message(message)) => self.message(members, message, &at)?,
            (Value::Object(members), _) => {
                let inner = if let Type::Map(inner) = kind { *inner } else { Type::Free };
                let mut kept = serde_json::Map::new();
                for (key, member) in members {
                    kept.extend(self.value(member, inner, at.clone().key(key))?.map(|it| (key.clone(), it)));
                }
                kept.into()
            }
            (Value::Array(items), _) => {
                let inner = if let Type::List(inner) = kind { *inner } else { Type::Free };
                let mut kept = Vec::new();
                for (index, item) in items.iter().enumerate() {
                    kept.extend(self.value(item, inner, at.clone().index(index))?);
                }
                kept.into()
            }
            // To protobuf and to RFC 8785, every number is a double.
            (Value::Number(number), _) => number.as_f64().into(),
            (scalar, _) => scalar.into(),
        };
        if self.form == Form::Sdk && is_empty(&reduced) {
            self.unsigned.truncate(listed_before);
            self.unsigned.push(at);
            return Ok(None);
        }
        Ok(Some(reduced))
    }
}

fn is_default(value: &Value, kind: Type) -> bool {
    match (value, kind) {
        (Value::String(text), Type::Text) => text.is_empty(),
        (Value::Bool(set), Type::Bool) => !set,
        (Value::Array(items), Type::List(_)) => items.is_empty(),
        // A free object is a protobuf message, which is present even when empty.
        (_, Type::Map(Type::Free)) => false,
        (Value::Object(members), Type::Map(_)) => members.is_empty(),
        _ => false,
    }
}

fn is_empty(value: &Json) -> bool {
    match value {
        Json::Null => true,
        Json::String(text) => text.is_empty(),
        Json::Array(items) => items.is_empty(),
        Json::Object(members) => members.is_empty(),
        Json::Bool(_) | Json::Number(_) => false,
    }
}
