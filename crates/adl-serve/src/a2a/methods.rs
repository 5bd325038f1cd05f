//! The methods.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use a2a::{A2AError, error_code};
use adl_host::{Phase, Record};
use chrono::DateTime;
use futures::{StreamExt, stream};
use serde_json::{Value, json};

use super::task::{STATES, artifact, context_of, status, task};
use super::{Answer, Failure, message};
use crate::server::{Call, Service};
use crate::tasks::{Fault, Principal, Tasks, Watch};

/// Parameters, which a query gives as text, and protobuf's JSON in two spellings.
struct Params<'a>(&'a Value);

impl<'a> Params<'a> {
    fn get(&self, name: &str) -> &'a Value {
        let snake = || {
            name.chars()
                .flat_map(|c| {
                    c.is_ascii_uppercase().then_some('_').into_iter().chain([c.to_ascii_lowercase()])
                })
                .collect::<String>()
        };
        self.0.get(name).unwrap_or_else(|| &self.0[snake()])
    }

    fn typed<T>(
        &self,
        name: &str,
        kind: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, A2AError> {
        let value = Some(self.get(name)).filter(|value| !value.is_null() && *value != "");
        value
            .map(|value| {
                read(value).ok_or_else(|| A2AError::invalid_params(format!("`{name}` must be {kind}")))
            })
            .transpose()
    }

    fn text(&self, name: &str) -> Result<Option<&'a str>, A2AError> {
        self.typed(name, "text", Value::as_str)
    }

    fn count(&self, name: &str) -> Result<Option<u64>, A2AError> {
        self.typed(name, "a whole number, not below 0", whole_number)
    }

    fn flag(&self, name: &str) -> Result<bool, A2AError> {
        Ok(self.typed(name, "true or false", |value| {
            value.as_bool().or_else(|| value.as_str()?.to_lowercase().parse().ok())
        })? == Some(true))
    }

    fn id(&self) -> Result<&'a str, A2AError> {
        self.text("id")?.ok_or_else(|| A2AError::invalid_params("`id` is missing"))
    }
}

fn whole_number(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

pub(super) async fn call(call: &Call, method: &str, params: Value) -> Result<Answer, Failure> {
    let (tasks, principal, params) = (&call.service.tasks, &call.principal, Params(&params));
    if matches!(method, "SendStreamingMessage" | "SubscribeToTask") && !call.service.card.offers_streams() {
        return Err(A2AError::unsupported_operation("this agent does not stream").into());
    }
    Ok(Answer::One(match method {
        "SendMessage" | "SendStreamingMessage" => {
            let configuration = Params(params.get("configuration"));
            if !configuration.get("taskPushNotificationConfig").is_null() {
                return Err(A2AError::push_notification_not_supported().into());
            }
            let (length, returns_at_once) =
                (configuration.count("historyLength")?, configuration.flag("returnImmediately")?);
            let mut watch = message::receive(tasks, principal, params.get("message")).await?;
            if method == "SendStreamingMessage" {
                return Ok(updates(call, tasks.load(principal, &watch.id).await?, watch, length, false));
            }
            let record = if returns_at_once {
                tasks.load(principal, &watch.id).await?
            } else {
                tasks.settled(principal, &mut watch).await?
            };
            json!({"task": task(&record, length, true)})
        }
        "GetTask" => task(&tasks.load(principal, params.id()?).await?, params.count("historyLength")?, true),
        "ListTasks" => list(tasks, principal, &params).await?,
        "CancelTask" => match tasks.cancel(principal, params.id()?).await {
            Err(Fault::Ended) => {
                return Err(A2AError::new(error_code::TASK_NOT_CANCELABLE, "the task has ended").into());
            }
            other => task(&other?, None, true),
        },
        "SubscribeToTask" => {
            let record = tasks.load(principal, params.id()?).await?;
            if !matches!(record.phase(), Phase::Working | Phase::Asking) {
                return Err(Fault::Ended.into());
            }
            return Ok(updates(call, record, Watch::new(params.id()?), None, true));
        }
        "CreateTaskPushNotificationConfig"
        | "GetTaskPushNotificationConfig"
        | "ListTaskPushNotificationConfigs"
        | "DeleteTaskPushNotificationConfig" => {
            return Err(A2AError::push_notification_not_supported().into());
        }
        "GetExtendedAgentCard" => {
            return Err(A2AError::unsupported_operation("this agent has no extended card").into());
        }
        _ => return Err(A2AError::method_not_found(&adl_diagnostics::wording::excerpt(method)).into()),
    }))
}

async fn list(tasks: &Tasks, principal: &Principal, params: &Params<'_>) -> Result<Value, Failure> {
    let mut query = tasks.query(principal);
    query.limit = params.count("pageSize")?.unwrap_or(50);
    if !(1..=100).contains(&query.limit) {
        return Err(A2AError::invalid_params("`pageSize` must be from 1 to 100").into());
    }
    query.label = params.text("contextId")?.map(str::to_owned);
    query.updated_since =
        params.typed("statusTimestampAfter", "a time such as 2026-01-31T12:00:00Z", |value| {
            let text = value.as_str()?;
            let with_offset = DateTime::parse_from_rfc3339(text).map(SystemTime::from);
            with_offset.or_else(|_| humantime::parse_rfc3339_weak(text)).ok()
        })?;
    query.after = params.typed("pageToken", "one that this agent gave", |value| {
        let (time, id) = value.as_str()?.split_once('.')?;
        Some((SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(time.parse().ok()?))?, id.to_owned()))
    })?;
    let (length, with_artifacts) = (params.count("historyLength")?, params.flag("includeArtifacts")?);
    let state = params.typed("status", "a state such as TASK_STATE_WORKING", state_name)?;
    match state.map(|state| (state, STATES.iter().find(|(_, each)| *each == state))) {
        None | Some(("TASK_STATE_UNSPECIFIED", _)) => {}
        Some((_, Some((phase, _)))) => query.phase = Some(*phase),
        Some((_, None)) => {
            return Ok(json!({"tasks": [], "nextPageToken": "", "pageSize": query.limit, "totalSize": 0}));
        }
    }
    let page = tasks.store().search(&query).await.map_err(|error| tasks.fault(&error))?;
    let token = page.next.map(|(time, id)| {
        format!("{}.{id}", time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis())
    });
    let listed: Vec<Value> = page.records.iter().map(|record| task(record, length, with_artifacts)).collect();
    Ok(
        json!({"tasks": listed, "nextPageToken": token.unwrap_or_default(), "pageSize": query.limit, "totalSize": page.total}),
    )
}

