//! Any older card into the v1.0 layout.

mod compat;
mod interfaces;
mod security;
mod spelling;

use adl_diagnostics::Pointer;
use adl_source::{Map, Source, Syntax, Value};

use crate::legacy::interfaces::{stated_version, version_by_shape};
use crate::legacy::{EXTENDED_CARD_FLAGS, text};

/// How to [`migrate`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MigrateOptions {
    /// The A2A version that the server speaks now, from [`parse_protocol_version`]. Without it,
    /// each interface keeps the card's own:
    /// migrating a card doesn't upgrade its server.
    pub protocol_version: Option<String>,
    /// Keeps or adds the 0.3 fields, so that one card serves clients of both generations.
    pub compat: bool,
}

/// Reads an A2A version that a person gave, as `Major.Minor`.
///
/// # Errors
/// If it is not two or three numbers.
pub fn parse_protocol_version(text: &str) -> Result<String, VersionError> {
    let parts: Vec<&str> = text.split('.').collect();
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    match parts[..] {
        [major, minor] | [major, minor, _] if parts.iter().all(is_number) => Ok(format!("{major}.{minor}")),
        _ => Err(VersionError),
    }
}

/// Text that is no A2A version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give the protocol version as MAJOR.MINOR, such as 1.0 or 0.3")]
#[non_exhaustive]
pub struct VersionError;

/// A migrated card, and what happened to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Migration {
    /// The card. It is a value and no [`AgentCard`](crate::AgentCard), since it may lack what `todo` asks for.
    pub card: Value,
    /// What moved or was dropped, by its pointer in the old card.
    pub changes: Vec<Note>,
    /// What a person must still supply, by its pointer in the new card.
    pub todo: Vec<Note>,
}

/// One remark of a [`Migration`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The member that it is about.
    pub pointer: Pointer,
    /// The remark.
    pub message: String,
}

/// Rewrites a 0.1 to 0.3 card, or a draft or mixed one, as v1.0. It invents nothing, keeps unknown
/// members, and changes nothing when run again.
pub fn migrate(card: &Value, options: &MigrateOptions) -> Migration {
    let mut work = Work {
        card: card.as_object().cloned().unwrap_or_default(),
        options,
        changes: Vec::new(),
        todo: Vec::new(),
    };
    spelling::migrate(&mut work);
    let before = work.snapshot();
    default_modes(&mut work, &before);
    interfaces::migrate(&mut work, &before);
    capabilities(&mut work);
    provider(&mut work);
    security::migrate(&mut work);
    if options.compat {
        compat::add_old_fields(&mut work);
    }
    if work.snapshot() == *card {
        (work.card, work.changes) = (card.as_object().cloned().unwrap_or_default(), Vec::new());
    } else if work.card.shift_remove("signatures").is_some() {
        work.note("/signatures", "removed, since the card has changed; sign it again");
    }

    let Work { card, changes, mut todo, .. } = work;
    let card = Value::Object(card);
    let source = Source::parse_as(card.to_string(), Syntax::Json);
    let report = source.report(source.documents().flat_map(crate::check).collect()).build();
    todo.extend(report.diagnostics().iter().filter(|found| found.is_error()).map(|found| Note {
        pointer: found.pointer.clone(),
        message: found.help.iter().fold(found.message.clone(), |message, help| format!("{message}: {help}")),
    }));
    Migration { card, changes, todo }
}

struct Work<'o> {
    card: Map,
    options: &'o MigrateOptions,
    changes: Vec<Note>,
    todo: Vec<Note>,
}

impl Work<'_> {
    fn snapshot(&self) -> Value {
        self.card.clone().into()
    }

    fn note(&mut self, pointer: &str, message: impl Into<String>) {
        self.changes.push(note(pointer, message));
    }

    /// Removes an old member of the root, unless old clients are to be served.
    fn retire(&mut self, key: &str, message: impl Into<String>) {
        if self.card.contains_key(key) {
            self.note(&format!("/{key}"), message);
        }
        if !self.options.compat {
            self.card.shift_remove(key);
        }
    }
}

fn note(pointer: &str, message: impl Into<String>) -> Note {
    let message = adl_diagnostics::secrets::mask(&message.into()).into_owned();
    Note { pointer: Pointer::parse(pointer).unwrap_or_default(), message }
}

/// Sets `key`. A new one goes where the first of its `predecessors` stands.
fn put(object: &mut Map, key: &str, value: Value, predecessors: &[&str]) {
    let index = object
        .get_index_of(key)
        .or_else(|| predecessors.iter().filter_map(|old| object.get_index_of(*old)).min());
    object.shift_insert(index.unwrap_or(object.len()), key.to_owned(), value);
}

fn default_modes(work: &mut Work<'_>, before: &Value) {
    let version = stated_version(before).unwrap_or_else(|| version_by_shape(before).to_owned());
    for key in ["defaultInputModes", "defaultOutputModes"] {
        if version == "0.1"
            && before.get("supportedInterfaces").is_none()
            && text(before, "url").is_some()
            && !work.card.contains_key(key)
        {
            put(&mut work.card, key, vec!["text/plain".into()].into(), &["skills"]);
            work.note(&format!("/{key}"), "written out as `text/plain`, which is A2A 0.1's default");
        }
    }
}

fn capabilities(work: &mut Work<'_>) {
    for flag in EXTENDED_CARD_FLAGS {
        let Some(value) = work.card.get(flag).filter(|value| value.as_bool().is_some()).cloned() else {
            continue;
        };
        let Value::Object(capabilities) =
            work.card.entry("capabilities".to_owned()).or_insert(Map::new().into())
        else {
            continue;
        };
        let agrees = *capabilities.entry("extendedAgentCard".to_owned()).or_insert(value.clone()) == value;
        work.retire(
            flag,
            if agrees {
                "moved to `capabilities.extendedAgentCard`"
            } else {
                "overruled by `capabilities.extendedAgentCard`"
            },
        );
    }
    if let (false, Some(Value::Object(capabilities))) =
        (work.options.compat, work.card.get_mut("capabilities"))
        && capabilities.shift_remove("stateTransitionHistory").is_some()
    {
        work.note("/capabilities/stateTransitionHistory", "dropped; v1.0 has nothing in its place");
    }
}

fn provider(work: &mut Work<'_>) {
    let Some(Value::Object(provider)) = work.card.get_mut("provider") else { return };
    let Some(name) = provider.get("name").cloned() else { return };
    if provider.get("organization").is_none_or(|organization| organization.as_str() == Some("")) {
        put(provider, "organization", name.clone(), &["name"]);
    }
    // No generation of client reads `name`, so `compat` has no reason to keep it.
    if provider.get("organization") == Some(&name) {
        provider.shift_remove("name");
        work.note("/provider/name", "renamed to `organization`");
    }
}
