//! The one tool. A call is a run, and both its `requestState` and its task handle are the run's id.

use std::time::Duration;

use adl_host::{Filing, Pending, PendingKind, Phase, Record, Reply};
use serde_json::{Map, Value, json};

use super::{Failure, TASKS, rpc};
use crate::server::Call;
use crate::tasks::{Fault, Watch, failure, is_callers};

/// A client that takes task handles gets one after this long.
const LONGEST_CALL: Duration = Duration::from_secs(2);
const POLL_INTERVAL_MS: u64 = 500;

/// MCP's arguments are an object, so another contract goes below `input`.
fn is_object(schema: &Value) -> bool {
    schema["type"] == "object" || schema["type"].is_null() && schema["properties"].is_object()
}

pub(super) fn describe(call: &Call) -> Value {
    let (card, contract) = (&call.service.card, &call.service.tasks.definition.contract);
    let mut input = match json!(contract.input) {
        Value::Null => {
            json!({"properties": {"goal": {"type": "string", "description": "What the agent is to do."}}, "required": ["goal"]})
        }
        schema if is_object(&schema) => schema,
        schema => json!({"properties": {"input": schema}, "required": ["input"]}),
    };
    input["type"] = "object".into();
    let mut tool =
        json!({"name": card.text("name"), "description": card.text("description"), "inputSchema": input});
    if let Some(schema) = Some(json!(contract.output)).filter(|schema| schema["type"] == "object") {
        tool["outputSchema"] = schema;
    }
    tool
}

pub(super) async fn call(call: &Call, params: &Value, capabilities: &Value) -> Result<Value, Failure> {
    let (tasks, principal) = (&call.service.tasks, &call.principal);
    if params["name"] != call.service.card.text("name") {
        return Err(rpc(200, -32602, format!("the only tool is `{}`", call.service.card.text("name"))));
    }
    let mut watch = match params["requestState"].as_str() {
        Some(id) => answer(call, id, &params["inputResponses"]).await?,
        None => match start(call, &params["arguments"]).await {
            // As a result, so that a calling model can mend its arguments.
            Err(Fault::Invalid(cause)) => return Ok(error(&cause)),
            other => other?,
        },
    };
    let takes_handles = capabilities["extensions"][TASKS].is_object();
    loop {
        let record = match tokio::time::timeout(LONGEST_CALL, tasks.settled(principal, &mut watch)).await {
            Ok(settled) => settled?,
            Err(_) => tasks.load(principal, &watch.id).await?,
        };
        let questions = questions(&record);
        match record.phase() {
            Phase::Asking if !questions.is_empty() && capabilities["elicitation"].is_object() => {
                return Ok(
                    json!({"resultType": "input_required", "inputRequests": questions, "requestState": watch.id}),
                );
            }
            Phase::Asking if !questions.is_empty() => {
                tasks.cancel(principal, &watch.id).await?;
                return Ok(error("The agent has a question, and this client takes none."));
            }
            Phase::Working | Phase::Asking if takes_handles => {
                let mut handle = task(&record, false);
                handle["resultType"] = "task".into();
                return Ok(handle);
            }
            // Not the refusal of a full server, after which a client would call again.
            Phase::Working | Phase::Asking if tasks.worker.is_draining() => {
                return Ok(error(&format!("The server is stopping. The work goes on as task {}.", watch.id)));
            }
            Phase::Working | Phase::Asking => {}
            _ => return Ok(result(&record)),
        }
    }
}

async fn start(call: &Call, arguments: &Value) -> Result<Watch, Fault> {
    let tasks = &call.service.tasks;
    let (goal, input) = match json!(tasks.definition.contract.input) {
        Value::Null => (
            arguments["goal"]
                .as_str()
                .filter(|goal| !goal.trim().is_empty())
                .ok_or_else(|| Fault::Invalid("`goal` is missing".to_owned()))?,
            None,
        ),
        schema if is_object(&schema) => {
            ("", Some(if arguments.is_null() { json!({}) } else { arguments.clone() }))
        }
        _ => ("", Some(arguments["input"].clone())),
    };
    let id = uuid::Uuid::new_v4().to_string();
    tasks
        .start(&call.principal, &id, goal.to_owned(), input, Filing::new(&id, ""))
        .await?
        .ok_or(Fault::Internal)
}

