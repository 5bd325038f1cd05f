use adl_diagnostics::format::Format;

use crate::{CLEAN, Project, Ran, with_error, with_warning};

fn run(format: &str) -> Ran {
    let project =
        Project::new(&[("a.yaml", &with_error()), ("b.yaml", CLEAN), ("c d.yaml", &with_warning())]);
    project.run(&format!("validate . --format {format}")).exits(1)
}

#[test]
fn human_shows_the_source() {
    run("human")
        .prints("error[out-of-range]: port 99999 is above 65535\n  --> a.yaml:12:11\n")
        .prints("12 |     port: 99999\n   |           ^^^^^\n")
        .prints(
            "Checked 3 files: 1 error, 1 warning.\n`adl fix --unsafe` can mend 1 finding.\nFor more about a rule, try `adl explain out-of-range`.\n",
        );
}

#[test]
fn short_and_github_have_a_line_for_each_finding() {
    let short =
        run("short").prints("a.yaml:12:11: error[out-of-range]: ").prints("\nc d.yaml:13:5: warning[");
    let github =
        run("github").prints("::error title=adl (out-of-range),file=a.yaml,line=12,endLine=12,col=11,");
    assert_eq!((short.stdout.lines().count(), github.stdout.lines().count()), (2, 2));
}

#[test]
fn json_lists_every_file() {
    let json = run("json").json();
    let valid: Vec<_> = json["files"].as_array().unwrap().iter().map(|file| &file["valid"]).collect();
    assert_eq!(valid, [false, true, true]);
    let found = &json["files"][0]["diagnostics"][0];
    assert_eq!(found["pointer"], "/spec/server/port");
    assert_eq!(["line", "column", "endLine", "endColumn"].map(|key| &found[key]), [12, 11, 12, 16]);
}

#[test]
fn sarif_carries_the_rules() {
    let run = &run("sarif").json()["runs"][0];
    let result = &run["results"][1];
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "c%20d.yaml");
    assert_eq!(
        run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
        "unknown-key"
    );
}

#[test]
fn gitlab_paths_are_relative_even_if_given_absolute() {
    let project = Project::new(&[("team/agent.yaml", &with_error())]);
    let issues =
        Ran::of(project.command("validate --format gitlab").arg(project.path("team"))).exits(1).json();
    assert_eq!(issues[0]["location"]["path"], "team/agent.yaml");
    assert_eq!(issues[0]["location"]["lines"]["begin"], 12);
}

#[test]
fn junit_failures_follow_the_threshold() {
    for (arguments, failures) in [("junit", 1), ("junit --fail-on warning", 2)] {
        let xml = run(arguments).stdout;
        let document = roxmltree::Document::parse(&xml).unwrap();
        let count = |tag| document.descendants().filter(|node| node.has_tag_name(tag)).count();
        assert_eq!((count("testcase"), count("failure")), (3, failures));
    }
}

#[test]
fn no_format_shows_a_secret() {
    let token = ["ghp", "_", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].concat();
    let project = Project::new(&[("agent.yaml", &CLEAN.replace("8080", &token))]);
    for format in Format::ALL {
        let ran = project.run(&format!("validate --format {format}")).exits(1);
        assert!(!ran.stdout.contains("c3D4e5"), "{}", ran.stdout);
    }
}
