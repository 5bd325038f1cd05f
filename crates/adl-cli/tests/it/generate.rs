use crate::Project;

const MANIFEST: &str = "\
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata: {name: tides, description: Reports tide times for any harbour, version: 1.0.0}
spec:
  capabilities: {streaming: true, pushNotifications: false}
  server: {port: 8080}
  language:
    go: {module: example.com/tides, version: '1.26.4'}
";

#[test]
fn a_check_fails_until_the_project_is_written_and_again_after_a_change() {
    let project =
        Project::new(&[("agent.yaml", MANIFEST), ("moved.yaml", &MANIFEST.replace("8080", "9090"))]);
    project.run("generate -o out --dry-run").exits(0).prints("create   main.go");
    project.run("generate -o out --check").exits(1);
    project.run("generate -o out --template minimal").exits(0).complains("skipped hook: go mod tidy");
    project.run("generate -o out --check").exits(0).prints("up to date");
    project.run("generate -o out --check -f moved.yaml").exits(1).prints("+# A2A_SERVER_PORT=9090");
    assert_eq!(
        project.run("generate -o out --format json").exits(0).json()["files"][0]["action"],
        "unchanged"
    );
}

#[cfg(unix)]
#[test]
fn hooks_run_only_with_consent_and_a_failing_one_fails_the_run() {
    let manifest =
        format!("{MANIFEST}  hooks:\n    post: ['cp ../agent.yaml ran.yaml && exit 3', 'touch later']\n");
    let project = Project::new(&[("agent.yaml", &manifest)]);
    project.run("generate -o out").exits(0).complains("skipped hook: cp");
    project.run("validate out/ran.yaml").exits(2);
    project.run("generate -o out --hooks").exits(1).complains("exit status: 3");
    project.run("validate out/ran.yaml").exits(0);
    project.run("validate out/later").exits(2);
}

#[test]
fn an_error_is_shown_on_the_manifests_line_and_nothing_is_written() {
    let project =
        Project::new(&[("agent.yaml", &format!("{MANIFEST}  config:\n    a2a: {{debug: true}}\n"))]);
    project.run("generate -o out").exits(1).complains("error[generate-name]").complains("agent.yaml:10:18");
    project.run("validate out").exits(2).complains("cannot read out");
}

#[test]
fn the_check_of_an_edited_file_keeps_its_tabs_and_names_the_way_out() {
    let project = Project::new(&[("agent.yaml", MANIFEST), ("out/main.go", "\tmine\n")]);
    project.run("generate -o out --check").exits(1).prints("\n-\tmine\n").prints("--overwrite");
}

#[test]
fn flags_hold_until_they_are_forgotten() {
    let project = Project::new(&[("agent.yaml", MANIFEST)]);
    let added = [
        ".github/workflows/ci.yml",
        ".github/workflows/cd.yml",
        ".flox/env.json",
        ".devcontainer/devcontainer.json",
        "k8s/deployment.yaml",
    ];
    project.run("generate --ci --flox --deployment kubernetes").exits(0).complains("--adl-git");
    project.run("generate --cd --devcontainer --adl-git https://git.test/adl#v1").exits(0);
    assert!(added.iter().all(|path| project.path(path).is_file()));
    project.run("generate --check").exits(0).prints("The project is up to date.");
    let ran = project.run("generate --forget-flags").exits(0);
    assert!(added.iter().all(|path| ran.stdout.contains(&format!("leftover {path}"))), "{}", ran.stdout);
    project
        .run("generate --adl-git https://me:hunter2pass@git.test/adl")
        .exits(2)
        .complains("holds a secret");
}

#[test]
fn a_release_sets_the_version_and_keeps_the_rest() {
    let project = Project::new(&[("agent.yaml", MANIFEST)]);
    project.run("set-version 2.0").exits(2).complains("1.2.3");
    project.run("set-version 2.0.1").exits(0);
    let text = std::fs::read_to_string(project.path("agent.yaml")).unwrap();
    assert_eq!(text, MANIFEST.replace("1.0.0", "2.0.1"));
}
