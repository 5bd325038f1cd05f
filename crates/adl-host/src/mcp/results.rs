//! What a server's answers and failures mean to a run.

use rmcp::ServiceError;
use rmcp::model::{CallToolResponse, ErrorCode, ErrorData};
use rmcp::transport::streamable_http_client::StreamableHttpError;
use serde_json::{Value, json};

use super::connect::Refusal;
use crate::error::chain;
use crate::machine::{CallOutcome, Invocation, TaskState, ToolOutput};

pub(super) fn outcome(response: CallToolResponse) -> CallOutcome {
    match response {
        CallToolResponse::Complete(result) => CallOutcome::Done(output(&json!(result))),
        CallToolResponse::InputRequired(result) => CallOutcome::InputRequired {
            requests: json!(result.input_requests).as_object().cloned().unwrap_or_default(),
            request_state: result.request_state,
        },
        CallToolResponse::Task(handle) => {
            CallOutcome::Task { task_id: handle.task.task_id.clone(), state: task_state(&json!(handle)) }
        }
        _ => CallOutcome::Done(ToolOutput::error("the server answered with an unknown kind of result")),
    }
}

pub(super) fn refused(error: &ErrorData, invocation: &Invocation) -> CallOutcome {
    // The protocol has no code for it, and each SDK has its own words.
    let words = format!("{} {}", error.message, json!(error.data)).to_lowercase();
    if invocation.request_state.is_some()
        && error.code == ErrorCode::INVALID_PARAMS
        && (words.contains("state") || words.contains("expired"))
    {
        CallOutcome::StaleState
    } else {
        CallOutcome::Done(ToolOutput::error(format!("{} (MCP error {})", error.message, error.code.0)))
    }
}

pub(super) fn task_state(task: &Value) -> TaskState {
    let message = task["statusMessage"].as_str().map(str::to_owned);
    match task["status"].as_str() {
        Some("completed") => TaskState::Ended(output(&task["result"])),
        Some("failed") => {
            let cause = task["error"]["message"].as_str().or(message.as_deref()).unwrap_or("no reason given");
            TaskState::Ended(ToolOutput::error(format!("the task failed: {cause}")))
        }
        Some("cancelled") => TaskState::Ended(ToolOutput::error("the task was cancelled")),
        _ => TaskState::Working {
            poll_interval_ms: task["pollIntervalMs"].as_u64(),
            message,
            requests: task["inputRequests"].as_object().cloned().unwrap_or_default(),
        },
    }
}

fn output(result: &Value) -> ToolOutput {
    let block = |block: &Value| match (
        block["text"].as_str().or(block["resource"]["text"].as_str()),
        block["type"].as_str(),
    ) {
        (Some(text), _) => text.to_owned(),
        (None, Some("resource_link")) => format!("[link: {} {}]", block["name"], block["uri"]),
        (None, kind) => format!("[{} content, which can't be shown]", kind.unwrap_or("unknown")),
    };
    let mut blocks: Vec<String> = result["content"].as_array().into_iter().flatten().map(block).collect();
    let structured = result.get("structuredContent").filter(|data| !data.is_null()).cloned();
    // Servers should repeat it as text. The Python SDK wraps a plain value in `result`, and others wrap the
    // text itself, which would double a whole file.
    let is_wrapper = |(name, value): (&String, &Value)| {
        name == "result" && !blocks.is_empty() || blocks.iter().any(|text| value == text)
    };
    let is_repeated = |data: &Value| {
        blocks.iter().any(|text| serde_json::from_str::<Value>(text).is_ok_and(|parsed| parsed == *data))
            || data.as_object().is_some_and(|members| members.len() == 1 && members.iter().all(is_wrapper))
    };
    blocks.extend(structured.as_ref().filter(|data| !is_repeated(data)).map(Value::to_string));
    ToolOutput { text: blocks.join("\n"), structured, is_error: result["isError"] == true }
}

/// `Some` only where the request is known not to have been served.
pub(super) fn unsent(error: &ServiceError) -> Option<Refusal> {
    let ServiceError::TransportSend(error) = error else { return None };
    unsent_by(&*error.error)
}

pub(super) fn unsent_by(error: &(dyn std::error::Error + 'static)) -> Option<Refusal> {
    const UNAUTHORIZED: &str = "it refuses the credentials; check the server's `headers`";
    let by_client = |error: &reqwest::Error| match error.status().map(|status| status.as_u16()) {
        Some(401 | 403) => Some(Refusal::lasting(UNAUTHORIZED)),
        _ => error.is_connect().then(|| Refusal::passing(chain(error))),
    };
    match error.downcast_ref::<StreamableHttpError<reqwest::Error>>() {
        None => by_client(error.downcast_ref()?),
        Some(StreamableHttpError::Client(error)) => by_client(error),
        Some(StreamableHttpError::AuthRequired(_) | StreamableHttpError::InsufficientScope(_)) => {
            Some(Refusal::lasting(UNAUTHORIZED))
        }
        Some(StreamableHttpError::UnexpectedServerResponse(text))
            if text.starts_with("HTTP 401") || text.starts_with("HTTP 403") =>
        {
            Some(Refusal::lasting(UNAUTHORIZED))
        }
        Some(StreamableHttpError::HttpStatus(error)) if matches!(error.status, 429 | 503) => {
            Some(Refusal::passing(error))
        }
        Some(_) => None,
    }
}
