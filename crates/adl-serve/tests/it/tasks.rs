//! A task's life.

use std::sync::atomic::Ordering;

use adl_host::Store;
use adl_serve::ServeOptions;
use serde_json::json;

use crate::{Served, message, serve, state};

const PLAIN: &str = "server: {port: 8080}";
const ASKING: &str = "server: {port: 8080}
tools: [{id: echo, name: echo, description: Says it again, tags: [a], schema: {type: object, properties: {}}}]";

async fn served(spec: &str) -> Served {
    serve(spec, Store::in_memory().unwrap(), ServeOptions::default()).await.unwrap()
}

#[tokio::test]
async fn a_repeated_message_starts_nothing_twice() {
    let agent = served(PLAIN).await;
    let send = || agent.call("SendMessage", message("1", "Go", None));
    let (first, second) = tokio::join!(send(), send());
    assert_eq!([state(&first), state(&second)], ["TASK_STATE_COMPLETED"; 2]);
    assert_eq!(first["result"]["task"]["id"], second["result"]["task"]["id"]);
    assert_eq!(first["result"]["task"]["artifacts"][0]["parts"], json!([{"text": "done"}]));
    assert_eq!(agent.call("SendMessage", message("1", "Other", None)).await["error"]["code"], -32602);
    assert_eq!(agent.model_calls.load(Ordering::Relaxed), 1);
}

#[tokio::test]
async fn enums_by_number_and_times_with_an_offset_are_read() {
    let agent = served(PLAIN).await;
    let mut params = message("1", "Go", None);
    params["message"]["role"] = 1.into();
    assert_eq!(state(&agent.call("SendMessage", params).await), "TASK_STATE_COMPLETED");
    let hour_ahead = std::time::SystemTime::now() + std::time::Duration::from_secs(3600);
    let at = |offset| humantime::format_rfc3339(hour_ahead).to_string().replace('Z', offset);
    for (filter, total) in [
        (json!({"status": 3}), 1),
        (json!({"status": "4"}), 0),
        (json!({"statusTimestampAfter": at("+02:00")}), 1),
        (json!({"statusTimestampAfter": at("Z")}), 0),
        (json!({"statusTimestampAfter": "1901-01-01T00:00:00Z"}), 1),
    ] {
        assert_eq!(agent.call("ListTasks", filter.clone()).await["result"]["totalSize"], total, "{filter}");
    }
    assert_eq!(agent.call("ListTasks", json!({"status": 9})).await["error"]["code"], -32602);
}

#[tokio::test]
async fn a_caller_approves_only_where_the_policy_says_so() {
    for (policy, after) in [
        ("", "TASK_STATE_INPUT_REQUIRED"),
        ("\nx-host: {policy: {approver: caller}}", "TASK_STATE_COMPLETED"),
    ] {
        let (spec, store) = (format!("{ASKING}{policy}"), Store::in_memory().unwrap());
        let one = serve(&spec, store.clone(), ServeOptions::default()).await.unwrap();
        let other = serve(&spec, store, ServeOptions::default()).await.unwrap();
        let asked = one.call("SendMessage", message("1", "Go", None)).await;
        assert_eq!(state(&asked), "TASK_STATE_INPUT_REQUIRED");
        let id = &asked["result"]["task"]["id"];
        let reply = json!({"message": {"message_id": "2", "task_id": id, "role": "ROLE_USER", "parts": [{"text": "yes"}]}});
        assert_eq!(state(&other.call("SendMessage", reply).await), after);
    }
}

#[tokio::test]
async fn errors_have_the_specs_codes() {
    let agent = served(ASKING).await;
    let id = agent.call("SendMessage", message("1", "Go", None)).await["result"]["task"]["id"].clone();
    assert_eq!(
        agent.call("CancelTask", json!({"id": id})).await["result"]["status"]["state"],
        "TASK_STATE_CANCELED"
    );
    for (method, params, code) in [
        ("GetTask", json!({"id": "none"}), -32001),
        ("CancelTask", json!({"id": id}), -32002),
        ("GetTaskPushNotificationConfig", json!({}), -32003),
        ("SendMessage", message("2", "More", Some(&id)), -32004),
        ("SubscribeToTask", json!({"id": id}), -32004),
        ("message/send", json!({}), -32601),
        ("ListTasks", json!({"pageSize": 0}), -32602),
        ("GetTask", json!([1]), -32602),
        ("SendMessage", json!({"message": 1}), -32602),
    ] {
        assert_eq!(agent.call(method, params).await["error"]["code"], code, "{method}");
    }
}
