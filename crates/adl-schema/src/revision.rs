use std::fmt;
use std::str::FromStr;

use adl_diagnostics::wording::{all_of, code};

/// A built-in schema. ADL has changed its schema several times under one `apiVersion`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Revision {
    /// Takes every field known to this crate, and requires none that ADL has since removed.
    #[default]
    Current,
    /// Accepts and rejects exactly what ADL's tag v0.25.0 does.
    V0_25_0,
}

impl Revision {
    /// Every built-in revision.
    pub const ALL: &[Self] = &[Self::Current, Self::V0_25_0];

    /// `current`, or the tag.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Current => "current",
            Self::V0_25_0 => "v0.25.0",
        }
    }

    /// The Draft-07 schema, as JSON text.
    pub fn json(self) -> &'static str {
        match self {
            Self::Current => include_str!("../schemas/current.schema.json"),
            Self::V0_25_0 => include_str!("../schemas/schema.json"),
        }
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Takes a tag with or without its `v`.
impl FromStr for Revision {
    type Err = UnknownRevision;

    fn from_str(name: &str) -> Result<Self, UnknownRevision> {
        let is_named =
            |revision: &Self| name == revision.as_str() || revision.as_str().strip_prefix('v') == Some(name);
        Self::ALL.iter().copied().find(is_named).ok_or_else(|| UnknownRevision(name.to_owned()))
    }
}

/// A name that is no built-in [`Revision`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown schema revision {}; the built-in ones are {}",
    code(.0),
    all_of(Revision::ALL.iter().map(|revision| revision.as_str()))
)]
pub struct UnknownRevision(String);
