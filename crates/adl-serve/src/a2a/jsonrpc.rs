//! The JSON-RPC binding.

use a2a::A2AError;
use axum::Json;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{Answer, Failure, check_version, events, methods};
use crate::server::{Call, overloaded, refusal};

pub(super) async fn answer(call: Call) -> Response {
    if call.head.method != Method::POST {
        return refusal(StatusCode::METHOD_NOT_ALLOWED, "JSON-RPC takes POST");
    }
    let mut request: Value = match serde_json::from_slice(&call.body) {
        Ok(request) => request,
        Err(error) => {
            return Json(envelope(&Value::Null, Err(A2AError::parse_error(error.to_string()))))
                .into_response();
        }
    };
    let id = Some(request["id"].clone()).filter(|id| id.is_string() || id.is_number()).unwrap_or_default();
    let outcome = async {
        let method = request["method"]
            .as_str()
            .filter(|_| request["jsonrpc"] == "2.0" && id == request["id"])
            .map(str::to_owned);
        let method = method.ok_or_else(|| {
            A2AError::invalid_request(
                r#"a request is one object with `"jsonrpc": "2.0"`, an id and a method"#,
            )
        })?;
        check_version(&call)?;
        let params = request["params"].take();
        methods::call(&call, &method, if params.is_null() { json!({}) } else { params }).await
    };
    match outcome.await {
        Ok(Answer::One(result)) => Json(envelope(&id, Ok(result))).into_response(),
        Ok(Answer::Stream(stream)) => events(stream, move |item| envelope(&id, item)),
        Err(Failure::A2a(error)) => Json(envelope(&id, Err(error))).into_response(),
        Err(Failure::Overloaded) => overloaded(&call.service.tasks),
    }
}

fn envelope(id: &Value, outcome: Result<Value, A2AError>) -> Value {
    let mut envelope = json!({"jsonrpc": "2.0", "id": id});
    match outcome {
        Ok(result) => envelope["result"] = result,
        Err(error) => envelope["error"] = json!(error.to_jsonrpc_error()),
    }
    envelope
}
