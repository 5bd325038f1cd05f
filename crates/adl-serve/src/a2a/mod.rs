//! A2A 1.0. Its two bindings differ only in how a method, its parameters and its result travel.

mod card;
mod jsonrpc;
mod message;
mod methods;
mod rest;
mod task;

use std::convert::Infallible;

use a2a::A2AError;
use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Response, Sse};
use futures::StreamExt;
use futures::stream::BoxStream;
use serde_json::Value;

pub(crate) use self::card::Card;
use crate::server::Call;
use crate::tasks::Fault;

enum Answer {
    One(Value),
    Stream(BoxStream<'static, Result<Value, A2AError>>),
}

enum Failure {
    A2a(A2AError),
    /// HTTP's own status says this better than any code of A2A.
    Overloaded,
}

impl From<A2AError> for Failure {
    fn from(error: A2AError) -> Self {
        Self::A2a(error)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::A2a(match fault {
            Fault::Overloaded => return Self::Overloaded,
            Fault::NotFound => A2AError::new(a2a::error_code::TASK_NOT_FOUND, "task not found"),
            Fault::Invalid(cause) => A2AError::invalid_params(cause),
            Fault::Ended => A2AError::unsupported_operation("the task has ended"),
            Fault::Internal => A2AError::internal("the agent has a fault; its operator's log has the cause"),
        })
    }
}

pub(crate) async fn answer(call: Call) -> Response {
    if call.head.uri.path().trim_end_matches('/') == "/a2a" {
        jsonrpc::answer(call).await
    } else {
        rest::answer(call).await
    }
}

fn query(call: &Call) -> url::form_urlencoded::Parse<'_> {
    url::form_urlencoded::parse(call.head.uri.query().unwrap_or_default().as_bytes())
}

fn check_version(call: &Call) -> Result<(), A2AError> {
    let in_header =
        call.head.headers.get("a2a-version").and_then(|value| value.to_str().ok()).map(str::to_owned);
    let stated = in_header.or_else(|| {
        query(call).find(|(key, _)| key.eq_ignore_ascii_case("a2a-version")).map(|(_, value)| value.into())
    });
    match stated.as_deref().map(str::trim).filter(|version| !version.is_empty()).unwrap_or("0.3") {
        version if version == "1.0" || version.starts_with("1.0.") => Ok(()),
        version => {
            let message = format!(
                "A2A {} is not served; send the header `A2A-Version: 1.0`",
                adl_diagnostics::wording::excerpt(version)
            );
            Err(A2AError::new(a2a::error_code::VERSION_NOT_SUPPORTED, message))
        }
    }
}

fn events(
    stream: BoxStream<'static, Result<Value, A2AError>>,
    wrap: impl Fn(Result<Value, A2AError>) -> Value + Send + 'static,
) -> Response {
    let events = stream.map(move |item| Ok::<_, Infallible>(Event::default().data(wrap(item).to_string())));
    Sse::new(events).keep_alive(KeepAlive::default()).into_response()
}
