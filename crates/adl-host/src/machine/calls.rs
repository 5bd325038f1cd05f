//! Tool calls, which go out one at a time in the model's order.

use serde_json::{Map, Value};

use super::tasks::TaskState;
use super::{Invocation, Step, shorten};
use crate::agent::handles::{Handles, Pinned, Question, Stage, Target, has_open, responses};
use crate::agent::history::Message;
use crate::catalog::Catalog;
use crate::{Agent, Incident, IncidentKind, Status};

/// After so many lost outcomes, even a repeatable call is put to a person.
const MOST_REPEATS: u64 = 3;
const MOST_INCIDENTS: usize = 100;

#[derive(Clone, Debug, Default)]
pub(crate) struct ToolOutput {
    pub(crate) text: String,
    pub(crate) structured: Option<Value>,
    pub(crate) is_error: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum CallOutcome {
    Done(ToolOutput),
    InputRequired {
        requests: Map<String, Value>,
        request_state: Option<String>,
    },
    Task {
        task_id: String,
        state: TaskState,
    },
    StaleState,
    /// It did not reach the tool, for this reason.
    NotSent(String),
    /// It may have reached the tool, and no answer will come.
    Unknown,
}

impl ToolOutput {
    pub(crate) fn error(text: impl Into<String>) -> Self {
        Self { text: text.into(), structured: None, is_error: true }
    }
}

impl Agent {
    pub(super) fn advance_call(&mut self, catalog: &Catalog) -> Option<Step> {
        let call = self.handles.calls.first_mut()?;
        let entry = match (&call.stage, catalog.find(&call.tool)) {
            (Stage::Settled(text), _) => {
                let text = text.clone();
                let call = self.handles.calls.remove(0).id;
                self.context.messages.push(Message::Result { call, text });
                return None;
            }
            (Stage::Sent { repeatable: false, .. }, _) => return Some(Step::Pause),
            (_, None) => {
                call.stage = Stage::Settled("Error: this tool is no longer offered.".to_owned());
                return None;
            }
            (Stage::Unapproved(_), _) => return Some(Step::Pause),
            (Stage::Ready, _) if has_open(&call.questions) => return Some(Step::Pause),
            (Stage::Sent { .. } | Stage::Ready, Some(entry)) => entry,
        };
        if entry.needs_approval && !call.approved {
            self.handles.calls[0].stage = Stage::Unapproved(self.handles.new_item("approval"));
            return None;
        }
        self.check_budget()?;
        let item = self.handles.new_item("call");
        let call = &mut self.handles.calls[0];
        call.repeats = call.repeats.saturating_add(u64::from(matches!(call.stage, Stage::Sent { .. })));
        call.stage = Stage::Sent { item, repeatable: entry.is_repeatable && call.repeats < MOST_REPEATS };
        Some(Step::Call(Invocation {
            tool: call.tool.clone(),
            arguments: call.arguments.clone(),
            request_state: call.request_state.clone(),
            responses: responses(&call.questions),
        }))
    }

    /// Takes the outcome of the call that [`Step::Call`] named.
    pub(crate) fn called(&mut self, outcome: CallOutcome, catalog: &Catalog, now: u64) {
        let Some(call) = self.handles.calls.first() else { return };
        let (tool, most_rounds) = (call.tool.clone(), self.definition.limits.max_input_rounds());
        let stage = match outcome {
            CallOutcome::Unknown => return,
            CallOutcome::NotSent(cause) => {
                self.halt(Status::Failed, cause);
                Stage::Ready
            }
            CallOutcome::Done(output) => Stage::Settled(self.take_output(&tool, output, catalog)),
            CallOutcome::InputRequired { .. } if call.rounds >= most_rounds => {
                Stage::Settled(format!("Error: the server still asks for input after {most_rounds} rounds, so the call is given up."))
            }
            CallOutcome::InputRequired { requests, request_state } => match self.handles.questions(requests) {
                Ok(questions) => {
                    let call = &mut self.handles.calls[0];
                    (call.questions, call.request_state, call.rounds) = (questions, request_state, call.rounds + 1);
                    Stage::Ready
                }
                Err(fault) => Stage::Settled(fault),
            },
            CallOutcome::Task { task_id, state } => {
                let arguments = call.arguments.clone();
                Stage::Settled(self.track_task(tool, arguments, task_id, state, now))
            }
            CallOutcome::StaleState => Stage::Settled(self.handles.incident(
                IncidentKind::StaleRequestState,
                &tool,
                "the server no longer accepts the state that came with its question, so the call did not complete.",
            )),
        };
        // A `stopOn` tool has cleared them.
        if let Some(call) = self.handles.calls.first_mut() {
            call.stage = stage;
        }
    }

    /// Pins what is to be pinned, and gives the text for the model.
    pub(super) fn take_output(&mut self, tool: &Target, output: ToolOutput, catalog: &Catalog) -> String {
        let most = self.definition.limits.max_result_bytes();
        if output.is_error {
            return shorten(format!("Error: {}", output.text), most);
        }
        let path = tool.to_string();
        let pins = self.definition.context.pin.as_deref().unwrap_or_default();
        for pointer in catalog.patterns.pins.matches(&path).into_iter().map(|index| &pins[index].pointer) {
            let in_text = || {
                serde_json::from_str(&output.text)
                    .unwrap_or_else(|_| Value::from(&*output.text))
                    .pointer(pointer)
                    .cloned()
            };
            let found =
                output.structured.as_ref().and_then(|data| data.pointer(pointer).cloned()).or_else(in_text);
            let pinned = found.map(|value| Pinned { tool: path.clone(), pointer: pointer.clone(), value });
            self.handles.pins.extend(pinned.filter(|pinned| !self.handles.pins.contains(pinned)));
        }
        let text = shorten(output.text, most);
        if catalog.patterns.stop_on.is_match(&path) {
            self.handles.calls.clear();
            self.end(
                Status::Stopped,
                output.structured.unwrap_or_else(|| text.as_str().into()),
                Some(format!("{path} is in stopOn")),
            );
        }
        text
    }
}

impl Handles {
    /// `Err` is the result for the model, if the server asks for what was not offered to it.
    pub(super) fn questions(&mut self, requests: Map<String, Value>) -> Result<Vec<Question>, String> {
        let question = |(key, mut request): (String, Value)| match request["method"].as_str() {
            Some("elicitation/create") => Ok(Question {
                item: self.new_item("input"),
                key,
                params: request["params"].take(),
                response: None,
            }),
            _ => Err(format!(
                "Error: the server asks for {}, which this host does not offer.",
                request["method"]
            )),
        };
        requests.into_iter().map(question).collect()
    }

    /// Notes it, and gives the result for the model.
    pub(super) fn incident(&mut self, kind: IncidentKind, tool: &Target, explanation: &str) -> String {
        self.incidents.drain(..self.incidents.len().saturating_sub(MOST_INCIDENTS - 1));
        self.incidents.push(Incident { kind, tool: tool.to_string() });
        format!("Error ({kind}): {explanation} It was not repeated.")
    }
}
