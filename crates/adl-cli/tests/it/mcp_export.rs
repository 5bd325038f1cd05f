//! `adl mcp export`

use std::fs;

use crate::{CLEAN, Project, Ran};

const FILES: &str = "{name: files, transport: stdio, command: mcp-files, env: {KEY: '${FILES_KEY}'}}";

/// The first server is on line 17.
fn project(servers: &[&str]) -> Project {
    let list: String = servers.iter().map(|server| format!("        - {server}\n")).collect();
    Project::new(&[(
        "agent.yaml",
        &format!("{CLEAN}  agent:\n    mcp:\n      enabled: true\n      servers:\n{list}"),
    )])
}

#[test]
fn prints_the_document_and_reports_at_the_manifests_lines() {
    let project = project(&[FILES, "{name: later, transport: websocket}"]);
    let ran = project.run("mcp export --to cursor").exits(0).complains("agent.yaml:18:");
    assert_eq!(ran.json()["mcpServers"]["files"]["env"]["KEY"], "${env:FILES_KEY}");
    assert_eq!(ran.json()["mcpServers"].as_object().unwrap().len(), 1);

    let ran = project.run("mcp export --to cursor --format json --fail-on warning").exits(1);
    assert_eq!(ran.stdout, "");
    let report: serde_json::Value = serde_json::from_str(&ran.stderr).unwrap();
    assert_eq!(report["files"][0]["diagnostics"].as_array().unwrap().len(), 1);
    assert_eq!(report["files"][0]["diagnostics"][0]["rule"], "mcp-export-transport");
}

#[test]
fn check_names_drift_and_writes_nothing() {
    let project = project(&[FILES]);
    let (line, path) = ("mcp export --to vscode --into .vscode/mcp.json", project.path(".vscode/mcp.json"));
    project.run(&format!("{line} --check")).exits(1).complains("`files` is not in");
    assert!(!project.path(".vscode").exists());
    project.run(line).exits(0).complains("added `files`");
    project.run(line).exits(0).complains("nothing to change");
    project.run(&format!("{line} --check")).exits(0);

    let drifted = fs::read_to_string(&path).unwrap().replace("FILES_KEY", "OTHER");
    project.write(&path, &drifted);
    project.run(&format!("{line} --check --format json")).exits(1).prints("`env.KEY`");
    assert_eq!(fs::read_to_string(&path).unwrap(), drifted);
}

#[test]
fn resolves_only_into_a_file() {
    let project = project(&[FILES]);
    let run = |line: &str| Ran::of(project.command(line).env("FILES_KEY", "plain-words"));
    run("mcp export --to zed --resolve").exits(2).complains("--into");
    run("mcp export --to zed --resolve --into -").exits(2).complains("regular file");
    project.run("mcp export --to zed --resolve --into zed.json").exits(1).complains("FILES_KEY is not set");
    assert!(!project.path("zed.json").exists());

    let ran = run("mcp export --to zed --resolve --into zed.json").exits(0);
    assert!(!format!("{ran:?}").contains("plain-words"));
    assert!(fs::read_to_string(project.path("zed.json")).unwrap().contains("plain-words"));
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&fs::metadata(project.path("zed.json")).unwrap()) & 0o077,
        0
    );
}

#[test]
fn never_prints_a_literal_secret() {
    let token = ["ghp", "_", &"a1B2c3".repeat(6)].concat();
    let project = project(&[&FILES.replace("${FILES_KEY}", &token)]);
    for line in ["--to codex", "--to gemini --format json", "--to cursor --into out.json"] {
        let ran = project.run(&format!("mcp export {line}")).exits(0).complains("mcp-export-secret");
        assert!(!format!("{ran:?}").contains(&token), "{ran:?}");
    }
}

#[test]
fn refuses_what_it_cannot_do() {
    let project = project(&[FILES]);
    project.run("mcp export --to registry").exits(2).complains("publishes one server");
    project.run("mcp export --to zed --into agent.yaml").exits(2).complains("this is the manifest");
    project.write("bad.json", "{\"mcpServers\": ");
    project.run("mcp export --to cursor --into bad.json").exits(2).complains("bad.json: ");
    assert_eq!(fs::read_to_string(project.path("bad.json")).unwrap(), "{\"mcpServers\": ");
    project.pipe(CLEAN, "mcp export - --to zed").exits(2).complains("no `spec.agent.mcp`");
    project.pipe("", "mcp export - --to zed").exits(1);
    let block = "enabled: true\nservers:\n  - {name: a b, transport: stdio, command: x}\n";
    assert_eq!(project.pipe(block, "mcp export - --to zed").exits(1).complains("<stdin>:3:").stdout, "");
}

#[test]
fn import_pipes_into_export() {
    let cursor = r#"{"mcpServers": {"files": {"command": "mcp-files", "env": {"KEY": "${env:KEY}"}}}}"#;
    let project = Project::new(&[(".cursor/mcp.json", cursor)]);
    for format in ["", "--format json"] {
        let block = project.run(&format!("mcp import .cursor/mcp.json {format}")).exits(0).stdout;
        let ran = project.pipe(&block, "mcp export - --to codex").exits(0);
        assert_eq!(ran.stdout, "[mcp_servers.files]\ncommand = \"mcp-files\"\nenv_vars = [\"KEY\"]\n");
        assert_eq!(ran.stderr, "");
    }
}
