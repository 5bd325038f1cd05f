//! What was written last time, by which an untouched file is told from an edited one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::output::is_portable;
use crate::{File, Flags, Ownership};

pub(super) const PATH: &str = ".adl/generated.json";
const VERSION: u64 = 1;

/// Stands for the hash of a file that is the user's.
const STUB: &str = "stub";

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    version: u64,
    #[serde(default, skip_serializing_if = "Flags::is_empty")]
    pub(super) flags: Flags,
    files: BTreeMap<String, String>,
}

impl Default for Record {
    fn default() -> Self {
        Self { version: VERSION, flags: Flags::default(), files: BTreeMap::new() }
    }
}

impl Record {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |cause: &dyn std::fmt::Display| {
            format!(
                "the record of generated files is damaged ({cause}); restore it, or delete it and use --overwrite"
            )
        };
        let value: adl_source::Value = adl_source::read(bytes).map_err(|error| damaged(&error))?;
        if let Some(version) = value
            .get("version")
            .and_then(|version| version.as_number()?.as_u64())
            .filter(|&version| version > VERSION)
        {
            return Err(format!(
                "this record has version {version}, from a newer adl; this one reads version {VERSION}"
            ));
        }
        let record: Self = value.to_type().map_err(|error| damaged(&error))?;
        if record.paths().all(is_portable) { Ok(record) } else { Err(damaged(&"a path leaves the project")) }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        (serde_json::to_string_pretty(self).unwrap_or_default() + "\n").into_bytes()
    }

    pub(super) fn add(&mut self, file: &File) {
        let mark = if file.ownership == Ownership::Generated { hash(&file.bytes) } else { STUB.to_owned() };
        self.files.insert(file.path.clone(), mark);
    }

    pub(super) fn carry_over(&mut self, path: &str, earlier: &Self) {
        self.files.extend(earlier.files.get(path).map(|mark| (path.to_owned(), mark.clone())));
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub(super) fn is_stub(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|mark| mark == STUB)
    }

    pub(super) fn is_untouched(&self, path: &str, bytes: &[u8]) -> bool {
        self.files.get(path) == Some(&hash(bytes))
    }
}

/// Line ends that git converted on checkout are no edit.
pub(super) fn hash(bytes: &[u8]) -> String {
    let digest = match std::str::from_utf8(bytes) {
        Ok(text) => Sha256::digest(text.replace("\r\n", "\n")),
        Err(_) => Sha256::digest(bytes),
    };
    digest.iter().fold("sha256:".to_owned(), |text, byte| text + &format!("{byte:02x}"))
}
