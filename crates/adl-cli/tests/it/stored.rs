//! The samples in `stored/`, which released versions wrote, and which must always open.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::{CLEAN, Project, Ran, model, repository, with_warning};

pub(crate) fn sample(path: &str) -> String {
    std::fs::read_to_string(repository().join("stored").join(path)).unwrap()
}

/// A later version may add members, and raises `version`.
#[track_caller]
fn assert_holds(now: &Value, then: &Value) {
    match (now, then) {
        (_, Value::Object(members)) => members
            .iter()
            .filter(|(key, _)| *key != "version")
            .for_each(|(key, value)| assert_holds(&now[key], value)),
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then));
        }
        _ => assert_eq!(now, then),
    }
}

fn exported_runs() -> Vec<(String, Value)> {
    let texts =
        ["approval", "question", "task", "completed"].map(|name| sample(&format!("run/1/{name}.json")));
    texts.map(|text| (text.clone(), serde_json::from_str(&text).unwrap())).into()
}

#[test]
fn exported_runs_open_whole() {
    let project = Project::new(&[]);
    for (text, run) in exported_runs() {
        project.pipe(&text, "runs import - --store runs.db").exits(0);
        let again = project.run(&format!("runs export {} --store runs.db", run["id"].as_str().unwrap()));
        assert_holds(&again.exits(0).json(), &run);
    }
}

#[test]
fn a_sqlite_store_opens_and_its_runs_go_on() {
    let project = Project::new(&[]);
    rusqlite::Connection::open(project.path("runs.db"))
        .unwrap()
        .execute_batch(&sample("store/1.sql"))
        .unwrap();
    check_store(&project, "runs.db");
}

#[test]
#[ignore = "needs psql, and a PostgreSQL server in ADL_TEST_POSTGRES"]
fn a_postgres_store_opens_and_its_runs_go_on() {
    let url = std::env::var("ADL_TEST_POSTGRES").expect("ADL_TEST_POSTGRES names a database");
    let url = format!("{url}{}options=-csearch_path%3Dstored", if url.contains('?') { '&' } else { '?' });
    let script =
        format!("DROP SCHEMA IF EXISTS stored CASCADE; CREATE SCHEMA stored; {}", sample("store/1.sql"));
    Ran::of(Command::new("psql").args([&url, "--command", &script])).exits(0);
    check_store(&Project::new(&[]), &url);
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// The store has the exported runs. `approval` came over A2A, from a caller in the sample of callers.
fn check_store(project: &Project, store: &str) {
    for (_, run) in exported_runs() {
        let again = project.run(&format!("runs export {} --store {store}", run["id"].as_str().unwrap()));
        assert_holds(&again.exits(0).json(), &run);
    }
    let id = exported_runs()[0].1["id"].as_str().unwrap().to_owned();
    let mut resume = project.command(&format!("resume {id} --deny approval-1 --yes --store {store}"));
    Ran::of(resume.envs(model::start()).env("ALICE_SHOP", "alices-shop")).exits(0).prints(model::ANSWER);

    project.write("agent.yaml", sample("store/agent.yaml"));
    project.write("bobs-token", "bobs-shop");
    project.write("callers.yaml", sample("callers/1.yaml"));
    let mut serve =
        project.command(&format!("serve --port 0 --max-runs 0 --yes --callers callers.yaml --store {store}"));
    serve.envs(model::start()).env("ALICE_KEY", "alices-own-key").env("ALICE_SHOP", "alices-shop");
    let mut server = Server(serve.stderr(Stdio::piped()).spawn().unwrap());
    let mut log = BufReader::new(server.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let started = log.find(|line| line.starts_with('{')).expect("the server ended");
    let port: String =
        started.split("127.0.0.1:").nth(1).unwrap().chars().take_while(char::is_ascii_digit).collect();

    let mut connection = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    let headers = "Host: localhost\r\nA2A-Version: 1.0\r\nX-API-Key: alices-own-key\r\nConnection: close";
    write!(connection, "GET /a2a/tasks/{id} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    let mut reply = String::new();
    connection.read_to_string(&mut reply).unwrap();
    for part in
        ["TASK_STATE_COMPLETED", "\"messageId\":\"first\"", "\"contextId\":\"harbour\"", model::ANSWER]
    {
        assert!(reply.contains(part), "no {part} in {reply}");
    }
}

#[test]
fn settings_keep_their_meaning() {
    let warned = with_warning();
    let files =
        ["agent.yaml", "legacy/agent.yaml", "fixtures/agent.yaml"].map(|path| (path, warned.as_str()));
    let project = Project::new(&files);
    project.write("adl.toml", sample("settings/1.toml"));
    project.write("drafts/agent.yaml", &warned);
    let ran = project.run("validate . --format json").exits(1);
    assert_eq!(ran.files(), ["agent.yaml", "drafts/agent.yaml", "legacy/agent.yaml"]);
    assert_eq!([0, 1, 2].map(|file| ran.json()["files"][file]["valid"] == true), [false, true, true]);
}

#[test]
fn the_record_of_generated_files_keeps_its_flags_and_tells_an_edit() {
    let project = Project::new(&[("agent.yaml", CLEAN), (".gitignore", "ours\n")]);
    project.write(".adl/generated.json", sample("generated/1/generated.json"));
    project.write("README.md", sample("generated/1/README.txt"));
    project.write("agent.yaml", CLEAN.replace("Repeats", "Says again"));
    let report = project.run("generate --format json").exits(0).json();
    let action = |path: &str| {
        report["files"].as_array().unwrap().iter().find(|file| file["path"] == path).unwrap()["action"]
            .clone()
    };
    let actions = ["README.md", ".gitignore", ".github/workflows/ci.yml"].map(action);
    assert_eq!(actions, ["update", "edited", "create"]);
}

#[test]
fn a_lock_still_pins_its_skill() {
    let skill = sample("skills/1/tides.md");
    for (served, code) in [(skill.replace("table", "stars"), 1), (skill, 0)] {
        let project = Project::new(&[("agent.yaml", &format!("{CLEAN}  skills: [{{id: tides}}]\n"))]);
        project.write("adl-skills.lock", sample("skills/1/adl-skills.lock"));
        let mut generate = project.command("generate");
        generate.env("ADL_CACHE_DIR", project.path("cache")).env("ADL_SKILLS_REGISTRY", model::serve(served));
        Ran::of(&mut generate).exits(code);
    }
}
