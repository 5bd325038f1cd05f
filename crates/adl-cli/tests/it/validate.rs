use crate::{CLEAN, Project, Ran, adl_in, repository, with_error, with_warning};

#[test]
fn the_readmes_command_passes_and_prints_the_finding_that_it_shows() {
    let readme = std::fs::read_to_string(repository().join("README.md")).unwrap();
    let shown = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let ran = Ran::of(&mut adl_in(&repository(), "validate examples")).exits(0).prints(shown);
    let ran = ran.prints("Checked 9 files: 3 warnings");
    assert_eq!(ran.stdout.matches("--> ").count(), ran.stdout.matches("--> examples/mistakes/").count());
}

#[test]
fn the_default_input_is_agent_yaml() {
    let ran = Project::new(&[("agent.yaml", CLEAN), ("other.yaml", &with_error())]).run("validate").exits(0);
    assert_eq!((&*ran.stdout, &*ran.stderr), ("Checked 1 file: no problems.\n", ""));
    Project::new(&[]).run("validate").exits(2).complains("there is no agent.yaml in this folder");
}

#[test]
fn the_exit_code_follows_the_threshold() {
    let project = Project::new(&[("e.yaml", &with_error()), ("w.yaml", &with_warning()), ("s.yaml", "a: [")]);
    project.run("validate w.yaml").exits(0).prints("1 warning");
    project.run("validate w.yaml --fail-on warning").exits(1);
    project.run("validate w.yaml --fail-on warning --schema-only").exits(0).prints("no problems");
    project.run("validate e.yaml w.yaml").exits(1).prints("Checked 2 files: 1 error, 1 warning.");
    project.run("validate s.yaml").exits(1).prints("error[syntax]");
}

#[test]
fn bad_usage_exits_with_2() {
    let project = Project::new(&[("agent.yaml", CLEAN)]);
    project.run("validate --format xml").exits(2).complains("sarif");
    project.run("validate --threads 0").exits(2).complains("--threads");
    project.run("validate --config a --no-config").exits(2).complains("cannot be used with");
    project.run("").exits(2).complains("Usage");
}

#[test]
fn an_unreadable_path_does_not_stop_the_rest() {
    let project = Project::new(&[("e.yaml", &with_error())]);
    let ran =
        project.run("validate gone.yaml e.yaml --format json").exits(2).complains("cannot read gone.yaml");
    assert_eq!(ran.files(), ["e.yaml"]);
    assert_eq!(project.run("validate gone.yaml --format sarif").exits(2).stdout, "");
}

#[test]
fn standard_input_is_read_once_and_can_be_named() {
    let project = Project::new(&[("a.yaml", CLEAN)]);
    assert_eq!(
        project.pipe(CLEAN, "validate - a.yaml - --format json").exits(0).files(),
        ["<stdin>", "a.yaml"]
    );
    project.pipe(&with_error(), "validate - --stdin-filename x/b.yaml").exits(1).prints("--> x/b.yaml:12:11");
    project.run("validate -").exits(1).prints("error[empty-file]");
}

#[test]
fn a_file_above_the_limit_is_a_finding() {
    let project = Project::new(&[]);
    let file = std::fs::File::create(project.path("agent.yaml")).unwrap();
    file.set_len(adl_source::MAX_BYTES as u64 * 2).unwrap();
    project.run("validate").exits(1).prints("error[limit-exceeded]");
}

#[test]
fn the_schema_is_a_revision_or_a_file() {
    let newer = CLEAN.replace(", stateTransitionHistory: false", "");
    let own = r#"{"type": "object", "required": ["owner"]}"#;
    let project = Project::new(&[("agent.yaml", &newer), ("own.json", own), ("bad.json", "{\n\"type\": }")]);
    project.run("validate").exits(0);
    project.run("validate --schema v0.25.0").exits(1).prints("stateTransitionHistory");
    project.run("validate --schema own.json --schema-only").exits(1).prints("`owner`");
    project.run("validate --schema v9").exits(2).complains("v0.25.0");
    project.run("validate --schema gone.json").exits(2).complains("cannot read gone.json");
    project.run("validate --schema bad.json").exits(2).complains("bad.json: line 2");
}

#[test]
fn schema_print_gives_the_committed_files() {
    for (revision, file) in [("", "current.schema.json"), ("v0.25.0", "schema.json")] {
        let committed = std::fs::read_to_string(repository().join("schema/v1").join(file)).unwrap();
        assert!(Project::new(&[]).run(&format!("schema print {revision}")).exits(0).stdout == committed);
    }
    Project::new(&[]).run("schema print v9").exits(2).complains("v0.25.0");
}

#[test]
fn a_pipe_gets_colour_only_on_request() {
    let project = Project::new(&[("agent.yaml", &with_error())]);
    let is_coloured = |line: &str, variables: &[(&str, &str)]| {
        Ran::of(project.command(line).envs(variables.iter().copied())).stdout.contains('\u{1b}')
    };
    assert!(!is_coloured("validate", &[]));
    assert!(is_coloured("validate --color always", &[("NO_COLOR", "1")]));
    assert!(is_coloured("validate", &[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured("validate", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(!is_coloured("validate --color never", &[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured("validate --color always --format json", &[]));

    let coloured = project.run("validate --color always").stdout;
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), project.run("validate").stdout);
}
