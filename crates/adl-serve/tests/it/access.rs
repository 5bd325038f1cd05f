//! Who may call.

use std::sync::Arc;

use adl_host::Store;
use adl_serve::{Callers, ServeOptions};
use serde_json::json;

use crate::{message, serve, state};

const KEYED: &str =
    "server: {port: 8080}\ncard: {securitySchemes: {apiKey: {type: apiKey, in: header, name: X-Key}}}";

fn options() -> ServeOptions {
    let mut options = ServeOptions::default();
    options.variables = Arc::new(|_| None);
    options
}

#[tokio::test]
async fn another_callers_task_looks_like_none() {
    let folder = tempfile::tempdir().unwrap();
    let entry = |name: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, format!("{name}-key\n")).unwrap();
        json!({"secrets": {"apiKey": format!("file:{}", path.display())}})
    };
    let mut options = options();
    options.callers = Callers::parse(
        json!({"version": 1, "callers": {"ann": entry("ann"), "bob": entry("bob")}}).to_string(),
    )
    .unwrap();
    let agent = serve(KEYED, Store::in_memory().unwrap(), options).await.unwrap();
    let (ann, bob) = ([("X-Key", "ann-key")], [("X-Key", "bob-key")]);

    assert_eq!(agent.post(&[], "ListTasks", json!({})).await.0, 401);
    assert_eq!(agent.post(&[("X-Key", "wrong")], "ListTasks", json!({})).await.0, 401);
    let (_, sent) = agent.post(&ann, "SendMessage", message("1", "Go", None)).await;
    assert_eq!(state(&sent), "TASK_STATE_COMPLETED");
    for method in ["GetTask", "CancelTask", "SubscribeToTask"] {
        let theirs = agent.post(&bob, method, json!({"id": sent["result"]["task"]["id"]})).await;
        let none = agent.post(&bob, method, json!({"id": "none"})).await;
        let told = |(status, answer): &(u16, serde_json::Value)| {
            json!([status, answer["error"]["code"], answer["error"]["message"]])
        };
        assert_eq!([told(&theirs), told(&none)], [(); 2].map(|()| json!([200, -32001, "task not found"])));
    }
    assert_eq!(agent.post(&bob, "ListTasks", json!({})).await.1["result"]["totalSize"], 0);
    assert_eq!(agent.post(&ann, "ListTasks", json!({})).await.1["result"]["totalSize"], 1);
}

#[tokio::test]
async fn it_does_not_start_unprotected() {
    for (spec, address, complaint) in [
        ("server: {port: 8080}", "0.0.0.0:0", "--allow-unauthenticated"),
        (KEYED, "127.0.0.1:0", "A2A_AUTH_API_KEY"),
        ("server: {port: 8080, auth: {enabled: true}}", "127.0.0.1:0", "A2A_AUTH_TOKEN"),
        (
            "server: {port: 8080}\ncard: {securitySchemes: {tls: {type: mutualTLS}}}",
            "127.0.0.1:0",
            "can't be enforced",
        ),
    ] {
        let mut options = options();
        options.address = address.parse().unwrap();
        let error = serve(spec, Store::in_memory().unwrap(), options).await.err().unwrap();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}

#[tokio::test]
async fn foreign_names_and_large_bodies_are_refused() {
    let mut options = options();
    options.max_body_bytes = 500;
    options.allowed_hosts = vec!["Inside.test:8080".to_owned()];
    let agent = serve("server: {port: 8080}", Store::in_memory().unwrap(), options).await.unwrap();
    for header in [("Host", "other.example"), ("Origin", "https://other.example"), ("Origin", "null")] {
        assert_eq!(agent.post(&[header], "ListTasks", json!({})).await.0, 403, "{header:?}");
    }
    assert_eq!(agent.post(&[], "SendMessage", message("1", &"a".repeat(500), None)).await.0, 413);
    assert_eq!(agent.post(&[("Host", "inside.test:8080")], "ListTasks", json!({})).await.0, 200);
}

#[test]
fn a_value_in_place_of_a_reference_gets_advice_and_is_not_quoted() {
    let error = Callers::parse("version: 1\ncallers: {a: {secrets: {apiKey: hunter2hunter2}}}")
        .unwrap_err()
        .to_string();
    assert!(
        !error.contains("hunter2") && adl_diagnostics::secrets::mask(&error).contains("`env:NAME`"),
        "{error}"
    );
}

#[tokio::test]
async fn a_key_in_a_cookie_may_be_quoted() {
    let mut options = options();
    options.variables = Arc::new(|name| (name == "A2A_AUTH_API_KEY").then(|| "a+b==".to_owned()));
    let spec = KEYED.replace("in: header", "in: cookie");
    let agent = serve(&spec, Store::in_memory().unwrap(), options).await.unwrap();
    for (cookie, status) in [("X-Key=a+b==", 200), (r#"other=1; X-Key="a+b==""#, 200), ("X-Key=a", 401)] {
        assert_eq!(agent.post(&[("Cookie", cookie)], "ListTasks", json!({})).await.0, status, "{cookie}");
    }
}
