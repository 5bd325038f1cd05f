use std::fs;

use crate::{CLEAN, Project};

const FILE: &str = r#"{"mcpServers": {"a": {"command": "run", "env": {"X_AUTH": "zq8vkp3m"}}}}"#;

#[test]
fn the_block_and_the_findings_go_to_different_streams() {
    let project = Project::new(&[(".mcp.json", FILE)]);
    let ran = project.run("mcp import .mcp.json").exits(0).complains("variables to set: X_AUTH");
    assert!(ran.stdout.starts_with("enabled: true\nservers:\n"), "{ran:?}");
    let json = project.pipe(FILE, "mcp import - --format json --fail-on warning").exits(1);
    assert_eq!(json.json()["servers"][0]["env"]["X_AUTH"], "${X_AUTH}");
    let report: serde_json::Value = serde_json::from_str(&json.stderr).unwrap();
    assert_eq!(report["files"][0]["diagnostics"][1]["rule"], "mcp-import-secret");
    assert!(!format!("{ran:?}{json:?}").contains("zq8v"));
}

#[test]
fn a_file_that_gives_nothing_says_why() {
    let project = Project::new(&[]);
    assert_eq!(project.pipe("{", "mcp import -").exits(1).complains("syntax").stdout, "");
    project.pipe("{}", "mcp import - --from zed").exits(1).complains("`context_servers`");
    project.pipe(&FILE.replace("run", "$RUN"), "mcp import -").exits(2).complains("--from");
}

#[test]
fn a_manifest_is_written_only_without_new_errors() {
    let bad_url = r#"{"mcpServers": {"a": {"type": "http", "url": "https://example.com:$port/mcp"}}}"#;
    let project = Project::new(&[(".mcp.json", FILE), ("agent.yaml", CLEAN)]);
    let manifest = || fs::read_to_string(project.path("agent.yaml")).unwrap();
    project.run("mcp import .mcp.json --into agent.yaml --fail-on warning").exits(1);
    project.pipe(bad_url, "mcp import - --from cursor --into agent.yaml").exits(1).complains("invalid-url");
    assert_eq!(manifest(), CLEAN);
    assert_eq!(
        project.run("mcp import .mcp.json --into agent.yaml").exits(0).complains("added a").stdout,
        ""
    );
    let once = manifest();
    project.run("mcp import .mcp.json --into agent.yaml").exits(0).complains("already has a");
    assert_eq!(manifest(), once);
    project.run("validate").exits(0);
}
