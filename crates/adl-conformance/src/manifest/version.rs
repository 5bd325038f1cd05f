//! The arithmetic of `metadata.version`.

use std::fmt;

use adl_model::{Manifest, ReadError};
use semver::Version;
use serde::Deserialize;

use super::ChangeKind;

/// Which number of a version rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Bump {
    /// None of them.
    None,
    /// The third.
    Patch,
    /// The second.
    Minor,
    /// The first.
    Major,
}

impl Bump {
    /// The name in reports.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Patch => "patch",
            Self::Minor => "minor",
            Self::Major => "major",
        }
    }
}

impl fmt::Display for Bump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Versions {
    pub(super) old: Option<Version>,
    pub(super) new: Option<Version>,
}

impl Versions {
    pub(super) fn of(old: &Manifest, new: &Manifest) -> Self {
        Self { old: old.metadata.semver().ok(), new: new.metadata.semver().ok() }
    }

    pub(super) fn is_below_one(&self) -> bool {
        self.old.as_ref().is_some_and(|old| old.major == 0)
    }

    pub(super) fn needed_for(&self, gravest: Option<ChangeKind>) -> Bump {
        match (gravest, self.is_below_one()) {
            (None, _) => Bump::None,
            (Some(ChangeKind::Breaking), false) => Bump::Major,
            (Some(ChangeKind::Breaking), true) => Bump::Minor,
            (Some(ChangeKind::Addition | ChangeKind::Notable), false) => Bump::Minor,
            (Some(_), _) => Bump::Patch,
        }
    }

    pub(super) fn made(&self) -> Option<Bump> {
        let (old, new) = self.old.as_ref().zip(self.new.as_ref())?;
        new.cmp_precedence(old).is_ge().then_some(if new.major > old.major {
            Bump::Major
        } else if new.minor > old.minor {
            Bump::Minor
        } else if new.patch > old.patch {
            Bump::Patch
        } else {
            Bump::None
        })
    }

    /// The old version after a bump.
    pub(super) fn after(&self, bump: Bump) -> Option<String> {
        let old = self.old.as_ref()?;
        let next = |number: u64| u128::from(number) + 1;
        Some(match bump {
            Bump::None => old.to_string(),
            Bump::Patch => format!("{}.{}.{}", old.major, old.minor, next(old.patch)),
            Bump::Minor => format!("{}.{}.0", old.major, next(old.minor)),
            Bump::Major => format!("{}.0.0", next(old.major)),
        })
    }
}

/// Fails at the document's version. The model keeps no places, so the reader is made to stop there.
pub(super) fn locate_fault(input: &[u8]) -> Result<(), ReadError> {
    #[derive(Deserialize)]
    struct Root {
        #[serde(rename = "metadata")]
        _metadata: Metadata,
    }

    #[derive(Deserialize)]
    struct Metadata {
        #[serde(rename = "version", deserialize_with = "refuse")]
        _version: (),
    }

    fn refuse<'de, D: serde::Deserializer<'de>>(_: D) -> Result<(), D::Error> {
        Err(serde::de::Error::custom("expected a version of three numbers, such as 1.4.0"))
    }

    adl_source::read::<Root>(input).map(drop)
}
