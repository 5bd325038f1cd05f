//! Entries of the form `<package>@<version>`.

use std::fmt;
use std::str::FromStr;

use crate::support::items;

#[cfg(feature = "schemars")]
pub(crate) const PATTERN: &str = r"^\S+@\S+$";

/// A package and its version, in the notation of the package's own ecosystem.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dependency {
    name: String,
    version: String,
}

/// Why an entry is not `<package>@<version>`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DependencyError {
    /// The entry holds white space.
    #[error("`{0}` contains white space")]
    WhiteSpace(String),
    /// The entry is empty or is `@` alone.
    #[error("`{0}` names no package")]
    NoName(String),
    /// No version follows the package.
    #[error("`{0}` has no version after an `@`")]
    NoVersion(String),
}

impl Dependency {
    /// Splits an entry at its last `@`, so that `@types/node@^24` keeps its npm scope.
    ///
    /// # Errors
    ///
    /// If either part is missing, or there is white space.
    pub fn parse(entry: &str) -> Result<Self, DependencyError> {
        if entry.contains(|c: char| c.is_ascii_whitespace()) {
            return Err(DependencyError::WhiteSpace(entry.to_owned()));
        }
        match entry.rsplit_once('@').unwrap_or((entry, "")) {
            ("", "") => Err(DependencyError::NoName(entry.to_owned())),
            // An `@` at the start opens an npm scope.
            ("", _) | (_, "") => Err(DependencyError::NoVersion(entry.to_owned())),
            (name, version) => Ok(Self { name: name.to_owned(), version: version.to_owned() }),
        }
    }

    /// The package's name or module path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The version or range, as written.
    pub fn version(&self) -> &str {
        &self.version
    }
}

impl FromStr for Dependency {
    type Err = DependencyError;

    fn from_str(entry: &str) -> Result<Self, DependencyError> {
        Self::parse(entry)
    }
}

impl fmt::Display for Dependency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.name, self.version)
    }
}

pub(crate) fn parse_all(list: &Option<Vec<String>>) -> Result<Vec<Dependency>, DependencyError> {
    items(list).iter().map(|entry| entry.parse()).collect()
}
