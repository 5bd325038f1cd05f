//! The lock file: the hash of each fetched skill.

use std::collections::BTreeMap;

use adl_diagnostics::wording::code;
use adl_source::Value;
use serde::Deserialize;

/// The lock file's name.
pub const LOCK_FILE: &str = "adl-skills.lock";

const VERSION: u64 = 1;

/// The content that each skill is pinned to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lock {
    pub(crate) pins: BTreeMap<String, Pin>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pin {
    pub(crate) source: String,
    pub(crate) sha256: String,
}

/// Why a lock file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LockError(String);

impl Lock {
    /// Reads a lock file. One in a newer format is refused.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, LockError> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        #[derive(Deserialize)]
        struct Content {
            skills: BTreeMap<String, Pin>,
        }
        let unreadable = |error: adl_source::ReadError| LockError(error.to_string());
        let Header { version } = adl_source::read(&bytes).map_err(unreadable)?;
        if version != VERSION {
            let advice = if version > VERSION { "; it takes a newer adl" } else { "" };
            return Err(LockError(format!("the lock has version {version}, not {VERSION}{advice}")));
        }
        let Content { skills } = adl_source::read(&bytes).map_err(unreadable)?;
        match skills.iter().find(|(_, pin)| !is_digest(&pin.sha256)) {
            Some((id, _)) => Err(LockError(format!("the `sha256` of {} is not 64 hex digits", code(id)))),
            None => Ok(Self { pins: skills }),
        }
    }

    /// The file's text, sorted by skill.
    pub fn to_text(&self) -> String {
        let quote = |text: &str| Value::from(text).to_json().trim_end().to_owned();
        let mut text = format!(
            "# Written by `adl generate`. Commit it; `--update-skills` renews it.\nversion: {VERSION}\nskills:{}\n",
            if self.is_empty() { " {}" } else { "" }
        );
        for (id, Pin { source, sha256 }) in &self.pins {
            text += &format!("  {}:\n    source: {}\n    sha256: \"{sha256}\"\n", quote(id), quote(source));
        }
        text
    }

    /// Whether no skill is pinned.
    pub fn is_empty(&self) -> bool {
        self.pins.is_empty()
    }
}

pub(crate) fn is_digest(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}
