//! What a run waits for, and the replies that let it go on.

use adl_diagnostics::wording::{code, one_of};
use serde::Serialize;
use serde_json::{Value, json};

use super::handles::{Question, Stage, Target};
use crate::{Agent, Error, ErrorKind, schemas};

/// One thing that a run waits for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pending {
    /// What a [`Reply`] names.
    pub id: String,
    /// What is waited for.
    pub kind: PendingKind,
    /// The tool, as `server/tool`.
    pub tool: String,
    /// For a person. For a question it is the server's text.
    pub message: String,
    /// The call's arguments.
    pub arguments: Value,
    /// The form that answers a question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schema: Option<Value>,
    /// The page that a question sends the person to, instead of a form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

/// What a [`Pending`] item waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PendingKind {
    /// Leave to make a call.
    Approval,
    /// The answer to a server's question.
    Input,
    /// A server's task. It takes no reply.
    Task,
    /// A decision on a call that was sent and never answered.
    UnknownOutcome,
}

/// What a person says to a [`Pending`] item.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// Makes the call, or makes it again. To a question: yes, with an empty form.
    Approve,
    /// Does not make the call, or not again. To a question: declines it.
    Deny,
    /// The form's content. For an unknown outcome: the result that the call had.
    Answer(Value),
}

impl Pending {
    fn new(id: &str, kind: PendingKind, tool: &Target, arguments: &Value, message: String) -> Self {
        Self {
            id: id.to_owned(),
            kind,
            tool: tool.to_string(),
            message,
            arguments: arguments.clone(),
            schema: None,
            url: None,
        }
    }

    fn questions<'a>(
        all: &'a [Question],
        tool: &'a Target,
        arguments: &'a Value,
    ) -> impl Iterator<Item = Self> + 'a {
        all.iter().filter(|question| question.response.is_none()).map(|Question { item, params, .. }| Self {
            schema: params.get("requestedSchema").cloned(),
            url: params["url"].as_str().map(str::to_owned),
            ..Self::new(
                item,
                PendingKind::Input,
                tool,
                arguments,
                params["message"].as_str().unwrap_or_default().to_owned(),
            )
        })
    }
}

impl Agent {
    /// What it waits for, given that no process is working on it.
    pub fn pending(&self) -> Vec<Pending> {
        let mut all = Vec::new();
        for call in &self.handles.calls {
            let item = |id, kind, message| Pending::new(id, kind, &call.tool, &call.arguments, message);
            match &call.stage {
                Stage::Unapproved(id) => all.push(item(
                    id,
                    PendingKind::Approval,
                    format!("Call {} with {}?", call.tool, call.arguments),
                )),
                Stage::Sent { item: id, repeatable: false } => {
                    let message = format!(
                        "{} was called with {}, and may or may not have run. Call it again?",
                        call.tool, call.arguments
                    );
                    all.push(item(id, PendingKind::UnknownOutcome, message));
                }
                Stage::Ready => all.extend(Pending::questions(&call.questions, &call.tool, &call.arguments)),
                Stage::Sent { .. } | Stage::Settled(_) => {}
            }
        }
        for task in self.handles.tasks.iter().filter(|task| task.result.is_none()) {
            all.extend(Pending::questions(&task.questions, &task.tool, &task.arguments));
            let message =
                task.status_message.clone().unwrap_or_else(|| "The server is working on it.".to_owned());
            all.push(Pending::new(&task.item, PendingKind::Task, &task.tool, &task.arguments, message));
        }
        all
    }

    /// Replies to the [`Pending`] item with this id.
    ///
    /// # Errors
    /// If nothing of that id is pending, or the reply does not fit it. The run is then unchanged.
    pub fn reply(&mut self, item: &str, reply: Reply) -> Result<(), Error> {
        let pending = self.pending();
        let Some(kind) = pending.iter().find(|each| each.id == item).map(|each| each.kind) else {
            let others = if pending.is_empty() {
                "nothing is".to_owned()
            } else {
                format!("try {}", one_of(pending.iter().map(|each| &each.id)))
            };
            return Err(ErrorKind::Invalid.because(format!("{} is not pending; {others}", code(item))));
        };
        let handles = &mut self.handles;
        if kind == PendingKind::Input {
            let calls = handles.calls.iter_mut().flat_map(|call| &mut call.questions);
            let mut questions = calls.chain(handles.tasks.iter_mut().flat_map(|task| &mut task.questions));
            return questions
                .find(|question| question.item == item)
                .map_or(Ok(()), |question| answer(question, reply));
        }
        let is_item = |stage: &Stage| matches!(stage, Stage::Unapproved(id) | Stage::Sent { item: id, .. } if id == item);
        let Some(call) = handles.calls.iter_mut().find(|call| is_item(&call.stage)) else {
            return Err(
                ErrorKind::Invalid.because(format!("{} is a server's task, and takes no reply", code(item)))
            );
        };
        call.stage = match (reply, kind) {
            (Reply::Approve, _) => {
                call.approved = true;
                Stage::Ready
            }
            (Reply::Deny, PendingKind::Approval) => Stage::Settled("Error: the user denied this call.".to_owned()),
            (Reply::Deny, _) => Stage::Settled(
                "Error (unknown-outcome): the call may or may not have taken effect, and the user chose not to repeat it.".to_owned(),
            ),
            (Reply::Answer(_), PendingKind::Approval) => {
                return Err(ErrorKind::Invalid.because(format!("{} takes no answer: approve or deny it", code(item))));
            }
            (Reply::Answer(Value::String(text)), _) => Stage::Settled(text),
            (Reply::Answer(result), _) => Stage::Settled(result.to_string()),
        };
        Ok(())
    }
}

fn answer(question: &mut Question, reply: Reply) -> Result<(), Error> {
    let content = match reply {
        Reply::Deny => {
            question.response = Some(json!({"action": "decline"}));
            return Ok(());
        }
        Reply::Approve => json!({}),
        Reply::Answer(content) => content,
    };
    let Some(form) = question.params.get("requestedSchema") else {
        if content != json!({}) {
            return Err(ErrorKind::Invalid
                .because(format!("{} has no form: open its URL, then approve it", code(&question.item))));
        }
        question.response = Some(json!({"action": "accept"}));
        return Ok(());
    };
    let faults = match schemas::compile(form) {
        _ if !content.is_object() => Some("it must be a JSON object".to_owned()),
        Ok(form) => schemas::faults(&form, &content),
        // The server is left to judge.
        Err(_) => None,
    };
    if let Some(faults) = faults {
        return Err(ErrorKind::Invalid
            .because(format!("the answer to {} does not fit its form: {faults}", code(&question.item))));
    }
    question.response = Some(json!({"action": "accept", "content": content}));
    Ok(())
}
