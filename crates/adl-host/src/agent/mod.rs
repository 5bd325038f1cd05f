//! An agent as a value.

pub(crate) mod handles;
pub(crate) mod history;
mod pending;
mod phase;
mod report;
mod saved;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::handles::Handles;
use self::history::History;
pub use self::pending::{Pending, PendingKind, Reply};
pub use self::phase::Phase;
pub use self::report::{Incident, IncidentKind, Report, Status};
use crate::catalog::Patterns;
use crate::{Credentials, Definition, Error, ErrorKind, schemas};

/// The format of a saved [`Agent`].
pub(crate) use saved::parse_saved;

const VERSION: u64 = 1;

/// One run of a [`Definition`]: all that another process needs to go on with it, and no secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Agent {
    /// The version of this format.
    #[cfg_attr(feature = "schemars", schemars(extend("const" = VERSION)))]
    #[serde(deserialize_with = "known_version")]
    pub(crate) version: u64,
    /// The run's id.
    pub(crate) id: String,
    /// What it runs under.
    pub(crate) definition: Arc<Definition>,
    /// What it is to do.
    pub(crate) goal: Goal,
    /// The working context, which may be shortened.
    pub(crate) context: History,
    /// What is outstanding, which is never shortened.
    pub(crate) handles: Handles,
    /// On whose behalf it acts.
    pub(crate) credentials: Credentials,
    /// What it has used of its budget.
    pub(crate) consumed: Consumed,
}

/// What a run is to do, and how that ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Goal {
    pub(crate) text: String,
    pub(crate) input: Option<Value>,
    pub(crate) outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Outcome {
    pub(crate) status: Status,
    pub(crate) output: Value,
    pub(crate) reason: Option<String>,
    /// Whether the run can go on once the cause is mended.
    pub(crate) resumable: bool,
}

/// What a run has used, over all of its processes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Consumed {
    /// Turns of the model.
    pub iterations: u64,
    /// Tokens in and out, those of summaries included. Estimated where the provider names none.
    pub tokens: u64,
    /// Time spent working, without pauses and waits for a task.
    pub milliseconds: u64,
    /// Answers that went back for breaking the contract.
    pub repairs: u64,
}

pub(crate) fn known_version<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    match u64::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(serde::de::Error::custom(format!(
            "this release reads saved runs of version {VERSION}, not {other}"
        ))),
    }
}

impl Agent {
    /// The largest saved run that is read.
    pub const MAX_BYTES: usize = 256 << 20;

    /// A run that has not begun, with a new id.
    ///
    /// # Errors
    /// If `input` breaks the contract, or the definition holds a pattern, schema or duration that is none.
    pub fn new(
        definition: impl Into<Arc<Definition>>,
        goal: impl Into<String>,
        input: Option<Value>,
        credentials: Credentials,
    ) -> Result<Self, Error> {
        let definition = definition.into();
        check(&definition)?;
        if let Some(schema) = &definition.contract.input {
            let faults = schemas::faults(
                &schemas::compile(schema)?,
                input.as_ref().unwrap_or(&Value::Object(Default::default())),
            );
            if let Some(faults) = faults {
                let subject = if input.is_some() {
                    "the input breaks the contract"
                } else {
                    "the contract asks for input"
                };
                return Err(ErrorKind::Invalid.because(format!("{subject}: {faults}")));
            }
        }
        Ok(Self {
            version: VERSION,
            id: uuid::Uuid::new_v4().to_string(),
            definition,
            goal: Goal { text: goal.into(), input, outcome: None },
            context: History::default(),
            handles: Handles::default(),
            credentials,
            consumed: Consumed::default(),
        })
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    ///
    /// # Errors
    /// If it is damaged, larger than [`MAX_BYTES`](Self::MAX_BYTES), or from a newer release.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        let text = adl_source::decode_within(bytes.as_ref(), Self::MAX_BYTES)
            .map_err(|error| ErrorKind::Unreadable.because(error))?;
        let agent: Self = parse_saved(&text)?;
        let id = agent.id.clone();
        agent
            .with_id(id)
            .map_err(|error| ErrorKind::Unreadable.because(format!("the saved run is damaged: {error}")))
    }

    /// Gives a new run an id of your own. A store takes each id once, so a repeated request starts nothing twice.
    ///
    /// # Errors
    /// Unless it is 1 to 128 letters, digits, `-`, `_` and `.`.
    pub fn with_id(self, id: impl Into<String>) -> Result<Self, Error> {
        let id = id.into();
        let is_id = (1..=128).contains(&id.len())
            && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        if is_id {
            Ok(Self { id, ..self })
        } else {
            Err(ErrorKind::Invalid.because("an id must be letters, digits, `-`, `_` and `.`"))
        }
    }

    /// The whole run, its definition included.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default()
    }

    /// The run's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What it is to do.
    pub fn goal(&self) -> &str {
        &self.goal.text
    }

    /// The data that came with the goal.
    pub fn input(&self) -> Option<&Value> {
        self.goal.input.as_ref()
    }

    /// What it runs under.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// On whose behalf it acts.
    pub fn credentials(&self) -> &Credentials {
        &self.credentials
    }

    /// Says anew where a variable's value is found, as on another machine.
    pub fn set_reference(&mut self, variable: impl Into<String>, reference: crate::Reference) {
        self.credentials.references.insert(variable.into(), reference);
    }

    /// Goes on under another definition. Calls that have not been sent are judged by its policy.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn redefine(&mut self, definition: impl Into<Arc<Definition>>) -> Result<(), Error> {
        let definition = definition.into();
        check(&definition)?;
        if definition.model.provider != self.definition.model.provider {
            self.context.forget_provider_fields();
        }
        self.definition = definition;
        Ok(())
    }

    /// Lets a run go on that a limit or an outage has ended. Returns whether it can go on now.
    pub fn reopen(&mut self) -> bool {
        self.goal.outcome.take_if(|outcome| outcome.resumable);
        self.goal.outcome.is_none()
    }

    pub(crate) fn end(&mut self, status: Status, output: Value, reason: Option<String>) {
        self.goal.outcome = Some(Outcome { status, output, reason, resumable: false });
    }

    /// Ends the run for now, keeping all that is outstanding.
    pub(crate) fn halt(&mut self, status: Status, reason: String) {
        self.goal.outcome =
            Some(Outcome { status, output: Value::Null, reason: Some(reason), resumable: true });
    }
}

fn check(definition: &Definition) -> Result<(), Error> {
    Patterns::new(definition)?;
    if let Some(folder) = definition.folder.as_ref().filter(|folder| folder.to_str().is_none()) {
        let cause = format!("a run can't be saved, since the name of {} is not UTF-8", folder.display());
        return Err(ErrorKind::Invalid.because(cause));
    }
    let durations = definition.limits.max_duration().and(definition.limits.tool_timeout());
    durations.map_err(|error| ErrorKind::Invalid.because(format!("a limit is no duration: {error}")))?;
    definition.contract.output.as_ref().map(schemas::compile).transpose().map(drop)
}
