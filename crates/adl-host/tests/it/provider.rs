//! A provider's faults, which no real one gives on demand.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc;

use adl_host::{ErrorKind, Host, Status, Store};
use serde_json::Value;

use crate::{ECHO, agent};

const KEY: &str = "the-secret-key";
const MODEL: &str = "agent: {provider: deepseek, model: small, temperature: 0}";

/// Answers each request with the next status line and body, and passes on the request's body.
fn provider(replies: &'static [(&'static str, &'static str)]) -> (Host, mpsc::Receiver<Value>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/v1/", listener.local_addr().unwrap());
    let (seen, requests) = mpsc::channel();
    std::thread::spawn(move || {
        for (stream, (head, body)) in listener.incoming().zip(replies) {
            let mut stream = BufReader::new(stream.unwrap());
            let lines: Vec<String> =
                stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            assert!(
                lines[0].starts_with("POST /v1/chat/completions ")
                    && lines.contains(&format!("authorization: Bearer {KEY}"))
            );
            let length =
                lines.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap().parse().unwrap();
            let _ = seen.send(serde_json::from_reader(stream.by_ref().take(length)).unwrap());
            write!(
                stream.get_mut(),
                "HTTP/1.1 {head}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}",
                body.len()
            )
            .unwrap();
        }
    });
    let host = Host::new(Store::in_memory().unwrap()).resolver(move |_, name| match name {
        "A2A_AGENT_CLIENT_BASE_URL" => Some(url.clone()),
        "DEEPSEEK_API_KEY" => Some(KEY.to_owned()),
        _ => Some(String::new()),
    });
    (host, requests)
}

const DONE: (&str, &str) = ("200 OK", r#"{"choices": [{"message": {"content": "done"}}]}"#);

#[tokio::test]
async fn passing_faults_are_retried_and_reasoning_is_sent_back() {
    let (host, requests) = provider(&[
        ("429 Slow\r\nretry-after: 0", ""),
        ("503 Down\r\nretry-after: Wed, 21 Oct 2015 07:28:00 GMT", ""),
        (
            "200 OK",
            r#"{"choices": [{"message": {"reasoning_content": "hm", "refusal": null, "tool_calls": [{"function": {"name": "x"}}]}}]}"#,
        ),
        DONE,
    ]);
    let report = host.start(agent(&format!("{MODEL}\n{ECHO}"))).await.unwrap();
    assert_eq!((report.output.as_str(), report.consumed.tokens > 0), (Some("done"), true));
    let last = requests.try_iter().nth(3).unwrap();
    assert_eq!(
        (&last["temperature"], &last["messages"][1]["reasoning_content"]),
        (&0.0.into(), &"hm".into())
    );
    assert!(last["messages"][1].get("refusal").is_none());
}

#[tokio::test]
async fn a_lasting_fault_fails_the_run_without_the_key_and_a_resume_tries_again() {
    let (host, _) = provider(&[
        ("400 Bad", r#"{"error": {"message": "the-secret-key is odd"}}"#),
        ("429 Slow\r\nretry-after: 9000", ""),
        DONE,
    ]);
    let mut report = host.start(agent(MODEL)).await.unwrap();
    for cause in ["${DEEPSEEK_API_KEY} is odd", "it asks to wait 9000 s"] {
        assert!(
            report.status == Status::Failed && report.reason.as_ref().unwrap().ends_with(cause),
            "{report:?}"
        );
        let mut record = host.store().load(&report.id).await.unwrap();
        record.agent.reopen();
        report = host.resume(record).await.unwrap();
    }
    assert_eq!(report.output, "done");
}

#[tokio::test]
async fn without_a_key_nothing_is_stored() {
    let host = Host::new(Store::in_memory().unwrap()).resolver(|_, _| Some(String::new()));
    let error = host.start(agent(MODEL)).await.unwrap_err();
    assert!(error.kind() == ErrorKind::Unconfigured && error.to_string().contains("DEEPSEEK_API_KEY"));
    assert_eq!(host.store().list().await.unwrap(), []);
}
