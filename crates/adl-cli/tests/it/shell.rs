//! Completions and man pages.

use std::process::Command;

use crate::{Project, Ran};

#[test]
fn every_shell_gets_the_commands() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        Project::new(&[])
            .run(&format!("completions {shell}"))
            .exits(0)
            .prints("set-version")
            .prints("fail-on");
    }
}

#[test]
#[ignore = "needs bash"]
fn bash_completes_a_subcommand_and_a_value() {
    let project = Project::new(&[]);
    project.write("adl.bash", project.run("completions bash").stdout);
    for (words, expected) in [
        ("card mi", "migrate\n"),
        ("validate --format sa", "sarif\n"),
        ("init --language ru", "rust\n"),
        ("explain unknown-k", "unknown-key\n"),
        ("schema print cu", "current\n"),
    ] {
        let script = format!(
            "source adl.bash; COMP_WORDS=(adl {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _adl adl \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[@]}}\""
        );
        let ran = Ran::of(Command::new("bash").current_dir(project.path("")).args(["-c", &script]));
        assert_eq!(ran.stdout, expected);
    }
}

#[test]
fn there_is_a_man_page_for_each_command() {
    let project = Project::new(&[]);
    project.run("man").exits(0).prints(".TH adl 1").prints("validate");
    project.run("man -o man/man1").exits(0);
    let page = std::fs::read_to_string(project.path("man/man1/adl-card-migrate.1")).unwrap();
    assert!(page.contains(r"\-\-in\-place"), "{page}");
    assert!(page.contains(".SH SYNOPSIS\nadl card migrate [OPTIONS] "), "{page}");
}
