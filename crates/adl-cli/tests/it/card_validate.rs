use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use serde_json::json;

use crate::card_migrate::OLD;
use crate::{Project, Ran};

/// Serves `body` at the current well-known path, to those who send `X-Key`. Returns `127.0.0.1:PORT`.
fn serve(body: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: String = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let status = match (head.contains("agent-card.json"), head.contains("x-key: ")) {
                (false, _) => 404,
                (true, false) => 401,
                (true, true) => 200,
            };
            let _ = write!(
                stream,
                "HTTP/1.1 {status} X\r\nContent-Type: application/json\r\nConnection: close\r\n\r\n{body}"
            );
        }
    });
    address
}

#[test]
fn files_folders_and_stdin_go_through_the_shared_runner() {
    let project = Project::new(&[
        (".well-known/agent-card.json", OLD),
        ("a/agent-card.json", "{"),
        ("a/package.json", "{}"),
    ]);
    project.run("card validate").exits(0).prints("Checked 1 file");
    project.run("card validate --fail-on warning").exits(1);
    assert_eq!(
        project.run("card validate . --format json").exits(1).files(),
        [".well-known/agent-card.json", "a/agent-card.json"]
    );
    assert_eq!(project.pipe(OLD, "card validate - --format json").exits(0).files(), ["<stdin>"]);
}

#[test]
fn a_path_is_never_taken_for_a_host() {
    let project = Project::new(&[("localhost", OLD)]);
    assert_eq!(project.run("card validate localhost --format json").exits(0).files(), ["localhost"]);
    project.run("card validate card.json").exits(2).complains("cannot read card.json");
}

#[test]
fn each_location_is_reported_with_its_http_facts() {
    let (project, host) = (Project::new(&[]), serve(OLD));
    let url = format!("http://{host}/.well-known/agent-card.json");
    let refused = project.run(&format!("card validate {host}")).exits(1).prints(&format!("--> {url}\n"));
    assert!(!refused.prints("error[live-unauthorized]").stdout.contains('^'));

    let line = format!("card validate {host} --header X-Key:sesame-42");
    project
        .run(&line)
        .exits(0)
        .prints(&format!("GET {url}\n  status        200\n  content type  application/json\n"));
    project.run(&format!("{line} --format sarif")).prints(&format!("\"{url}\""));
    let ran = project.run(&format!("{line} --format json")).exits(0).prints("live-caching");
    assert_eq!(ran.files(), [url.clone(), url.replace("agent-card", "agent")]);
    assert_eq!(
        ran.json()["files"][0]["http"],
        json!({"status": 200, "redirects": [], "headers": {"content-type": "application/json"},
               "parses": true, "agrees": null, "error": null})
    );
    project.write("adl.toml", "[rules]\nlive-caching = \"error\"\n");
    project.run(&line).exits(1).prints("error[live-caching]");
}

#[test]
fn loopback_is_reached_without_the_proxy() {
    let mut command = Project::new(&[]).command(&format!("card validate {} -H X-Key:sesame-42", serve(OLD)));
    command.current_dir(std::env::temp_dir()).env_remove("NO_PROXY").env_remove("no_proxy");
    Ran::of(command.env("ALL_PROXY", format!("http://{}", serve("")))).exits(0);
}

#[test]
fn bad_options_stop_the_run_without_repeating_a_credential() {
    let project = Project::new(&[("agent-card.json", OLD)]);
    assert!(
        !project
            .run("card validate --header sesame-42")
            .exits(2)
            .complains("no colon")
            .stderr
            .contains("sesame")
    );
    project.run("card validate --timeout 0").exits(2).complains("above zero");
    project.run("card validate --ca-cert agent-card.json").exits(2).complains("no PEM certificate");
    let mut command = project.command(&format!("card validate {}", serve(OLD)));
    Ran::of(command.env("SSL_CERT_FILE", "absent.pem")).exits(2).complains("SSL_CERT_FILE names absent.pem");
}
