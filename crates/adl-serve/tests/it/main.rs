//! The server as an embedder starts it. `e2e/` has the checks with official clients and PostgreSQL.

mod access;
mod tasks;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use adl_host::{Definition, Host, Store};
use adl_serve::{ServeOptions, Server};
use serde_json::{Value, json};

/// An agent whose model calls `echo` once if it has that tool, and then says `done`.
struct Served {
    url: String,
    model_calls: Arc<AtomicUsize>,
}

async fn serve(spec: &str, store: Store, options: ServeOptions) -> Result<Served, adl_serve::Error> {
    let text = format!(
        "apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata: {{name: tides, description: Reports tide times for any harbour, version: 1.0.0}}
spec:
  capabilities: {{streaming: true, pushNotifications: false}}
  language: {{go: {{module: example.com/tides, version: '1.26.4'}}}}
  {}",
        spec.replace('\n', "\n  ")
    );
    let manifest = adl_validate::validate(text).into_result().unwrap();
    let model_calls = Arc::new(AtomicUsize::new(0));
    let counter = model_calls.clone();
    let host = Host::new(store).function("echo", |_| async { Ok(json!("echoed")) }).model(move |request| {
        counter.fetch_add(1, Ordering::Relaxed);
        let has_called =
            request["messages"].as_array().unwrap().iter().any(|message| message["role"] == "tool");
        let message = if has_called || request["tools"][0].is_null() {
            json!({"content": "done"})
        } else {
            json!({"tool_calls": [{"id": "a", "function": {"name": "echo", "arguments": "{}"}}]})
        };
        async move { Ok(json!({"choices": [{"message": message}], "usage": {"total_tokens": 1}})) }
    });
    let server =
        Server::bind(&manifest, Definition::from_manifest(&manifest, &[]).unwrap(), host, options).await?;
    let url = format!("http://{}", server.address());
    tokio::spawn(server.run(std::future::pending()));
    Ok(Served { url, model_calls })
}

impl Served {
    async fn post(&self, headers: &[(&str, &str)], method: &str, params: Value) -> (u16, Value) {
        let body = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        let request =
            adl_host::http_client().unwrap().post(format!("{}/a2a", self.url)).header("A2A-Version", "1.0");
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response = request.body(body.to_string()).send().await.unwrap();
        (response.status().as_u16(), serde_json::from_slice(&response.bytes().await.unwrap()).unwrap())
    }

    async fn call(&self, method: &str, params: Value) -> Value {
        self.post(&[], method, params).await.1
    }
}

fn message(id: &str, text: &str, task: Option<&Value>) -> Value {
    json!({"message": {"messageId": id, "role": "ROLE_USER", "parts": [{"text": text}], "taskId": task}})
}

fn state(answer: &Value) -> &str {
    answer["result"]["task"]["status"]["state"].as_str().unwrap_or_else(|| panic!("{answer}"))
}
