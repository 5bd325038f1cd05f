mod guards;
mod server;
mod tls;

use std::io::Write;
use std::thread;
use std::time::Duration;

use adl_a2a_card::discovery::{Discovery, Fetcher};
use flate2::{Compression, write::GzEncoder};

use self::server::{GOOD_HEADERS, Server, ok, redirect, response, status};

const OLD: &str = r#"{"name": "Tides", "description": "Gives the times of tides for any harbour", "version": "1.0.0",
  "protocolVersion": "0.3.0", "url": "https://tides.example.com/a2a", "capabilities": {"streaming": false},
  "defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"],
  "skills": [{"id": "tides", "name": "Tides", "description": "Lists the coming tides", "tags": ["sea"]}]}"#;

fn card() -> String {
    OLD.replace(r#""streaming": false"#, "").replace(
        r#""protocolVersion": "0.3.0", "url": "https://tides.example.com/a2a""#,
        r#""supportedInterfaces": [{"url": "https://tides.example.com/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}]"#,
    )
}

fn check(server: &Server) -> Discovery {
    Fetcher::new().discover(&server.url).unwrap()
}

/// Each location's live findings, as in `error not-found`.
fn findings(found: &Discovery) -> Vec<String> {
    let list = |findings: &[adl_diagnostics::Diagnostic]| {
        findings
            .iter()
            .map(|found| format!("{} {}", found.severity, &found.rule["live-".len()..]))
            .collect::<Vec<_>>()
    };
    found.locations.iter().map(|location| list(&location.diagnostics).join(", ")).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_well_served_card_has_no_live_finding() {
    let server = Server::with(ok(card()), status(404));
    let found = Fetcher::new().discover(&format!("{}/agents/x", server.url)).unwrap();
    assert_eq!(findings(&found), ["", ""]);
    assert_eq!(found.locations[0].body, Some(card()));
    assert_eq!(found.locations[0].headers.len(), 4);
    assert_eq!((found.locations[1].status, found.agree), (Some(404), None));
    for part in
        ["GET /agents/x/.well-known/agent", "a2a-version: 1.0", "accept: application/json", "origin: "]
    {
        assert_eq!(server.requests().iter().filter(|head| head.contains(part)).count(), 2, "{part}");
    }
}

#[test]
fn each_fault_has_its_own_finding_once() {
    let gzipped = format!("{GOOD_HEADERS}Content-Encoding: gzip\r\n");
    for (answer, expected) in [
        (status(404), "error not-found"),
        (status(401), "error unauthorized"),
        (status(403), "error unauthorized"),
        (status(503), "error status"),
        (status(302), "error bad-redirect"),
        (redirect("mailto:team@example.com"), "error bad-redirect"),
        (redirect("/again"), "error redirect-loop"),
        (redirect("deeper/"), "error redirect-loop"),
        (ok("<!DOCTYPE html><p>Welcome"), "error html-page"),
        (ok(""), "error not-json"),
        (ok(card().replace("]}]}", "]}],}")), "error not-json"),
        (ok("name: Tides\nskills: []\n"), "error not-json"),
        (ok(format!("\u{feff}{}", card())), "warning not-json"),
        (ok(r#"{"error": "no route"}"#), "error not-a-card"),
        (b"220 mail ready\r\n\r\n".to_vec(), "error bad-response"),
        (ok(card())[..300].to_vec(), "error bad-response"),
        (response(200, &gzipped, card()), "error bad-response"),
        (response(200, &gzipped, gzip(card().as_bytes())), ""),
        (response(200, &gzipped, gzip(&vec![b' '; 9 << 20])), "error too-large"),
        (
            response(200, "Content-Type: text/plain\r\n", card()),
            "warning content-type, warning caching, info cors",
        ),
    ] {
        let found = check(&Server::always(answer));
        assert_eq!(findings(&found), [expected, ""], "{found:?}");
        assert!(found.locations[0].diagnostics.iter().all(|found| found.help.is_some()));
    }
}

#[test]
fn the_two_paths_are_judged_together() {
    for (current, legacy, expected, agree) in [
        (status(404), ok(OLD), ["warning legacy-path-only", ""], None),
        (ok(card()), ok("<html>"), ["", "warning html-page"], None),
        (ok(card()), status(403), ["", "info unauthorized"], None),
        (ok(card()), ok(OLD), ["", ""], Some(true)),
        (ok(card()), ok(OLD.replace("1.0.0", "0.9.0")), ["", "warning cards-disagree"], Some(false)),
        (ok(card()), ok(OLD.replace("/a2a", "/old")), ["", "warning cards-disagree"], Some(false)),
    ] {
        let found = check(&Server::with(current, legacy));
        assert_eq!((findings(&found), found.agree), (expected.map(String::from).to_vec(), agree));
    }
    let found = check(&Server::always(ok(OLD)));
    assert_ne!(found.locations[0].report().diagnostics(), []);
    assert_eq!(found.locations[1].report().diagnostics(), []);
}

#[test]
fn answers_that_never_end_are_cut_off() {
    const HEAD: &[u8] = b"HTTP/1.1 200 OK\r\n\r\n";
    let endless = |start: &[u8], piece: &[u8], pause| {
        let (start, piece) = (start.to_vec(), piece.to_vec());
        Server::start(None, move |_, out| {
            out.write_all(&start)?;
            loop {
                out.write_all(&piece)?;
                thread::sleep(Duration::from_millis(pause));
            }
        })
    };
    let gzip_start = b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n\x1f\x8b\x08\0\0\0\0\0\0\x03";
    let empty_block = b"\0\0\0\xff\xff";
    for server in [endless(b"", b"", 60_000), endless(HEAD, b" ", 20), endless(gzip_start, empty_block, 1)] {
        let found = Fetcher::new().timeout(Duration::from_millis(300)).discover(&server.url).unwrap();
        assert_eq!(findings(&found), ["error timeout", ""], "{found:?}");
    }
    assert_eq!(findings(&check(&endless(HEAD, &[b' '; 1 << 16], 0))), ["error too-large", ""]);
}

#[test]
fn a_port_with_no_listener_is_a_finding() {
    // The client end of a connection holds its port without listening on it.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let held = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let found = Fetcher::new().discover(&held.local_addr().unwrap().to_string()).unwrap();
    assert_eq!(findings(&found), ["error unreachable", ""]);
    assert!(found.locations[1].error.is_some());
}
