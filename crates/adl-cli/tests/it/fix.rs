use std::fs;

use serde_json::json;

use crate::{CLEAN, Project, with_error, with_warning};

fn old() -> String {
    CLEAN.replace("adl.inference-gateway.com/v1", "adl.dev/v1 # ours")
}

fn mended() -> String {
    CLEAN.replace("com/v1", "com/v1 # ours")
}

fn read(project: &Project, path: &str) -> String {
    fs::read_to_string(project.path(path)).unwrap()
}

#[test]
fn files_are_mended_in_place_and_a_clean_one_is_not_touched() {
    let project = Project::new(&[("a/agent.yaml", &old()), ("b/agent.yaml", CLEAN)]);
    let clean = fs::File::options().write(true).open(project.path("b/agent.yaml")).unwrap();
    clean.set_modified(std::time::UNIX_EPOCH).unwrap();
    project.run("fix .").exits(0).complains("fixed[legacy-api-version] apiVersion").prints("no problems");
    assert_eq!(read(&project, "a/agent.yaml"), mended());
    assert_eq!(project.path("b/agent.yaml").metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
    assert_eq!(project.run("fix .").exits(0).stderr, "");
}

#[test]
fn what_is_left_is_reported_as_validate_would() {
    let project = Project::new(&[("agent.yaml", &with_error().replace("kind: Agent", "kind: agent"))]);
    let fixed = project.run("fix --format json").exits(1);
    assert_eq!(read(&project, "agent.yaml"), with_error());
    assert_eq!(fixed.stdout, project.run("validate --format json").stdout);
}

#[test]
fn guesses_need_the_flag_and_settings_hold() {
    let project = Project::new(&[("agent.yaml", &with_warning())]);
    project.run("fix --fail-on warning").exits(1).prints("`adl fix --unsafe` can mend 1 finding.");
    project.write("adl.toml", "[rules]\nunknown-key = 'off'\n");
    project.run("fix --unsafe").exits(0);
    assert_eq!(read(&project, "agent.yaml"), with_warning());
    project.run("fix --unsafe --no-config --to v0.28.0").exits(0).complains("drop `stateTransitionHistory`");
    assert!(read(&project, "agent.yaml").ends_with("    debug: true\n"));
    project.run("fix --to v9").exits(2).complains("use `v0.28.0`");
}

#[test]
fn standard_input_is_fixed_onto_standard_output() {
    let project = Project::new(&[]);
    assert_eq!(project.pipe(&old(), "fix -").exits(0).complains("no problems").stdout, mended());
    assert_eq!(project.pipe("a: [", "fix -").exits(1).complains("error[syntax]").stdout, "a: [");
}

#[test]
fn a_diff_writes_nothing_and_shows_no_secret() {
    let secret = "q7Zp".repeat(5);
    let text = format!("{CLEAN}  config:\n    db:\n      password: {secret}\n").replace('\n', "\r\n");
    let project = Project::new(&[("agent.yaml", &text)]);
    assert_eq!(project.run("fix --diff").exits(0).stdout, "");
    let ran = project
        .run("fix --diff --unsafe")
        .exits(1)
        .prints("--- agent.yaml\n+++ agent.yaml\n@@ -12,4 +12,4 @@\n");
    assert!(!format!("{ran:?}").contains("q7Zp") && !ran.stdout.contains('\r'));
    ran.prints("-      password: ****").prints("${DB_PASSWORD}");
    assert_eq!(read(&project, "agent.yaml"), text);
}

#[test]
fn reports_carry_the_fix() {
    let project = Project::new(&[("agent.yaml", &old())]);
    let report = project.run("validate --format json").json();
    let found = &report["files"][0]["diagnostics"][0];
    assert_eq!((&found["fixable"], &found["fix"]["safe"]), (&json!(true), &json!(true)));
    let version = "adl.inference-gateway.com/v1";
    assert_eq!(found["fix"]["edits"], json!([{"op": "set", "pointer": "/apiVersion", "value": version}]));

    let sarif = project.run("validate --format sarif").json();
    let change = &sarif["runs"][0]["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"][0];
    let offset = |name: &str| change["deletedRegion"][name].as_u64().unwrap() as usize - 1;
    assert_eq!((offset("startLine"), offset("endLine")), (0, 0));
    let mut text = old();
    text.replace_range(
        offset("startColumn")..offset("endColumn"),
        change["insertedContent"]["text"].as_str().unwrap(),
    );
    assert_eq!(text, mended());
}
