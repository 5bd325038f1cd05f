//! What has to change in a host's file, whatever its syntax.

use std::fmt;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, secrets};
use adl_source::{Map, Value};

use super::dialect::is_empty;
use super::translate::Entry;
use super::{Export, json, rules, toml};

/// A host's file after an export.
#[derive(Clone)]
#[non_exhaustive]
pub struct Merged {
    /// The whole file, in its own encoding.
    pub bytes: Vec<u8>,
    /// A line for each server that was added or changed. It names keys, and never values.
    pub changes: Vec<String>,
    /// The same changes as findings at the manifest's spans, for callers that only check.
    pub drift: Vec<Diagnostic>,
    /// Findings about entries that stay at odds with the manifest.
    pub diagnostics: Vec<Diagnostic>,
}

/// The file may hold secrets, so it doesn't show.
impl fmt::Debug for Merged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Merged")
            .field("changes", &self.changes)
            .field("diagnostics", &self.diagnostics)
            .finish_non_exhaustive()
    }
}

/// Why a host's file cannot be edited.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MergeError(String);

impl MergeError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self(secrets::mask(&cause.to_string()).into_owned())
    }
}

pub(super) enum Step<'a> {
    Add { server: &'a str, fields: &'a Map },
    Set { server: &'a str, key: &'a str, value: &'a Value },
    Remove { server: &'a str, key: &'a str },
}

#[derive(Default)]
pub(super) struct Plan<'a> {
    pub(super) steps: Vec<Step<'a>>,
    changes: Vec<String>,
    drift: Vec<Diagnostic>,
    findings: Vec<Diagnostic>,
}

impl Export {
    /// Puts the servers into a host's file, which may be empty. Its other settings and servers, its
    /// comments, and the keys that only the host knows all stay.
    ///
    /// # Errors
    /// If the file doesn't parse, or holds something else where servers belong.
    pub fn merge(&self, file: &[u8]) -> Result<Merged, MergeError> {
        let merge = if self.dialect.is_toml { toml::merge } else { json::merge };
        let (edited, plan) = merge(self, file)?;
        if let Some(edited) = &edited
            && !merge(self, edited).is_ok_and(|(again, _)| again.is_none())
        {
            return Err(MergeError::new("the edited file would not read back as intended"));
        }
        Ok(Merged {
            bytes: edited.unwrap_or_else(|| file.to_vec()),
            changes: plan.changes,
            drift: plan.drift,
            diagnostics: plan.findings,
        })
    }

    /// Compares with `section`, the servers that the file has.
    pub(super) fn plan(&self, section: Option<&Value>) -> Result<Plan<'_>, MergeError> {
        let existing = mapping(section, self.dialect.section)?;
        let mut plan = Plan::default();
        for listed in &self.servers {
            let (server, shown) = (listed.name.as_str(), code(&listed.name));
            let old = mapping(existing.and_then(|servers| servers.get(server)), server)?;
            let is_off =
                self.dialect.off.zip(old).is_some_and(|((key, off), old)| old.get(key) == Some(&off.into()));
            match (&listed.entry, old) {
                (None, None) => {}
                (None, Some(_)) if is_off => {}
                (None, Some(_)) => {
                    let message =
                        format!("{shown} is left out, but its earlier entry stays active in the host's file");
                    plan.findings.push(listed.finding(&rules::LEFT_ALONE, message));
                }
                (Some(entry), None) => {
                    plan.steps.push(Step::Add { server, fields: &entry.fields });
                    plan.changes.push(format!("added {shown}"));
                    plan.drift
                        .push(listed.finding(&rules::DRIFT, format!("{shown} is not in the host's file")));
                }
                (Some(entry), Some(old)) => {
                    let keys = self.update(server, entry, old, &mut plan.steps);
                    if !keys.is_empty() {
                        plan.changes.push(format!("changed {shown}: {}", keys.join(", ")));
                        let message = format!("{shown} differs from the host's file in {}", keys.join(", "));
                        plan.drift.push(listed.finding(&rules::DRIFT, message));
                    }
                    if is_off && self.enabled {
                        plan.findings.push(listed.finding(
                            &rules::LEFT_ALONE,
                            format!("{shown} stays disabled in the host's file"),
                        ));
                    }
                }
            }
        }
        Ok(plan)
    }

    /// Adds the steps for one entry, and names the keys that they change.
    fn update<'a>(
        &self,
        server: &'a str,
        entry: &'a Entry,
        old: &Map,
        steps: &mut Vec<Step<'a>>,
    ) -> Vec<String> {
        let mut keys = Vec::new();
        for (key, value) in entry.fields.iter().filter(|(key, value)| old.get(*key) != Some(value)) {
            steps.push(Step::Set { server, key, value });
            match old.get(key).and_then(Value::as_object).zip(value.as_object()) {
                Some((old, new)) => {
                    let changed = new.keys().filter(|name| old.get(*name) != new.get(*name));
                    let dropped = old.keys().filter(|name| !new.contains_key(*name));
                    keys.extend(changed.chain(dropped).map(|name| code(&format!("{key}.{name}"))));
                }
                None => keys.push(code(key)),
            }
        }
        let foreign = if entry.is_local { self.dialect.remote_only } else { self.dialect.local_only };
        for &key in self.dialect.owned.iter().chain(foreign).filter(|key| !entry.fields.contains_key(**key)) {
            let fits = entry.is_local != key.ends_with("headers");
            if old.get(key).is_some_and(|value| !(fits && is_empty(value)) || foreign.contains(&key)) {
                steps.push(Step::Remove { server, key });
                keys.push(code(key));
            }
        }
        keys
    }
}

fn mapping<'a>(value: Option<&'a Value>, key: &str) -> Result<Option<&'a Map>, MergeError> {
    match value {
        None | Some(Value::Null) => Ok(None),
        Some(Value::Object(map)) => Ok(Some(map)),
        Some(_) => Err(MergeError::new(format_args!("{} is not a mapping", code(key)))),
    }
}

/// Gives `text` the encoding, byte order mark and line ends of `original`, which reads as `decoded`.
pub(super) fn encode_like(original: &[u8], decoded: &str, text: &str) -> Vec<u8> {
    let is_crlf = decoded.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
    let text = if is_crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text.to_owned() };
    let marked = format!("\u{feff}{text}");
    match original {
        [0xFF, 0xFE, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xEF, 0xBB, 0xBF, ..] => marked.into_bytes(),
        _ => text.into_bytes(),
    }
}
