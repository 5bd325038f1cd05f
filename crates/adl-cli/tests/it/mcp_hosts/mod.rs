//! The real Codex and Gemini CLIs load an export, and mock servers record what reaches them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use serde_json::{Value, json};

use crate::{Project, Ran, repository};

const ARGS: [&str; 4] = ["two words", "a \"quote\" and a \\", "é\nsecond line", ""];

/// Ends the process when a test is over, or fails.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        Self(child.unwrap_or_else(|error| panic!("cannot start {:?}: {error}", command.get_program())))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Each of them leaves when its input ends, and takes its own children along.
        drop(self.0.stdin.take());
        let _ = self.0.wait();
    }
}

struct Bench {
    project: Project,
    port: String,
    _http: Running,
}

impl Bench {
    fn new(host: &str, file: &str, settings: impl Fn(&str) -> String) -> Self {
        let project = Project::new(&[("work/.keep", "")]);
        let mock = repository().join("crates/adl-cli/tests/it/mcp_hosts/mock.mjs");
        let mut http =
            Running::start(Command::new("node").arg(&mock).arg("http").arg(project.path("http.json")));
        let port = BufReader::new(http.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let mut args = vec![json!(mock), json!("stdio"), json!(project.path("stdio.json"))];
        args.extend(ARGS.map(Value::from));
        let block = json!({"enabled": true, "servers": [
            {"name": "local", "transport": "stdio", "command": "node", "args": args,
             "env": {"MODE": "read only", "FILES_TOKEN": "${FILES_TOKEN}"}},
            {"name": "remote", "transport": "http", "url": format!("http://127.0.0.1:{port}?team=a"),
             "headers": {"Authorization": "Bearer ${DOCS_TOKEN}", "X-Tenant": "${TENANT}", "X-Client": "adl tests"}},
        ]});
        project.write("mcp.json", block.to_string());
        project.write(file, settings(&port));
        project.run(&format!("mcp export mcp.json --to {host} --into {file} --fail-on warning")).exits(0);
        Self { project, port, _http: http }
    }

    fn host(&self, program: &str) -> Command {
        let mut command =
            Command::new(repository().join("target/tools/hosts/node_modules/.bin").join(program));
        command.current_dir(self.project.path("work")).env_clear().env("PATH", env::var_os("PATH").unwrap());
        command.env("HOME", self.project.path("home"));
        command.envs([("FILES_TOKEN", "for-files"), ("DOCS_TOKEN", "for-docs"), ("TENANT", "acme")]);
        // Whatever else a host wants to fetch ends at the mock, which refuses it.
        let proxy = format!("http://127.0.0.1:{}", self.port);
        command.envs([("HTTPS_PROXY", proxy.as_str()), ("NO_PROXY", "127.0.0.1")]);
        command
    }

    fn recorded(&self, file: &str) -> Value {
        let text =
            fs::read_to_string(self.project.path(file)).unwrap_or_else(|_| panic!("no server wrote {file}"));
        serde_json::from_str(text.lines().last().unwrap()).unwrap()
    }

    fn assert_servers_got_everything(&self) {
        let (stdio, http) = (self.recorded("stdio.json"), self.recorded("http.json"));
        assert_eq!(stdio["args"], json!(ARGS));
        assert_eq!(stdio["env"]["MODE"], "read only");
        assert_eq!(stdio["env"]["FILES_TOKEN"], "for-files");
        assert_eq!(http["url"], "/mcp?team=a");
        assert_eq!(http["headers"]["authorization"], "Bearer for-docs");
        assert_eq!(http["headers"]["x-tenant"], "acme");
        assert_eq!(http["headers"]["x-client"], "adl tests");
    }
}

#[test]
#[ignore = "needs Node.js and the Codex CLI in target/tools/hosts, which .ci/run installs"]
fn codex_loads_an_export() {
    // `remote` starts as a program: one leftover key of that transport would stop the file from loading.
    let settings = |port: &str| {
        format!(
            "check_for_update_on_startup = false\nmodel_provider = \"mock\"\n\
             [analytics]\nenabled = false\n[feedback]\nenabled = false\n\
             [features]\nplugins = false\napps = false\n\
             [model_providers.mock]\nname = \"mock\"\nbase_url = \"http://127.0.0.1:{port}/v1\"\n\
             [mcp_servers.remote]\ncommand = \"old\"\ncwd = \".\"\nenv = {{}}\ntool_timeout_sec = 20\n"
        )
    };
    let bench = Bench::new("codex", "home/.codex/config.toml", settings);
    let mut codex = Running::start(bench.host("codex").arg("app-server"));
    let mut replies = BufReader::new(codex.0.stdout.take().unwrap()).lines();
    let mut ask = |request: Value| {
        writeln!(codex.0.stdin.as_mut().unwrap(), "{request}").unwrap();
        let parse = |line: std::io::Result<String>| serde_json::from_str::<Value>(&line.unwrap()).unwrap();
        let reply =
            replies.by_ref().map(parse).find(|reply| reply["id"] == request["id"]).expect("Codex left");
        assert!(reply["error"].is_null(), "{reply}");
    };
    ask(
        json!({"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "adl", "version": "0.1.0"}}}),
    );
    ask(json!({"id": 2, "method": "mcpServerStatus/list", "params": {}}));
    bench.assert_servers_got_everything();
}

#[test]
#[ignore = "needs Node.js and the Gemini CLI in target/tools/hosts, which .ci/run installs"]
fn gemini_loads_an_export() {
    let settings = r#"{
  // Nothing leaves this machine.
  "privacy": {"usageStatisticsEnabled": false},
  "telemetry": {"enabled": false},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}
}"#;
    let bench = Bench::new("gemini", "home/.gemini/settings.json", |_| settings.to_owned());
    let ran = Ran::of(bench.host("gemini").args(["mcp", "list"]).env("GEMINI_CLI_TRUST_WORKSPACE", "true"))
        .exits(0);
    assert_eq!(format!("{}{}", ran.stdout, ran.stderr).matches("Connected").count(), 2, "{ran:?}");
    bench.assert_servers_got_everything();
}
