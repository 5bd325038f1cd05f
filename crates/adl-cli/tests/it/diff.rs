//! `adl diff`, on files and on real git repositories.

use std::process::Command;

use crate::{CLEAN, Project, Ran, adl_in};

fn moved() -> String {
    CLEAN.replace("8080", "9090")
}

fn git(project: &Project, line: &str) {
    let mut git = Command::new("git");
    git.current_dir(project.path(".")).env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
    git.args(["-c", "user.name=Tides", "-c", "user.email=tides@example.com", "-c", "commit.gpgsign=false"]);
    Ran::of(git.args(line.split(' '))).exits(0);
}

/// `echo/agent.yaml` is committed, and has another port in the working tree.
fn repository(more: &[(&str, &str)]) -> Project {
    let project = Project::new(&[&[("echo/agent.yaml", CLEAN)], more].concat());
    ["init -q", "add .", "commit -q -m Start"].iter().for_each(|line| git(&project, line));
    project.write("echo/agent.yaml", moved());
    project
}

#[test]
fn the_exit_code_follows_the_version() {
    let bumped = moved().replace("0.1.0", "0.2.0");
    let project = Project::new(&[("old.yaml", CLEAN), ("new.yaml", &moved()), ("bumped.yaml", &bumped)]);
    project.run("diff old.yaml old.yaml").exits(0).prints("No changes");
    project.run("diff old.yaml new.yaml").exits(1).prints("from 8080 to 9090").prints("to 0.2.0 or later");
    project.run("diff bumped.yaml new.yaml").exits(1).prints("backwards");
    project.pipe(&bumped, "diff old.yaml -").exits(0).prints("which is enough");
    project
        .run("diff old.yaml new.yaml --format markdown")
        .exits(1)
        .prints("| breaking | `/spec/server/port` |");
    assert_eq!(
        project.run("diff old.yaml new.yaml --format json").exits(1).json(),
        serde_json::json!({
            "version": 1, "verdict": "breaking", "passes": false, "oldVersion": "0.1.0", "newVersion": "0.1.0",
            "bumpNeeded": "minor", "bumpMade": "none", "leastVersion": "0.2.0",
            "changes": [{"pointer": "/spec/server/port", "kind": "breaking",
                         "message": "`server.port` changed from 8080 to 9090"}],
        })
    );
}

#[test]
fn an_unreadable_side_is_named() {
    let project = Project::new(&[("old.yaml", CLEAN), ("bad.yaml", &CLEAN.replace("8080", "[]"))]);
    project.run("diff old.yaml bad.yaml").exits(2).complains("bad.yaml: line 12").complains("adl validate");
    project.pipe(&CLEAN.replace("0.1.0", "next"), "diff - old.yaml").exits(2).complains("input: line 6");
    project.run("diff old.yaml gone.yaml").exits(2).complains("cannot read gone.yaml");
    project.run("diff - -").exits(2).complains("only one");
}

#[test]
fn a_path_in_git_is_relative_to_the_working_directory() {
    let project = repository(&[("agent.yaml", "not a manifest")]);
    project.run("diff HEAD:echo/agent.yaml echo/agent.yaml").exits(1).prints("from 8080 to 9090");
    let absolute = format!("HEAD:{}", project.path("echo/agent.yaml").display());
    for old in
        ["HEAD:agent.yaml", "HEAD:../echo/agent.yaml", "HEAD:echo/agent.yaml", ":agent.yaml", &absolute]
    {
        let mut adl = adl_in(&project.path("echo"), "diff");
        Ran::of(adl.args([old, "agent.yaml"])).exits(1).prints("from 8080 to 9090");
    }
    project.write("new/agent.yaml", CLEAN);
    Ran::of(&mut adl_in(&project.path("new"), "diff HEAD:agent.yaml agent.yaml"))
        .exits(2)
        .complains("has no file `new/agent.yaml`");
}

#[test]
fn faults_of_git_are_told_apart() {
    let project = repository(&[("huge.yaml", &"#".repeat(adl_source::MAX_BYTES + 200_000))]);
    for (old, complaint) in [
        ("nowhere:echo/agent.yaml", "`nowhere` is no revision"),
        ("--all:echo/agent.yaml", "`--all` is no revision"),
        ("HEAD:gone.yaml", "has no file `gone.yaml`"),
        ("HEAD:echo", "has no file `echo`"),
        ("HEAD:../agent.yaml", "outside the repository"),
        ("HEAD:huge.yaml", "HEAD:huge.yaml: line 1"),
    ] {
        project.run(&format!("diff -- {old} echo/agent.yaml")).exits(2).complains(complaint);
    }
    let line = "diff HEAD:echo/agent.yaml echo/agent.yaml";
    Ran::of(project.command(line).env("PATH", project.path("echo")))
        .exits(2)
        .complains("`git` was not found");
    let plain = Project::new(&[]);
    Ran::of(plain.command(line).env("GIT_CEILING_DIRECTORIES", plain.path("..")))
        .exits(2)
        .complains("inside a git repository");
}

#[test]
#[cfg(unix)]
fn an_existing_file_wins_and_committed_links_are_followed() {
    let project = repository(&[]);
    std::os::unix::fs::symlink("echo/agent.yaml", project.path("link.yaml")).unwrap();
    ["add link.yaml", "commit -q -m Link"].iter().for_each(|line| git(&project, line));
    project.run("diff HEAD:link.yaml link.yaml").exits(1).prints("from 8080 to 9090");
    project.write("HEAD:link.yaml", moved());
    project.run("diff HEAD:link.yaml link.yaml").exits(0).prints("No changes");
}
