//! The HTTP+JSON binding.

use a2a::{A2AError, error_code};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{Answer, Failure, check_version, events, methods, query};
use crate::server::{Call, overloaded, refusal};

pub(super) async fn answer(call: Call) -> Response {
    let path = call.head.uri.path().trim_start_matches("/a2a/").replace("%3A", ":").replace("%3a", ":");
    let (resource, verb) = path.rsplit_once(':').unwrap_or((&path, ""));
    let (method, id) = match (call.head.method.as_str(), &resource.split('/').collect::<Vec<_>>()[..], verb) {
        ("POST", ["message"], "send") => ("SendMessage", None),
        ("POST", ["message"], "stream") => ("SendStreamingMessage", None),
        ("GET", ["tasks"], "") => ("ListTasks", None),
        ("GET", ["tasks", id], "") => ("GetTask", Some(*id)),
        ("POST", ["tasks", id], "cancel") => ("CancelTask", Some(*id)),
        ("GET" | "POST", ["tasks", id], "subscribe") => ("SubscribeToTask", Some(*id)),
        (_, ["tasks", _, "pushNotificationConfigs", ..], _) => ("GetTaskPushNotificationConfig", None),
        ("GET", ["extendedAgentCard"], "") => ("GetExtendedAgentCard", None),
        _ => return refusal(StatusCode::NOT_FOUND, "A2A has no such route"),
    };
    let outcome = async {
        check_version(&call)?;
        let mut params: serde_json::Map<String, Value> = if call.body.is_empty() {
            query(&call).map(|(key, value)| (key.into(), value.into())).collect()
        } else {
            serde_json::from_slice(&call.body)
                .map_err(|error| A2AError::invalid_params(format!("the body is no JSON object: {error}")))?
        };
        params.extend(id.map(|id| ("id".to_owned(), id.into())));
        methods::call(&call, method, params.into()).await
    };
    let (status, body) = match outcome.await {
        Ok(Answer::One(result)) => (200, result),
        Ok(Answer::Stream(stream)) => {
            return events(stream, |item| item.unwrap_or_else(|error| describe(&error).1));
        }
        Err(Failure::A2a(error)) => describe(&error),
        Err(Failure::Overloaded) => return overloaded(&call.service.tasks),
    };
    (
        StatusCode::from_u16(status).unwrap_or_default(),
        [(header::CONTENT_TYPE, "application/a2a+json")],
        body.to_string(),
    )
        .into_response()
}

fn describe(error: &A2AError) -> (u16, Value) {
    let (code, status) = match error.code {
        error_code::TASK_NOT_FOUND => (404, "NOT_FOUND"),
        error_code::INTERNAL_ERROR => (500, "INTERNAL"),
        error_code::INVALID_PARAMS | error_code::CONTENT_TYPE_NOT_SUPPORTED => (400, "INVALID_ARGUMENT"),
        _ => (400, "FAILED_PRECONDITION"),
    };
    (
        code,
        json!({"error": {"code": code, "status": status, "message": error.message, "details": error.to_jsonrpc_error().data}}),
    )
}
