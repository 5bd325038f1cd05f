//! `adl web`, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::{Project, Ran, adl_in, repository, with_error};

const JSON: &str = "Content-Type: application/json\r\n";

struct Web {
    child: Child,
    authority: String,
}

struct Answer {
    status: u16,
    head: String,
    body: String,
}

impl Web {
    fn start(options: &str) -> Self {
        let mut command = adl_in(&repository(), &format!("web --port 0 {options}"));
        let mut web =
            Self { child: command.stdout(Stdio::piped()).spawn().unwrap(), authority: String::new() };
        let mut url = String::new();
        BufReader::new(web.child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        assert!(url.starts_with("http://127.0.0.1:"), "{url}");
        web.authority = url["http://".len()..].trim_end_matches(['/', '\n']).to_owned();
        web
    }

    fn send_as(&self, host: &str, target: &str, headers: &str, body: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.authority).unwrap();
        let fixed = format!("Host: {host}\r\nConnection: close\r\nContent-Length: {}\r\n", body.len());
        stream.write_all(format!("{target} HTTP/1.1\r\n{fixed}{headers}\r\n{body}").as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    fn send(&self, target: &str, headers: &str, body: &str) -> Answer {
        self.send_as(&self.authority, target, headers, body)
    }

    fn get(&self, path: &str) -> String {
        let answer = self.send(&format!("GET {path}"), "", "");
        assert_eq!(answer.status, 200, "{path}");
        answer.body
    }

    #[track_caller]
    fn call(&self, name: &str, request: Value) -> Value {
        let answer = self.send(&format!("POST /api/v1/{name}"), JSON, &request.to_string());
        assert_eq!(answer.status, 200, "{}", answer.body);
        serde_json::from_str(&answer.body).unwrap()
    }

    fn validate(&self, text: &str) -> Value {
        self.call("validate", json!({"text": text}))
    }
}

impl Drop for Web {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let web = Web::start("");
    for entry in std::fs::read_dir(repository().join("crates/adl-web/page")).unwrap().map(Result::unwrap) {
        if let Ok(text) = std::fs::read_to_string(entry.path()) {
            assert_eq!(web.get(&format!("/{}", entry.file_name().display())), text);
        }
    }
    let head = web.send("GET /", "", "").head;
    assert!(head.contains("default-src 'none'") && head.contains("nosniff") && !head.contains("unsafe-"));
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let web = Web::start("--allow-host cards.example.com");
    assert_eq!(web.send_as("cards.example.com", "GET /", "", "").status, 200);
    assert_eq!(web.send_as("other.example.com", "GET /", "", "").status, 403);
    for (origin, status) in
        [(&*format!("http://{}", web.authority), 200), ("https://example.com", 403), ("null", 403)]
    {
        let headers = format!("{JSON}Origin: {origin}\r\n");
        assert_eq!(
            web.send("POST /api/v1/validate", &headers, r#"{"text": "{}"}"#).status,
            status,
            "{origin}"
        );
    }
}

#[test]
fn bad_requests_say_why() {
    let web = Web::start("");
    for (target, headers, body, status, cause) in [
        ("GET /Cargo.toml", "", "", 404, "nothing at"),
        ("GET /api/v1/validate", "", "", 405, "POST"),
        ("POST /api/v1/validate", "Content-Type: text/plain\r\n", "{}", 415, "application/json"),
        ("POST /api/v1/validate", JSON, "{}", 400, "`text`"),
        ("POST /api/v1/validate", JSON, &" ".repeat((4 << 20) + 1), 413, "4 MiB"),
        ("POST /api/v1/migrate", JSON, r#"{"text": "[1"}"#, 422, "\"error\""),
        ("POST /api/v1/fetch", JSON, r#"{"url": ""}"#, 422, "\"error\""),
    ] {
        let answer = web.send(target, headers, body);
        assert_eq!((answer.status, answer.body.contains(cause)), (status, true), "{target}: {}", answer.body);
    }
    assert_eq!(web.validate(&"[".repeat(100_000))["valid"], false);
}

#[test]
fn findings_are_those_of_the_command() {
    let web = Web::start("");
    for (kind, command, text) in
        [("manifest", "validate", with_error()), ("card", "card validate", web.get("/samples/mistakes.json"))]
    {
        let mut answer = web.validate(&text);
        assert_eq!(answer["kind"], kind);
        for finding in answer["diagnostics"].as_array_mut().unwrap() {
            assert!(finding.as_object_mut().unwrap().remove("group").is_some());
        }
        let report = Project::new(&[]).pipe(&text, &format!("{command} - --format json")).exits(1).json();
        assert_eq!(answer["diagnostics"], report["files"][0]["diagnostics"]);
    }
}

#[test]
fn the_good_samples_lack_only_a_real_address_and_have_a_preview() {
    let web = Web::start("");
    for name in ["valid.json", "agent.yaml"] {
        let answer = web.validate(&web.get(&format!("/samples/{name}")));
        let findings = answer["diagnostics"].as_array().unwrap();
        assert!(findings.iter().all(|found| found["rule"] == "card-unreachable-url"), "{answer}");
        assert_eq!(answer["preview"]["interfaces"][0]["url"], "https://tides.example.com/a2a", "{name}");
    }
}

#[test]
fn findings_and_previews_hide_secrets() {
    let web = Web::start("");
    let token = ["ghp", "_", "r8Kq2ZxV7mTn4Lw9Bc3Yd6Hf1Js5Pa0UeGiO"].concat();
    let card = web.get("/samples/valid.json").replace("crossing times.", &format!("times. Use {token}"));
    let answer = web.validate(&card);
    assert_eq!(answer["diagnostics"][0]["group"], "security");
    assert!(answer["preview"]["description"].as_str().unwrap().contains("****"));
    assert!(!answer.to_string().contains(&token[8..]));
}

#[test]
fn a_flood_of_warnings_leaves_room_for_the_error() {
    let web = Web::start("");
    let keys: String = (0..600).map(|number| format!("    odd{number}: 1\n")).collect();
    let answer = web.validate(&with_error().replace("  server:\n", &format!("  server:\n{keys}")));
    assert_eq!(answer["omitted"], 101);
    assert_eq!(answer["diagnostics"][499]["rule"], "out-of-range");
}

#[test]
fn migration_gives_a_current_card_and_its_diff() {
    let web = Web::start("");
    let old = web.get("/samples/legacy.json");
    assert_eq!(web.validate(&old)["migratable"], true);
    let migration = web.call("migrate", json!({"text": old}));
    let mut lines = migration["diff"].as_array().unwrap().iter().flat_map(|hunk| hunk.as_array().unwrap());
    assert!(
        lines.any(|line| line == &json!({"op": "delete", "text": r#"  "preferredTransport": "JSONRPC","#}))
    );
    let after = web.validate(migration["text"].as_str().unwrap());
    assert_eq!((&after["valid"], &after["migratable"]), (&json!(true), &json!(false)), "{after}");
    assert_eq!(web.call("migrate", json!({"text": migration["text"]}))["diff"], json!([]));
}

#[test]
fn a_shared_server_does_not_fetch_from_loopback() {
    let private = Web::start("");
    let card = private.get("/samples/valid.json");
    let agent = TcpListener::bind("127.0.0.1:0").unwrap();
    let request = json!({"url": format!("http://{}/card.json", agent.local_addr().unwrap())});
    let response = format!("HTTP/1.1 200 OK\r\n{JSON}Content-Length: {}\r\n\r\n{card}", card.len());
    std::thread::spawn(move || {
        for mut stream in agent.incoming().map(Result::unwrap) {
            BufReader::new(&stream).lines().map(Result::unwrap).find(String::is_empty);
            stream.write_all(response.as_bytes()).unwrap();
        }
    });
    assert_eq!(private.call("fetch", request.clone())["locations"][0]["body"], card);

    let refused = &Web::start("--allow-host cards.example.com").call("fetch", request)["locations"][0];
    assert_eq!((&refused["status"], &refused["body"]), (&Value::Null, &Value::Null));
    assert_eq!(refused["diagnostics"][0]["group"], "discovery");
}

#[test]
fn a_taken_port_or_a_url_for_a_name_cannot_run() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let line = format!("web --port {}", taken.local_addr().unwrap().port());
    Project::new(&[]).run(&line).exits(2).complains("address in use");
    Project::new(&[]).run("web --allow-host https://example.com").exits(2).complains("without scheme");
}

#[test]
#[ignore = "needs Chromium, and Python with playwright"]
fn the_page_works_in_a_browser() {
    let web = Web::start("");
    let mut python = Command::new("python3");
    python.arg(repository().join("crates/adl-cli/tests/it/web/browser.py"));
    Ran::of(python.env("ADL_WEB_URL", format!("http://{}/", web.authority))).exits(0);
}
