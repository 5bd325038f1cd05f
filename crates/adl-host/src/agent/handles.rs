//! The load-bearing half of a run's context, which no strategy reaches.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Incident;

/// All that a run must not forget.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Handles {
    /// Those of the model's last turn that have no result yet, in order.
    pub(crate) calls: Vec<Call>,
    pub(crate) tasks: Vec<Task>,
    pub(crate) pins: Vec<Pinned>,
    /// The latest handles that were lost.
    pub(crate) incidents: Vec<Incident>,
    /// The number in the last item's id. None is used twice, so a reply never meets another item.
    pub(crate) last_item: u64,
}

/// A tool, by where it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Target {
    /// Absent for the agent's own tools.
    pub(crate) server: Option<String>,
    pub(crate) name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Call {
    /// The model's id for it.
    pub(crate) id: String,
    pub(crate) tool: Target,
    pub(crate) arguments: Value,
    pub(crate) stage: Stage,
    /// Whether a person has approved these arguments.
    pub(crate) approved: bool,
    /// The server's, byte for byte.
    pub(crate) request_state: Option<String>,
    pub(crate) questions: Vec<Question>,
    /// How often the server has asked for input.
    pub(crate) rounds: u64,
    /// How often it was sent again after its outcome was lost.
    pub(crate) repeats: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) enum Stage {
    /// It waits for the approval of this item.
    Unapproved(String),
    /// It goes out once its questions are answered.
    Ready,
    /// Saved before it goes out. Found by a later step, it means that the outcome is unknown.
    Sent { item: String, repeatable: bool },
    /// Its result, which waits for those of the calls before it.
    Settled(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Question {
    pub(crate) item: String,
    /// The server's key for it.
    pub(crate) key: String,
    /// The parameters of its `elicitation/create`.
    pub(crate) params: Value,
    pub(crate) response: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Task {
    pub(crate) item: String,
    pub(crate) tool: Target,
    pub(crate) arguments: Value,
    /// The server's handle. It may act as a secret, so neither the model nor a report gets it.
    pub(crate) task_id: String,
    pub(crate) status_message: Option<String>,
    pub(crate) poll_interval_ms: u64,
    /// In milliseconds since 1970.
    pub(crate) next_poll: u64,
    pub(crate) questions: Vec<Question>,
    /// The keys of questions whose answers the server has, since it may list them again.
    pub(crate) answered: Vec<String>,
    /// How it ended, until the model can be told.
    pub(crate) result: Option<String>,
}

/// A value that `context.pin` took from a result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Pinned {
    pub(crate) tool: String,
    pub(crate) pointer: String,
    pub(crate) value: Value,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.server.as_deref().unwrap_or("local"), self.name)
    }
}

impl Handles {
    pub(crate) fn new_item(&mut self, kind: &str) -> String {
        self.last_item = self.last_item.saturating_add(1);
        format!("{kind}-{}", self.last_item)
    }
}

pub(crate) fn has_open(questions: &[Question]) -> bool {
    questions.iter().any(|question| question.response.is_none())
}

pub(crate) fn responses(questions: &[Question]) -> Map<String, Value> {
    questions.iter().filter_map(|question| Some((question.key.clone(), question.response.clone()?))).collect()
}
