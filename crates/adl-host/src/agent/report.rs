//! How a run stands.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Consumed, Pending, PendingKind};
use crate::Agent;

/// Where a run is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// A process is working on it.
    Running,
    /// It can be resumed.
    Paused,
    /// It has an answer.
    Completed,
    /// A limit has ended it.
    Stopped,
    /// The model or a server could not be reached, or the answer broke the contract.
    Failed,
    /// Someone has ended it.
    Cancelled,
}

impl Status {
    /// As in a report.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Paused => "paused",
            Self::Completed => "completed",
            Self::Stopped => "stopped",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A handle that a server no longer honours. The model is told, and nothing is repeated for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Incident {
    /// What was lost.
    pub kind: IncidentKind,
    /// The tool, as `server/tool`.
    pub tool: String,
}

/// What an [`Incident`] lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum IncidentKind {
    /// The server refused the state that it gave with its question.
    StaleRequestState,
    /// The server does not know the task.
    TaskLost,
}

impl fmt::Display for IncidentKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StaleRequestState => "stale-request-state",
            Self::TaskLost => "task-lost",
        })
    }
}

/// How a run stands. As JSON it is the run report of the `adl` command.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    version: u32,
    /// The run's id.
    pub id: String,
    /// The definition's name.
    pub agent: String,
    /// Who it acts for.
    pub principal: Option<String>,
    /// Where it is in its life.
    pub status: Status,
    /// The answer: text, or under an output contract any JSON. Null until there is one.
    pub output: Value,
    /// Why it stopped or failed.
    pub reason: Option<String>,
    /// Whether resuming it can take it further.
    pub resumable: bool,
    /// What it waits for.
    pub pending: Vec<Pending>,
    /// The last hundred handles that were lost.
    pub incidents: Vec<Incident>,
    /// What it has used.
    pub consumed: Consumed,
}

impl Agent {
    /// How it stands, given that no process is working on it.
    pub fn report(&self) -> Report {
        let outcome = self.goal.outcome.as_ref();
        Report {
            version: 1,
            id: self.id.clone(),
            agent: self.definition.name.clone(),
            principal: self.credentials.principal.clone(),
            status: self.status(),
            output: outcome.map(|outcome| outcome.output.clone()).unwrap_or_default(),
            reason: outcome.and_then(|outcome| outcome.reason.clone()),
            resumable: outcome.is_none_or(|outcome| outcome.resumable),
            pending: self.pending(),
            incidents: self.handles.incidents.clone(),
            consumed: self.consumed.clone(),
        }
    }

    pub(crate) fn status(&self) -> Status {
        self.goal.outcome.as_ref().map_or(Status::Paused, |outcome| outcome.status)
    }
}

impl Report {
    /// A call that a live process has sent is no unknown outcome.
    pub(crate) fn while_running(mut self) -> Self {
        if self.status == Status::Paused {
            self.status = Status::Running;
            self.pending.retain(|item| item.kind != PendingKind::UnknownOutcome);
        }
        self
    }
}
