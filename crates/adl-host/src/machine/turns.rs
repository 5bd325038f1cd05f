//! The model's turns: its calls, its summaries and its answer.

use adl_diagnostics::wording::{code, excerpt};
use serde_json::{Value, json};

use super::shorten;
use crate::agent::handles::{Call, Stage, Target};
use crate::agent::history::{Message, Request, Turn};
use crate::catalog::{Catalog, LOAD_SKILL};
use crate::{Agent, Status, schemas};

const LONGEST_SUMMARY: usize = 16_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Completion {
    pub(crate) turn: Turn,
    pub(crate) tokens: u64,
    /// Whether the reply ended at its token limit.
    pub(crate) is_cut: bool,
}

impl Agent {
    pub(crate) fn replied(&mut self, Completion { mut turn, tokens, .. }: Completion, catalog: &Catalog) {
        self.consumed.iterations = self.consumed.iterations.saturating_add(1);
        self.consumed.tokens = self.consumed.tokens.saturating_add(tokens);
        for (index, request) in turn.calls.iter_mut().enumerate() {
            // Each result must name one call, and some providers give no ids.
            if request.id.is_empty() || self.handles.calls.iter().any(|call| call.id == request.id) {
                request.id = format!("call_{}_{index}", self.consumed.iterations);
            }
            let (tool, arguments, stage) = match self.admit(request, catalog) {
                Ok(admitted) => admitted,
                Err(result) => {
                    (Target { server: None, name: request.name.clone() }, Value::Null, Stage::Settled(result))
                }
            };
            self.handles.calls.push(Call {
                id: request.id.clone(),
                tool,
                arguments,
                stage,
                approved: false,
                request_state: None,
                questions: Vec::new(),
                rounds: 0,
                repeats: 0,
            });
        }
        self.context.messages.push(Message::Assistant(turn));
    }

    /// `Err` is the result of a call that needs no tool to run.
    fn admit(&mut self, request: &mut Request, catalog: &Catalog) -> Result<(Target, Value, Stage), String> {
        let parsed = if request.arguments.trim().is_empty() {
            Ok(json!({}))
        } else {
            serde_json::from_str::<Value>(&request.arguments)
        };
        let arguments = match parsed {
            Ok(arguments) if arguments.is_object() => arguments,
            other => {
                // Providers refuse a history that holds broken arguments.
                let written = excerpt(&std::mem::replace(&mut request.arguments, "{}".to_owned()));
                let cause = other.map_or_else(|error| error.to_string(), |_| "not an object".to_owned());
                return Err(format!(
                    "Error: invalid arguments: they must be a JSON object ({cause}). You wrote: {written}"
                ));
            }
        };
        if has_rounded_integer(&arguments, &request.arguments) {
            return Err(
                "Error: invalid arguments: an integer above 64 bits can't be passed on exactly.".to_owned()
            );
        }
        let skills = &self.definition.skills;
        if request.name == LOAD_SKILL && !skills.is_empty() {
            let skill = skills.iter().find(|skill| arguments["name"] == skill.name);
            return Err(skill.map_or_else(
                || format!("Error: there is no skill named {}.", arguments["name"]),
                |skill| skill.body.clone(),
            ));
        }
        let Some(entry) = catalog.named(&request.name) else {
            let known: Vec<&str> = catalog.names().take(50).collect();
            return Err(format!(
                "Error: unknown tool {}. The tools are: {}",
                code(&request.name),
                known.join(", ")
            ));
        };
        if let Some(faults) = entry.offer.faults(&arguments) {
            return Err(format!("Error: invalid arguments: {faults}"));
        }
        let stage = if entry.needs_approval {
            Stage::Unapproved(self.handles.new_item("approval"))
        } else {
            Stage::Ready
        };
        Ok((entry.offer.target.clone(), arguments, stage))
    }

    pub(crate) fn summarized(&mut self, completion: Completion, replaced: usize) {
        self.consumed.tokens = self.consumed.tokens.saturating_add(completion.tokens);
        if !completion.turn.text.trim().is_empty() {
            self.context.summary = Some(shorten(completion.turn.text, LONGEST_SUMMARY));
        }
        self.context.remove_oldest(replaced);
    }

    /// Takes the answer, or sends it back to be mended.
    pub(super) fn conclude(&mut self, answer: String) {
        if answer.trim().is_empty() {
            // Without it in the history, a resume asks again.
            self.context.messages.pop();
            return self.halt(
                Status::Failed,
                "the model's answer is empty; a filter or its token limit may be the cause".to_owned(),
            );
        }
        let contract = &self.definition.contract;
        let Some(schema) = &contract.output else {
            return self.end(Status::Completed, answer.into(), None);
        };
        let schema = match schemas::compile(schema) {
            Ok(schema) => schema,
            Err(error) => return self.halt(Status::Failed, format!("the output contract is {error}")),
        };
        let as_text = Value::from(&*answer);
        let faults = match serde_json::from_str::<Value>(without_fence(&answer)) {
            Ok(output) if schema.is_valid(&output) => return self.end(Status::Completed, output, None),
            _ if schema.is_valid(&as_text) => return self.end(Status::Completed, as_text, None),
            Ok(output) => schemas::faults(&schema, &output).unwrap_or_default(),
            Err(error) => format!("it is not JSON ({error})"),
        };
        if self.consumed.repairs >= contract.max_repairs() {
            return self.end(
                Status::Failed,
                Value::Null,
                Some(format!("the answer breaks the output contract: {faults}")),
            );
        }
        self.consumed.repairs += 1;
        let note = format!(
            "Your answer does not fit the output schema: {faults}. Answer again, with nothing but the JSON."
        );
        self.context.messages.push(Message::Note(note));
    }
}

fn has_rounded_integer(value: &Value, written: &str) -> bool {
    match value {
        Value::Number(number) if number.is_f64() => {
            let is_same = |digits: &str| {
                digits.len() >= 19 && digits.parse::<f64>().ok() == number.as_f64().map(f64::abs)
            };
            written.split(|c: char| !c.is_ascii_digit()).any(is_same)
        }
        Value::Array(items) => items.iter().any(|item| has_rounded_integer(item, written)),
        Value::Object(members) => members.values().any(|member| has_rounded_integer(member, written)),
        _ => false,
    }
}

/// Models like to put JSON in a Markdown code block.
fn without_fence(answer: &str) -> &str {
    let inside = answer.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(answer, |inside| inside.strip_prefix("json").unwrap_or(inside))
}