/// A response to what is no longer asked is passed over, so a repeat does nothing twice.
pub(super) async fn answer(call: &Call, id: &str, responses: &Value) -> Result<Watch, Fault> {
    let change = |record: &mut Record| {
        let mut has_changed = false;
        for item in callers_items(record) {
            let response = &responses[&item.id];
            let reply = match response["action"].as_str() {
                None => continue,
                Some("accept")
                    if item.kind == PendingKind::Approval && !response["content"]["approve"].is_boolean() =>
                {
                    return Err(Fault::Invalid(
                        "an approval's content needs `approve`, true or false".to_owned(),
                    ));
                }
                Some("accept")
                    if item.kind == PendingKind::Approval && response["content"]["approve"] != true =>
                {
                    Reply::Deny
                }
                Some("accept") if item.schema.is_some() && response["content"].is_object() => {
                    Reply::Answer(response["content"].clone())
                }
                Some("accept") => Reply::Approve,
                Some(_) => Reply::Deny,
            };
            record.agent.reply(&item.id, reply).map_err(|error| Fault::Invalid(error.to_string()))?;
            has_changed = true;
        }
        Ok(has_changed)
    };
    call.service.tasks.change(&call.principal, id, change).await
}

fn callers_items(record: &Record) -> Vec<Pending> {
    let is_open =
        |item: &Pending| record.phase() == Phase::Asking && is_callers(item, record.agent.definition());
    record.report().pending.into_iter().filter(is_open).collect()
}

fn questions(record: &Record) -> Map<String, Value> {
    let request = |item: Pending| {
        let approval = || json!({"type": "object", "properties": {"approve": {"type": "boolean"}}, "required": ["approve"]});
        let params = match item.url {
            Some(url) => json!({"mode": "url", "message": item.message, "url": url}),
            None => {
                json!({"mode": "form", "message": item.message, "requestedSchema": item.schema.unwrap_or_else(approval)})
            }
        };
        (item.id, json!({"method": "elicitation/create", "params": params}))
    };
    callers_items(record).into_iter().map(request).collect()
}

pub(super) fn task(record: &Record, with_payload: bool) -> Value {
    let time = |time| humantime::format_rfc3339_millis(time).to_string();
    let mut task = json!({"taskId": record.agent.id(), "status": "working", "createdAt": time(record.created), "lastUpdatedAt": time(record.updated),
        "ttlMs": null, "pollIntervalMs": POLL_INTERVAL_MS});
    let questions = questions(record);
    match record.phase() {
        Phase::Asking if questions.is_empty() => {
            task["statusMessage"] = "The agent's operator must decide on a call.".into()
        }
        Phase::Asking if with_payload => {
            (task["status"], task["inputRequests"]) = ("input_required".into(), questions.into())
        }
        Phase::Cancelled => task["status"] = "cancelled".into(),
        Phase::Done | Phase::Failed if with_payload => {
            (task["status"], task["result"]) = ("completed".into(), result(record));
            task["result"]["resultType"] = "complete".into();
        }
        _ => {}
    }
    task
}

fn result(record: &Record) -> Value {
    match (record.phase(), record.report().output) {
        (Phase::Done, Value::String(text)) => json!({"content": [{"type": "text", "text": text}]}),
        (Phase::Done, data) if data.is_object() => {
            json!({"content": [{"type": "text", "text": data.to_string()}], "structuredContent": data})
        }
        (Phase::Done, data) => json!({"content": [{"type": "text", "text": data.to_string()}]}),
        (Phase::Cancelled, _) => error("The run was cancelled."),
        _ => error(&failure(record)),
    }
}

fn error(text: &str) -> Value {
    json!({"content": [{"type": "text", "text": text}], "isError": true})
}
