//! `metadata`: who the agent is.

use crate::License;
use crate::support::{items, object, parse_url};

object! {
    /// The identity of an agent.
    pub struct Metadata {
        /// The agent's name, in lower-case letters, digits and hyphens. Images, packages and the
        /// Agent Card are named after it.
        #[schema(pattern("^[a-z0-9-]+$"))]
        pub name: String,
        /// What the agent is for, as its Agent Card tells other agents.
        pub description: String,
        /// The agent's own version: three numbers such as `1.4.0`, with no suffix.
        #[schema(pattern(r"^\d+\.\d+\.\d+$"))]
        pub version: String,
        /// Who maintains the agent.
        pub author: Option<Author>,
        /// The terms the agent is published under: an SPDX id from the list, or `Proprietary`.
        pub license: Option<License>,
        /// Keywords that help to find the agent in a catalogue.
        pub tags: Option<Vec<String>>,
    }
}

impl Metadata {
    /// The version as SemVer. Leading zeros, which ADL allows and SemVer does not, are dropped.
    ///
    /// # Errors
    ///
    /// If the text is no version, or one of its numbers does not fit a `u64`.
    pub fn semver(&self) -> Result<semver::Version, semver::Error> {
        let number = |part: &str| part.parse().ok().filter(|_| !part.starts_with('+'));
        let numbers: Option<Vec<u64>> = self.version.split('.').map(number).collect();
        match numbers.as_deref() {
            Some(&[major, minor, patch]) => Ok(semver::Version::new(major, minor, patch)),
            _ => self.version.parse(),
        }
    }

    /// The tags, if any.
    pub fn tags(&self) -> &[String] {
        items(&self.tags)
    }
}

object! {
    /// The person or team behind an agent.
    #[schema(deny_unknown_fields)]
    pub struct Author {
        /// The name to credit.
        pub name: String,
        /// An address to write to.
        #[schema(email)]
        pub email: Option<String>,
        /// A home page, as an absolute URL.
        #[schema(url)]
        pub url: Option<String>,
    }
}

impl Author {
    /// The home page, parsed; `None` if it is absent or empty.
    pub fn url(&self) -> Result<Option<url::Url>, url::ParseError> {
        parse_url(&self.url)
    }
}
