//! Limits, the contract and the context.

use std::time::Duration;

use adl_host::{Agent, Credentials, ErrorKind, Reply, Status};
use serde_json::json;

use crate::{ECHO, Script, agent, assert_each_holds, call, definition, say};

#[tokio::test]
async fn limits_count_across_resumes_and_can_be_raised() {
    for (limit, raised) in [("maxIterations: 3", "maxIterations: 4"), ("maxTokens: 300", "maxTokens: 400")] {
        let spec = |limit| format!("{ECHO}\nx-host: {{limits: {{{limit}}}}}");
        let host =
            Script::new([call("echo", "{}"), call("echo", "{}"), call("echo", "{}"), say("done")]).host();
        let mut report = host.start(agent(&spec(limit))).await.unwrap();
        while report.status == Status::Paused {
            let mut record = host.store().load(&report.id).await.unwrap();
            record.agent.reply(&report.pending[0].id, Reply::Approve).unwrap();
            report = host.resume(record).await.unwrap();
        }
        assert_eq!(
            (report.status, report.consumed.iterations, report.consumed.tokens),
            (Status::Stopped, 3, 300)
        );

        let mut record = host.store().load(&report.id).await.unwrap();
        assert!(record.agent.reopen());
        record.agent.redefine(definition(&spec(raised))).unwrap();
        assert_eq!(host.resume(record).await.unwrap().output, "done");
    }
}

#[tokio::test]
async fn a_model_that_never_answers_uses_up_the_time() {
    let host = Script::new([]).host().model(|_| std::future::pending());
    let report = host.start(agent("x-host: {limits: {maxDuration: 30ms}}")).await.unwrap();
    assert_eq!(
        (report.status, report.reason.unwrap().as_str()),
        (Status::Stopped, "it reached maxDuration (30ms)")
    );
}

#[tokio::test]
async fn an_interrupted_call_has_an_unknown_outcome() {
    let script = Script::new([call("echo", "{}"), say("done")]);
    let host = script.host();
    let same = host.clone();
    let hanging = host.clone().function("echo", move |_| {
        same.interrupt(Duration::ZERO);
        std::future::pending()
    });
    let report =
        hanging.start(agent(&format!("{ECHO}\nx-host: {{policy: {{default: allow}}}}"))).await.unwrap();
    assert_eq!(json!([report.status, report.pending[0].kind]), json!(["paused", "unknown-outcome"]));

    let mut record = host.store().load(&report.id).await.unwrap();
    record.agent.reply(&report.pending[0].id, Reply::Answer("it worked".into())).unwrap();
    script.host_on(host.store().clone()).resume(record).await.unwrap();
    assert_eq!(script.results(), ["it worked"]);
}

#[tokio::test]
async fn a_stop_on_tool_ends_the_run_with_its_result() {
    let spec = format!("{ECHO}\nx-host: {{policy: {{default: allow}}, limits: {{stopOn: [local/e*]}}}}");
    let report = Script::new([call("echo", "{"), call("echo", json!({"text": "closed"}))])
        .host()
        .start(agent(&spec))
        .await
        .unwrap();
    assert_eq!(
        json!([report.status, report.output, report.consumed.iterations, report.resumable]),
        json!(["stopped", "closed", 2, false])
    );
}

#[tokio::test]
async fn the_contract_checks_the_input_first_and_lets_the_model_mend_its_answer() {
    let spec = "x-host: {contract: {input: {required: [port]}, output: {type: object, required: [time]}}}";
    let with = |input| Agent::new(definition(spec), "Go", input, Credentials::default());
    assert_eq!([None, Some(json!({}))].map(|input| with(input).unwrap_err().kind()), [ErrorKind::Invalid; 2]);

    let script = Script::new([say("soon"), say("{}"), say("```json\n{\"time\": 5}\n```")]);
    let report = script.host().start(with(Some(json!({"port": "Leith"}))).unwrap()).await.unwrap();
    assert_eq!(report.output, json!({"time": 5}));
    assert_each_holds(&script.results(), &["not JSON", "\"time\" is a required property"]);
    assert!(script.requests()[0].to_string().contains("Leith"));

    let report =
        Script::new([say("soon")]).host().start(with(Some(json!({"port": 1}))).unwrap()).await.unwrap();
    assert_eq!((report.status, report.consumed.iterations), (Status::Failed, 3));
}

#[tokio::test]
async fn a_summary_is_charged_and_takes_the_place_of_old_messages() {
    let long = call("echo", json!({"text": "x".repeat(400)}));
    let script = Script::new([long.clone(), long, say("It echoed."), say("done")]);
    let spec = format!(
        "{ECHO}\nx-host: {{policy: {{default: allow}}, context: {{strategy: compact, maxTokens: 300}}}}"
    );
    let report = script.host().start(agent(&spec)).await.unwrap();
    assert_eq!((report.consumed.iterations, report.consumed.tokens), (3, 400));
    let messages = script.requests()[3]["messages"].as_array().unwrap().clone();
    assert!(messages[0]["content"].as_str().unwrap().ends_with("It echoed."));
    assert_eq!(
        messages.iter().map(|message| &message["role"]).collect::<Vec<_>>(),
        ["system", "user", "assistant", "tool"]
    );
}
