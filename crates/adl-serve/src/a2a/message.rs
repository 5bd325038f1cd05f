//! A caller's message: a new task's goal, or the reply to a task's question.

use a2a::{A2AError, Message, PartContent, Role};
use adl_host::{Filing, Pending, Phase, Record, Reply};
use serde_json::{Value, json};

use super::Failure;
use super::task::{Note, context_of, question};
use crate::tasks::{Fault, Principal, Tasks, Watch};

/// The earlier exchanges of a context that a new task is told of, and the bytes of each side.
const REMEMBERED: (u64, usize) = (10, 4000);
const LONGEST_ID: usize = 256;

struct Incoming {
    message: Message,
    text: String,
    data: Option<Value>,
}

impl Incoming {
    fn read(message: &Value) -> Result<Self, A2AError> {
        let mut message: Message = serde_json::from_value(in_usual_spelling(message))
            .map_err(|error| A2AError::invalid_params(format!("in `message`: {error}")))?;
        for id in [&mut message.task_id, &mut message.context_id] {
            id.take_if(|id| id.is_empty());
        }
        let is_id = |id: &String| (1..=LONGEST_ID).contains(&id.len()) && !id.contains(char::is_control);
        if !is_id(&message.message_id) || !message.context_id.iter().all(is_id) {
            return Err(A2AError::invalid_params(format!(
                "`messageId` and `contextId` are one line of 1 to {LONGEST_ID} bytes"
            )));
        } else if message.role != Role::User || message.parts.is_empty() {
            return Err(A2AError::invalid_params("a message has the role ROLE_USER, and at least one part"));
        }
        let (mut texts, mut data) = (Vec::new(), Vec::new());
        for part in &message.parts {
            match &part.content {
                PartContent::Text(text) => texts.push(&**text),
                PartContent::Data(value) => data.push(whole_numbers(value.clone())),
                _ => {
                    return Err(A2AError::new(
                        a2a::error_code::CONTENT_TYPE_NOT_SUPPORTED,
                        "this agent takes text and data, and no files",
                    ));
                }
            }
        }
        if data.len() > 1 {
            return Err(A2AError::invalid_params("a message may have one data part"));
        }
        Ok(Self { text: texts.join("\n"), data: data.pop(), message })
    }

    fn is_same(&self, stored: &Value) -> Option<bool> {
        (stored["messageId"] == self.message.message_id).then(|| stored["parts"] == json!(self.message.parts))
    }

    fn filed(&self, task: &str, context: &str) -> Value {
        let mut message = json!(self.message);
        (message["taskId"], message["contextId"]) = (task.into(), context.into());
        message
    }

    fn reply_to(&self, item: &Pending) -> Result<Reply, Fault> {
        let metadata = json!(self.message.metadata);
        if metadata["item"].as_str().is_some_and(|id| id != item.id) {
            return Err(Fault::Invalid(format!("the task now asks {}", item.id)));
        } else if metadata["decline"] == true {
            return Ok(Reply::Deny);
        }
        let text = self.text.trim();
        let Some(form) = &item.schema else {
            return match (
                self.data.as_ref().and_then(|data| data["approve"].as_bool()),
                &*text.to_lowercase(),
            ) {
                (Some(true), _) | (None, "yes" | "y" | "approve") => Ok(Reply::Approve),
                (Some(false), _) | (None, "no" | "n" | "deny") => Ok(Reply::Deny),
                _ => Err(Fault::Invalid(
                    r#"reply `yes` or `no`, or with the data {"approve": true}"#.to_owned(),
                )),
            };
        };
        if text.is_empty() && self.data.is_none() {
            return Err(Fault::Invalid("the reply is empty".to_owned()));
        }
        let parsed = serde_json::from_str::<Value>(text).ok();
        if let Some(content) = self.data.clone().or(parsed.clone().filter(Value::is_object)) {
            return Ok(Reply::Answer(content));
        }
        match &form["properties"].as_object().into_iter().flatten().collect::<Vec<_>>()[..] {
            [(name, field)] => Ok(Reply::Answer(
                json!({*name: parsed.filter(|_| field["type"] != "string").unwrap_or_else(|| text.into())}),
            )),
            _ => Err(Fault::Invalid(format!("reply with a data part that fits this form: {form}"))),
        }
    }
}

/// Protobuf's JSON has two spellings, and a reply whose `task_id` went unread would start a new task.
fn in_usual_spelling(message: &Value) -> Value {
    let mut message = message.clone();
    if let Some(fields) = message.as_object_mut() {
        for (snake, camel) in
            [("message_id", "messageId"), ("task_id", "taskId"), ("context_id", "contextId")]
        {
            if let Some(value) = fields.remove(snake) {
                fields.entry(camel).or_insert(value);
            }
        }
        if let Some(role) = fields.get_mut("role").filter(|role| **role == 1) {
            *role = "ROLE_USER".into();
        }
    }
    message
}

