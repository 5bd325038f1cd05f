//! The agent as an MCP server with one tool, over Streamable HTTP. It keeps no session.

mod tool;

use axum::Json;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::server::{Call, overloaded, refusal};
use crate::tasks::Fault;

const MODERN: &str = "2026-07-28";
/// Their clients get the tool too, without questions and task handles.
const OLDER: [&str; 3] = ["2025-11-25", "2025-06-18", "2025-03-26"];
const META: &str = "io.modelcontextprotocol/";
const TASKS: &str = "io.modelcontextprotocol/tasks";

enum Failure {
    Rpc { status: u16, code: i32, message: String, data: Value },
    Overloaded,
}

fn rpc(status: u16, code: i32, message: impl Into<String>) -> Failure {
    Failure::Rpc { status, code, message: message.into(), data: Value::Null }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Overloaded => Self::Overloaded,
            Fault::NotFound | Fault::Ended => {
                rpc(200, -32602, "there is no such task, or its state has expired")
            }
            Fault::Invalid(cause) => rpc(200, -32602, cause),
            Fault::Internal => rpc(200, -32603, "the agent has a fault; its operator's log has the cause"),
        }
    }
}

pub(crate) async fn answer(call: Call) -> Response {
    if call.head.method != Method::POST {
        return refusal(
            StatusCode::METHOD_NOT_ALLOWED,
            "this MCP server takes POST, and has no stream of its own",
        );
    }
    let request = serde_json::from_slice::<Value>(&call.body);
    let outcome = match &request {
        Err(error) => Err(rpc(400, -32700, error.to_string())),
        Ok(request) if request["jsonrpc"] != "2.0" || !request["method"].is_string() => {
            Err(rpc(400, -32600, "this is no JSON-RPC request"))
        }
        Ok(request) if request["id"].is_null() => return StatusCode::ACCEPTED.into_response(),
        Ok(request) => {
            dispatch(&call, request["method"].as_str().unwrap_or_default(), &request["params"]).await
        }
    };
    let id = request.as_ref().map_or(&Value::Null, |request| &request["id"]);
    match outcome {
        Ok(result) => Json(json!({"jsonrpc": "2.0", "id": id, "result": result})).into_response(),
        Err(Failure::Overloaded) => overloaded(&call.service.tasks),
        Err(Failure::Rpc { status, code, message, data }) => {
            let body = json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message, "data": data}});
            (StatusCode::from_u16(status).unwrap_or_default(), Json(body)).into_response()
        }
    }
}

async fn dispatch(call: &Call, method: &str, params: &Value) -> Result<Value, Failure> {
    let card = &call.service.card;
    let identity = json!({"name": card.text("name"), "version": card.text("version")});
    let meta = |key: &str| &params["_meta"][format!("{META}{key}")];
    let Some(version) = meta("protocolVersion").as_str() else {
        return match method {
            "initialize" => {
                let version = params["protocolVersion"]
                    .as_str()
                    .filter(|version| OLDER.contains(version))
                    .unwrap_or(OLDER[0]);
                Ok(json!({"protocolVersion": version, "capabilities": {"tools": {}}, "serverInfo": identity}))
            }
            _ if header(call, "mcp-protocol-version") == Some(MODERN) => {
                Err(rpc(400, -32602, "`_meta` lacks the protocol version"))
            }
            "ping" => Ok(json!({})),
            "tools/list" => Ok(json!({"tools": [tool::describe(call)]})),
            "tools/call" => tool::call(call, params, &Value::Null).await,
            _ => Err(rpc(200, -32601, "no such method")),
        };
    };
    let (capabilities, name) =
        (meta("clientCapabilities"), params["name"].as_str().or(params["taskId"].as_str()));
    let headers = [("mcp-protocol-version", Some(version)), ("mcp-method", Some(method)), ("mcp-name", name)];
    if let Some((name, _)) = headers.into_iter().find(|&(name, expected)| {
        header(call, name).is_some_and(|given| expected.is_some_and(|expected| given != expected))
    }) {
        return Err(rpc(400, -32020, format!("the header {name} differs from the body")));
    } else if version != MODERN {
        let data = json!({"supported": [MODERN], "requested": version});
        return Err(Failure::Rpc {
            status: 400,
            code: -32022,
            message: "that protocol version is not served".to_owned(),
            data,
        });
    } else if !capabilities.is_object() {
        return Err(rpc(400, -32602, "`_meta` lacks the client's capabilities"));
    }
    let id = params["taskId"].as_str().unwrap_or_default();
    let mut result = match method {
        "server/discover" => {
            json!({"supportedVersions": [MODERN], "capabilities": {"tools": {}, "extensions": {TASKS: {}}}, "ttlMs": 300_000, "cacheScope": "private"})
        }
        "tools/list" => json!({"tools": [tool::describe(call)], "ttlMs": 300_000, "cacheScope": "private"}),
        "tools/call" => tool::call(call, params, capabilities).await?,
        "tasks/get" => tool::task(&call.service.tasks.load(&call.principal, id).await?, true),
        "tasks/update" => tool::answer(call, id, &params["inputResponses"]).await.map(|_| json!({}))?,
        "tasks/cancel" => match call.service.tasks.cancel(&call.principal, id).await {
            Ok(_) | Err(Fault::Ended) => json!({}),
            Err(fault) => return Err(fault.into()),
        },
        _ => return Err(rpc(404, -32601, "no such method")),
    };
    if result["resultType"].is_null() {
        result["resultType"] = "complete".into();
    }
    result["_meta"] = json!({format!("{META}serverInfo"): identity});
    Ok(result)
}

fn header<'a>(call: &'a Call, name: &str) -> Option<&'a str> {
    call.head.headers.get(name)?.to_str().ok()
}
