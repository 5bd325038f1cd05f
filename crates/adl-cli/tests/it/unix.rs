//! Links, special files and failing streams.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::{CLEAN, Project, Ran, with_error};

#[test]
fn links_and_fifos_cannot_trap_a_walk() {
    let project = Project::new(&[("d/a.yaml", CLEAN), ("outside/b.yaml", CLEAN)]);
    let fifos = ["d/agent.yaml", "d/.gitignore", "d/adl.toml"].map(|path| project.path(path));
    assert!(Command::new("mkfifo").args(fifos).status().unwrap().success());
    for (link, target) in [
        ("loop", "."),
        ("self.yaml", "self.yaml"),
        ("broken.yaml", "gone"),
        ("fifo.yaml", "agent.yaml"),
        ("same.yaml", "a.yaml"),
        ("linked.yaml", "../outside/b.yaml"),
    ] {
        symlink(target, project.path("d").join(link)).unwrap();
    }
    assert_eq!(project.run("validate d --format json").exits(0).files(), ["d/a.yaml", "d/linked.yaml"]);

    symlink("gone", project.path("d/agent.yml")).unwrap();
    project.run("validate d").exits(2).complains("cannot read d/agent.yml");
}

#[test]
fn an_endless_input_is_cut_off_at_the_limit() {
    let project = Project::new(&[]);
    project.run("validate /dev/zero").exits(1).prints("error[limit-exceeded]");
    let zeros = std::fs::File::open("/dev/zero").unwrap();
    Ran::of(project.command("validate -").stdin(zeros)).exits(1).prints("error[limit-exceeded]");
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let project = Project::new(&[("clean.yaml", CLEAN)]);
    (0..400).for_each(|n| project.write(format!("many/{n}.yaml"), with_error()));
    for (line, code) in
        [("validate many", 1), ("validate clean.yaml", 0), ("schema print", 0), ("explain", 0)]
    {
        let (_, writer) = std::io::pipe().unwrap();
        assert_eq!(Ran::of(project.command(line).stdout(writer)).exits(code).stderr, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failure() {
    let project = Project::new(&[("agent.yaml", CLEAN)]);
    let full = || std::fs::File::options().write(true).open("/dev/full").unwrap();
    for line in ["validate", "schema print", "--help", "--version"] {
        Ran::of(project.command(line).stdout(full())).exits(2).complains("cannot write to standard output");
        Ran::of(project.command(line).stdout(full()).stderr(full())).exits(2);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn odd_file_names_are_checked_and_shown_harmlessly() {
    use std::os::unix::ffi::OsStrExt;

    let project = Project::new(&[]);
    project.write(std::ffi::OsStr::from_bytes(b"\xff\x1b[2J.yaml"), with_error());
    project.run("validate .").exits(1).prints("--> \u{fffd}\\u001B[2J.yaml:12:11");
    project.run("validate . --format sarif").exits(1).prints("%FF%1B%5B2J.yaml");
    let folder = std::path::Path::new(std::ffi::OsStr::from_bytes(b"\xff"));
    project.write(folder.join("agent.yaml"), CLEAN);
    for line in ["run --goal a --store ../runs.db", "serve --port 0 --store ../runs.db"] {
        Ran::of(project.command(line).current_dir(project.path(folder))).exits(2).complains("not UTF-8");
    }
    project.run("validate gone\u{1b}[2J").exits(2).complains("cannot read gone\\u001B[2J");
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_takes_no_file_is_a_failure() {
    let project = Project::new(&[("agent.yaml", CLEAN)]);
    // Unlike a folder without write permission, /proc refuses root too.
    for line in [
        "init tides --defaults --path /proc",
        "generate -o /proc",
        "card generate --url https://echo.dev/a2a -o /proc/card.json",
        "man -o /proc",
        "runs list --store /proc/runs.db",
    ] {
        project.run(line).exits(2).complains("/proc");
    }
}

#[test]
fn a_broken_link_to_the_settings_is_a_failure() {
    for target in ["adl.toml", "gone"] {
        let project = Project::new(&[("agent.yaml", CLEAN)]);
        symlink(target, project.path("adl.toml")).unwrap();
        project.run("validate").exits(2).complains("cannot read adl.toml");
    }
}