/// Protobuf's JSON gives an enum's value by name or by number.
fn state_name(value: &Value) -> Option<&'static str> {
    const BY_NUMBER: [&str; 9] = [
        "TASK_STATE_UNSPECIFIED",
        "TASK_STATE_SUBMITTED",
        "TASK_STATE_WORKING",
        "TASK_STATE_COMPLETED",
        "TASK_STATE_FAILED",
        "TASK_STATE_CANCELED",
        "TASK_STATE_INPUT_REQUIRED",
        "TASK_STATE_REJECTED",
        "TASK_STATE_AUTH_REQUIRED",
    ];
    match whole_number(value) {
        Some(number) => BY_NUMBER.get(usize::try_from(number).ok()?).copied(),
        None => BY_NUMBER.into_iter().find(|name| value == name),
    }
}

struct Follower {
    service: Arc<Service>,
    principal: Principal,
    watch: Watch,
    /// The last status that was sent, without its time.
    told: Value,
}

/// The task, then each change until it ends or asks. A subscription waits out the question that it began with.
fn updates(
    call: &Call,
    record: Record,
    watch: Watch,
    history_length: Option<u64>,
    is_subscription: bool,
) -> Answer {
    let timeless = |mut status: Value| json!([status["state"].take(), status["message"].take()]);
    let mut first = task(&record, history_length, false);
    // A task that was quicker than its first event still gets its updates.
    if !is_subscription {
        first["status"] = json!({"state": "TASK_STATE_WORKING", "timestamp": first["status"]["timestamp"]});
    }
    let follower = Follower {
        service: call.service.clone(),
        principal: call.principal.clone(),
        watch,
        told: timeless(first["status"].clone()),
    };
    let rest = stream::unfold(Some(follower), move |follower| async move {
        let mut follower = follower?;
        let tasks = &follower.service.tasks;
        let record = match tasks.look(&follower.principal, &mut follower.watch).await {
            Ok(record) => record,
            Err(_) => return Some((vec![Err(A2AError::internal("the task can't be read"))], None)),
        };
        let (now, id, context) = (status(&record), record.agent.id(), context_of(&record));
        let is_news = std::mem::replace(&mut follower.told, timeless(now.clone())) != follower.told;
        let mut events = Vec::new();
        events.extend(artifact(&record).map(|artifact| Ok(json!({"artifactUpdate": {"taskId": id, "contextId": context, "artifact": artifact, "lastChunk": true}}))));
        events.extend(
            is_news.then(|| Ok(json!({"statusUpdate": {"taskId": id, "contextId": context, "status": now}}))),
        );
        let goes_on = (!is_news || record.phase() == Phase::Working) && !tasks.worker.is_draining();
        Some((events, goes_on.then_some(follower)))
    });
    Answer::Stream(stream::iter([Ok(json!({"task": first}))]).chain(rest.flat_map(stream::iter)).boxed())
}
