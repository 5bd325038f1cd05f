//! What a change to a manifest means for an agent's callers and operators.
//!
//! ```
//! use adl_conformance::manifest::{self, Bump};
//!
//! let text = "
//! apiVersion: adl.inference-gateway.com/v1
//! kind: Agent
//! metadata: {name: tides, description: Reports tide times, version: 1.4.0}
//! spec:
//!   capabilities: {streaming: true, pushNotifications: false}
//!   server: {port: 8080}
//!   language: {go: {module: example.com/tides, version: '1.26'}}
//! ";
//! let old = manifest::read(text)?;
//! let new = manifest::read(text.replace("8080", "9090"))?;
//!
//! let diff = manifest::diff(&old, &new);
//! assert_eq!(diff.changes()[0].pointer, "/spec/server/port");
//! assert_eq!((diff.needed(), diff.least_version().as_deref()), (Bump::Major, Some("2.0.0")));
//! assert!(!diff.passes());
//! # Ok::<(), adl_model::ReadError>(())
//! ```

mod arguments;
mod card;
mod change;
mod classify;
mod environment;
mod layout;
mod pairing;
mod report;
mod version;
mod walk;

use std::cmp::Reverse;

use adl_model::{Manifest, ReadError};

pub use change::{Change, ChangeKind};
pub use version::Bump;

/// Reads a manifest as [`Manifest::parse`] does, and also requires a version that can be compared.
///
/// # Errors
///
/// If the model cannot read the input, or `metadata.version` is no version.
pub fn read(input: impl AsRef<[u8]>) -> Result<Manifest, ReadError> {
    let manifest = Manifest::parse(&input)?;
    if manifest.metadata.semver().is_err() {
        version::locate_fault(input.as_ref())?;
    }
    Ok(manifest)
}

/// Compares two manifests by meaning. Neither has to be valid.
pub fn diff(old: &Manifest, new: &Manifest) -> Diff {
    let mut changes = card::compare(&old.spec, &new.spec);
    changes.extend(walk::compare(old, new));
    changes.extend(environment::newly_needed(old, new));
    changes.sort_by_key(|change| Reverse(change.kind));
    Diff { changes, versions: version::Versions::of(old, new) }
}

/// The changes between two manifests, and whether the version moved far enough for them.
///
/// `Display` gives plain text. No form of it holds a recognisable secret or a control character.
#[derive(Clone, Debug)]
pub struct Diff {
    changes: Vec<Change>,
    versions: version::Versions,
}

impl Diff {
    /// Every change, the gravest first. `metadata.version` itself is not among them.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether the two mean the same.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The number of the version that has to rise. Below 1.0.0 that is the minor number for a
    /// breaking change, and the patch number for any other.
    pub fn needed(&self) -> Bump {
        self.versions.needed_for(self.gravest())
    }

    /// The number that rose; `None` if the version went backwards, or one side has no readable version.
    pub fn made(&self) -> Option<Bump> {
        self.versions.made()
    }

    /// Whether the version rose at least as far as needed.
    pub fn passes(&self) -> bool {
        self.made().is_some_and(|made| made >= self.needed())
    }

    /// The lowest version that passes; `None` if the old version cannot be read.
    pub fn least_version(&self) -> Option<String> {
        self.versions.after(self.needed())
    }

    fn gravest(&self) -> Option<ChangeKind> {
        self.changes.first().map(|change| change.kind)
    }
}
