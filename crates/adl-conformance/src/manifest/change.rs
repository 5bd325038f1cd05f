//! One change, made safe to print when it is built.

use std::fmt;

use adl_diagnostics::format::printable;
use adl_diagnostics::secrets;
use adl_model::Value;

/// How much a change matters, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// Anything that is none of the others.
    Patch,
    /// The agent behaves differently, or its operator has something to do.
    Notable,
    /// The agent offers more.
    Addition,
    /// Something that worked for a caller stops working, or may.
    Breaking,
}

impl ChangeKind {
    /// The name in reports.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Patch => "patch",
            Self::Notable => "notable",
            Self::Addition => "addition",
            Self::Breaking => "breaking",
        }
    }
}

impl fmt::Display for ChangeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// One difference between two manifests.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// Its JSON Pointer in the new manifest; for an item that left a list, in the old one.
    pub pointer: String,
    /// How much it matters.
    pub kind: ChangeKind,
    /// What changed, on one line.
    pub message: String,
    /// For a narrowed input schema, arguments that only the old one accepts.
    pub witness: Option<Value>,
}

impl Change {
    pub(super) fn new(pointer: impl fmt::Display, kind: ChangeKind, message: impl AsRef<str>) -> Self {
        Self { pointer: safe(&pointer.to_string()), kind, message: safe(message.as_ref()), witness: None }
    }

    /// Whatever the witness has under one of the `secret` keys is hidden.
    pub(super) fn with_witness(self, witness: Option<&Value>, secret: &[String]) -> Self {
        Self { witness: witness.map(|witness| masked(witness, secret)), ..self }
    }
}

/// Masks string by string: masking the JSON text could overwrite its punctuation.
fn masked(value: &Value, secret: &[String]) -> Value {
    let member = |(key, value): (&String, &Value)| {
        let value = if secret.contains(key) { "***".into() } else { masked(value, secret) };
        (secrets::mask(key).into_owned(), value)
    };
    match value {
        Value::String(text) => secrets::mask(text).into_owned().into(),
        Value::Array(items) => Value::Array(items.iter().map(|item| masked(item, secret)).collect()),
        Value::Object(map) => Value::Object(map.iter().map(member).collect()),
        other => other.clone(),
    }
}

pub(super) fn safe(text: &str) -> String {
    printable(&secrets::mask(text)).into_owned()
}
