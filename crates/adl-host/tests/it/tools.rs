//! The agent's own tools, skills and the policy.

use adl_host::{Agent, Credentials, ErrorKind, Reference, Reply, Skill, Status};
use serde_json::json;

use crate::{ECHO, Script, agent, assert_each_holds, call, definition, say};

const ALLOW: &str = "x-host: {policy: {default: allow}}";

#[tokio::test]
async fn mistakes_go_back_to_the_model_and_a_huge_result_is_cut() {
    let huge = call("echo", json!({"text": "é".repeat(40_000)}));
    let script = Script::new([
        call("echo", "{\"text\":"),
        call("echo", json!({"text": 1})),
        call("shout", "{}"),
        huge,
        say("done"),
    ]);
    let report = script.host().start(agent(&format!("{ECHO}\n{ALLOW}"))).await.unwrap();
    assert_eq!(report.status, Status::Completed);
    assert_each_holds(
        &script.results(),
        &["must be a JSON object", "at /text", "unknown tool `shout`", "first 50000 of 80000 bytes]"],
    );
}

#[tokio::test]
async fn deny_beats_ask_which_beats_allow() {
    let script = Script::new([call("echo", "{}"), say("done")]);
    script
        .host()
        .start(agent(&format!(
            "{ECHO}\nx-host: {{policy: {{allow: ['*'], ask: ['*'], deny: [local/echo]}}}}"
        )))
        .await
        .unwrap();
    assert!(script.requests()[0]["tools"].is_null());
    assert_each_holds(&script.results(), &["unknown tool"]);

    let script = Script::new([call("echo", "{}"), say("done")]);
    let host = script.host();
    let report = host
        .start(agent(&format!("{ECHO}\nx-host: {{policy: {{allow: ['*'], ask: ['*']}}}}")))
        .await
        .unwrap();
    let mut record = host.store().load(&report.id).await.unwrap();
    assert!(
        record
            .agent
            .reply("approval-2", Reply::Approve)
            .unwrap_err()
            .to_string()
            .contains("try `approval-1`")
    );
    record.agent.reply("approval-1", Reply::Deny).unwrap();
    host.resume(record).await.unwrap();
    assert_each_holds(&script.results(), &["denied"]);
}

#[tokio::test]
async fn a_skills_body_reaches_the_model_only_when_it_asks() {
    let mut definition = definition("");
    definition.skills.push(Skill::new("knots", "Ties knots", "Round the tree"));
    let script = Script::new([call("load_skill", json!({"name": "knots"})), say("done")]);
    script.host().start(Agent::new(definition, "Go", None, Credentials::default()).unwrap()).await.unwrap();
    let first = script.requests()[0].to_string();
    assert!(first.contains("Ties knots") && !first.contains("Round the tree"));
    assert_eq!(script.results(), ["Round the tree"]);
}

#[cfg(unix)]
#[tokio::test]
async fn built_in_tools_stay_within_their_allowance() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::os::unix::fs::symlink("..", folder.path().join("data/up")).unwrap();
    let mut definition = definition(&format!(
        "tools: [{{id: read}}, {{id: write}}, {{id: edit}}, {{id: bash}}, {{id: fetch}}]\n{ALLOW}
config:
  tools:
    read: {{enabled: true, allowed_roots: [data]}}
    write: {{enabled: true, allowed_roots: [data]}}
    edit: {{enabled: true, allowed_roots: [data]}}
    bash: {{enabled: true, whitelist: [cat]}}
    fetch: {{enabled: true, allowed_domains: [127.0.0.1]}}"
    ));
    definition.folder = Some(folder.path().to_owned());
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let script = Script::new([
        call("Write", json!({"file_path": "data/a", "content": "low tide"})),
        call("Edit", json!({"file_path": "data/a", "old_string": "low", "new_string": "high"})),
        call("Read", json!({"file_path": "data/a"})),
        call("Bash", json!({"command": "cat data/a"})),
        call("Write", json!({"file_path": "data/up/b", "content": ""})),
        call("Bash", json!({"command": "cat data/a; touch b"})),
        call("Fetch", json!({"url": format!("http://127.0.0.1:{port}/")})),
        call("Fetch", json!({"url": format!("http://localhost:{port}/")})),
        say("done"),
    ]);
    let agent = Agent::new(definition, "Go", None, Credentials::default()).unwrap();
    assert_eq!(script.host().start(agent.clone()).await.unwrap_err().kind(), ErrorKind::Untrusted);
    script.host().allow_commands(true).start(agent).await.unwrap();
    let expected = [
        "bytes_written",
        "replacements",
        "high tide",
        "high tide",
        "outside the allowed roots",
        "without a shell",
        "internal address",
        "localhost is not allowed",
    ];
    assert_each_holds(&script.results(), &expected);
    assert!(!folder.path().join("b").exists());
}

#[cfg(unix)]
#[tokio::test]
async fn a_program_gets_its_arguments_and_its_credential_which_is_never_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "hush-\"hush\n").unwrap();
    let bound = r#"x-host: {policy: {default: allow}, tools: {say: {command: [sh, -c, 'cat; echo "$A $CARGO"'], env: {A: '${KEY}'}}}}"#;
    let mut credentials = Credentials::default();
    credentials.references.insert("KEY".to_owned(), Reference::File(file.path().to_owned()));
    let agent =
        Agent::new(definition(&format!("{}\n{bound}", ECHO.replace("echo", "say"))), "Go", None, credentials)
            .unwrap();
    let script = Script::new([call("say", json!({"text": "a"})), say("done")]);
    let host = script.host().allow_commands(true);
    let report = host.start(agent).await.unwrap();
    assert_eq!(script.results(), ["{\"text\":\"a\"}\n${KEY} "]);
    assert!(!host.store().load(&report.id).await.unwrap().agent.to_json().contains("hush"));
}

#[tokio::test]
async fn a_rounded_integer_and_an_empty_answer_are_not_passed_on() {
    let script =
        Script::new([call("echo", r#"{"n": 12345678901234567890123, "x": 1e30}"#), say(" "), say("done")]);
    let host = script.host();
    let report = host.start(agent(&format!("{ECHO}\n{ALLOW}"))).await.unwrap();
    assert_eq!((report.status, report.resumable), (Status::Failed, true));
    assert_each_holds(&script.results(), &["above 64 bits"]);
}
