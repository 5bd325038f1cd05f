//! The host as an embedder sees it. `e2e/` has the checks against real MCP servers.

mod backends;
mod budget;
mod provider;
mod store;
mod tools;

use std::sync::{Arc, Mutex};

use adl_host::{Agent, Credentials, Definition, Host, Store};
use serde_json::{Value, json};

const ECHO: &str = "tools: [{id: echo, name: echo, description: Says it again, tags: [a], schema: {type: object, properties: {text: {type: string}}}}]";

fn definition(spec: &str) -> Definition {
    let text = format!(
        "apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata: {{name: tides, description: Reports tide times for any harbour, version: 1.0.0}}
spec:
  capabilities: {{streaming: true, pushNotifications: false}}
  server: {{port: 8080}}
  language: {{go: {{module: example.com/tides, version: '1.26.4'}}}}
  {}",
        spec.replace('\n', "\n  ")
    );
    Definition::from_manifest(&adl_validate::validate(text).into_result().unwrap(), &[]).unwrap()
}

fn agent(spec: &str) -> Agent {
    Agent::new(definition(spec), "Go", None, Credentials::default()).unwrap()
}

fn call(name: &str, arguments: impl ToString) -> Value {
    json!({"tool_calls": [{"id": "a", "function": {"name": name, "arguments": arguments.to_string()}}]})
}

fn say(text: &str) -> Value {
    json!({"content": text})
}

/// A model that gives these messages in turn, and the last one from then on. Each costs 100 tokens.
#[derive(Clone)]
struct Script(Arc<Mutex<Vec<Value>>>, Arc<Vec<Value>>);

impl Script {
    fn new(messages: impl Into<Vec<Value>>) -> Self {
        Self(Arc::default(), Arc::new(messages.into()))
    }

    fn host_on(&self, store: Store) -> Host {
        let script = self.clone();
        Host::new(store).function("echo", |call| async move { Ok(call.arguments["text"].clone()) }).model(
            move |request| {
                let mut requests = script.0.lock().unwrap();
                let message = script.1[requests.len().min(script.1.len() - 1)].clone();
                requests.push(request);
                async move { Ok(json!({"choices": [{"message": message}], "usage": {"total_tokens": 100}})) }
            },
        )
    }

    fn host(&self) -> Host {
        self.host_on(Store::in_memory().unwrap())
    }

    fn requests(&self) -> Vec<Value> {
        self.0.lock().unwrap().clone()
    }

    /// The last message of each request but the first.
    fn results(&self) -> Vec<String> {
        let last = |request: &Value| {
            request["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap().to_owned()
        };
        self.requests()[1..].iter().map(last).collect()
    }
}

#[track_caller]
fn assert_each_holds(texts: &[String], parts: &[&str]) {
    assert_eq!(texts.len(), parts.len(), "{texts:#?}");
    for (text, part) in texts.iter().zip(parts) {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}
