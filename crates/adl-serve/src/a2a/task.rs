//! A stored run as an A2A task.

use adl_host::{Pending, PendingKind, Phase, Record};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::tasks::{failure, is_callers};

/// What is filed with a run.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Note {
    version: u64,
    /// The caller's messages.
    pub(super) messages: Vec<Value>,
}

impl Note {
    pub(super) fn of(record: &Record) -> Self {
        record.filing.as_ref().and_then(|filing| serde_json::from_str(&filing.note).ok()).unwrap_or_default()
    }

    pub(super) fn with(mut self, message: Value) -> String {
        self.version = 1;
        self.messages.push(message);
        serde_json::to_string(&self).unwrap_or_default()
    }
}

pub(super) const STATES: [(Phase, &str); 5] = [
    (Phase::Working, "TASK_STATE_WORKING"),
    (Phase::Asking, "TASK_STATE_INPUT_REQUIRED"),
    (Phase::Done, "TASK_STATE_COMPLETED"),
    (Phase::Failed, "TASK_STATE_FAILED"),
    (Phase::Cancelled, "TASK_STATE_CANCELED"),
];

pub(super) fn context_of(record: &Record) -> &str {
    record.filing.as_ref().map_or("", |filing| &filing.label)
}

pub(super) fn task(record: &Record, history_length: Option<u64>, with_artifacts: bool) -> Value {
    let mut task =
        json!({"id": record.agent.id(), "contextId": context_of(record), "status": status(record)});
    if let Some(artifact) = artifact(record).filter(|_| with_artifacts) {
        task["artifacts"] = json!([artifact]);
    }
    let mut history = Note::of(record).messages;
    history
        .drain(..history.len().saturating_sub(history_length.map_or(usize::MAX, |length| length as usize)));
    if !history.is_empty() {
        task["history"] = history.into();
    }
    task
}

fn output(record: &Record) -> Value {
    match record.report().output {
        Value::String(text) => json!({"text": text}),
        data => json!({"data": data, "mediaType": "application/json"}),
    }
}

pub(super) fn artifact(record: &Record) -> Option<Value> {
    (record.phase() == Phase::Done)
        .then(|| json!({"artifactId": "answer", "name": "answer", "parts": [output(record)]}))
}

pub(super) fn status(record: &Record) -> Value {
    let (phase, id) = (record.phase(), record.agent.id());
    let state =
        STATES.iter().find(|(each, _)| *each == phase).map_or("TASK_STATE_WORKING", |(_, state)| state);
    let mut status =
        json!({"state": state, "timestamp": humantime::format_rfc3339_millis(record.updated).to_string()});
    let (name, parts) = match phase {
        Phase::Done => ("answer".to_owned(), vec![output(record)]),
        Phase::Failed => ("failure".to_owned(), vec![json!({"text": failure(record)})]),
        Phase::Asking => match question(record) {
            Some(item) => (item.id.clone(), vec![json!({"text": prompt(&item)}), json!({"data": item})]),
            None => (
                "operator".to_owned(),
                vec![json!({"text": "The agent's operator must decide on a call before this can go on."})],
            ),
        },
        _ => return status,
    };
    status["message"] = json!({"messageId": format!("{id}-{name}"), "role": "ROLE_AGENT", "taskId": id, "contextId": context_of(record), "parts": parts});
    status
}

/// The item that the caller's next message replies to.
pub(super) fn question(record: &Record) -> Option<Pending> {
    let mut item =
        record.report().pending.into_iter().find(|item| is_callers(item, record.agent.definition()))?;
    // Only an approval needs to show what the agent passes to its tools.
    if item.kind != PendingKind::Approval {
        item.arguments = Value::Null;
    }
    Some(item)
}

fn prompt(item: &Pending) -> String {
    match (&item.url, &item.schema) {
        (Some(url), _) => format!("{} Open {url}, then reply yes or no.", item.message),
        (None, Some(_)) => item.message.clone(),
        (None, None) => format!("{} Reply yes or no.", item.message),
    }
}