/// Protobuf has no integers in its JSON values, so clients send `2` as `2.0`.
fn whole_numbers(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(whole_numbers).collect(),
        Value::Object(members) => {
            members.into_iter().map(|(key, member)| (key, whole_numbers(member))).collect()
        }
        _ => value
            .as_f64()
            .filter(|number| value.is_f64() && number.fract() == 0.0 && number.abs() < 9e15)
            .map_or(value, |number| (number as i64).into()),
    }
}

pub(super) async fn receive(tasks: &Tasks, principal: &Principal, message: &Value) -> Result<Watch, Failure> {
    let incoming = Incoming::read(message)?;
    Ok(match &incoming.message.task_id {
        Some(id) => tasks.change(principal, id, |record| reply(&incoming, record)).await?,
        None => start(tasks, principal, incoming).await?,
    })
}

fn reused() -> Fault {
    Fault::Invalid("that `messageId` has been used for another message".to_owned())
}

async fn start(tasks: &Tasks, principal: &Principal, incoming: Incoming) -> Result<Watch, Fault> {
    let id = tasks.id_for(principal, &incoming.message.message_id);
    let (context, earlier) = match &incoming.message.context_id {
        Some(context) => (context.clone(), earlier_exchanges(tasks, principal, context).await?),
        None => (uuid::Uuid::new_v4().to_string(), String::new()),
    };
    if incoming.text.trim().is_empty() && incoming.data.is_none() {
        return Err(Fault::Invalid("the message is empty".to_owned()));
    }
    let filing = Filing::new(&context, Note::default().with(incoming.filed(&id, &context)));
    if let Some(watch) =
        tasks.start(principal, &id, earlier + &incoming.text, incoming.data.clone(), filing).await?
    {
        return Ok(watch);
    }
    let first = Note::of(&tasks.load(principal, &id).await?).messages.into_iter().next();
    if first.and_then(|first| incoming.is_same(&first)) == Some(true) {
        Ok(Watch::new(&id))
    } else {
        Err(reused())
    }
}

async fn earlier_exchanges(tasks: &Tasks, principal: &Principal, context: &str) -> Result<String, Fault> {
    let mut query = tasks.query(principal);
    (query.label, query.phase, query.limit) = (Some(context.to_owned()), Some(Phase::Done), REMEMBERED.0);
    let records = tasks.store().search(&query).await.map_err(|error| tasks.fault(&error))?.records;
    let side = |text: String| text.chars().take(REMEMBERED.1).collect::<String>();
    let exchange = |record: &Record| {
        let asked = Note::of(record).messages.first().and_then(|message| Incoming::read(message).ok());
        let asked =
            asked.map(|asked| asked.text + &asked.data.map(|data| format!(" {data}")).unwrap_or_default());
        let output = record.report().output;
        format!(
            "User: {}\nYou: {}\n\n",
            side(asked.unwrap_or_default()),
            side(output.as_str().map_or_else(|| output.to_string(), str::to_owned))
        )
    };
    let exchanges: String = records.iter().rev().map(exchange).collect();
    Ok(if exchanges.is_empty() {
        exchanges
    } else {
        format!("Earlier in this conversation:\n\n{exchanges}Now the user says:\n\n")
    })
}

fn reply(incoming: &Incoming, record: &mut Record) -> Result<bool, Fault> {
    let (note, context) = (Note::of(record), context_of(record).to_owned());
    if incoming.message.context_id.as_ref().is_some_and(|given| *given != context) {
        return Err(Fault::Invalid("that `contextId` is not the task's".to_owned()));
    }
    match (note.messages.iter().find_map(|stored| incoming.is_same(stored)), record.phase()) {
        (Some(true), _) => return Ok(false),
        (Some(false), _) => return Err(reused()),
        (None, Phase::Working) => {
            return Err(Fault::Invalid("the task is working, and has asked nothing".to_owned()));
        }
        (None, Phase::Asking) => {}
        (None, _) => return Err(Fault::Ended),
    }
    // The task's status says that it waits for the operator.
    let Some(item) = question(record) else { return Ok(false) };
    record
        .agent
        .reply(&item.id, incoming.reply_to(&item)?)
        .map_err(|error| Fault::Invalid(error.to_string()))?;
    record.filing = Some(Filing::new(&context, note.with(incoming.filed(record.agent.id(), &context))));
    Ok(true)
}
