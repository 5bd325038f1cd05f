use crate::{CLEAN, Project, Ran, adl_in, with_error, with_warning};

const STRICT: &str = "[rules]\nunknown-key = 'error'\n";

#[test]
fn the_nearest_file_above_each_input_applies() {
    let manifest = with_warning();
    let project = Project::new(&[
        ("adl.toml", STRICT),
        ("a/deep/agent.yaml", &manifest),
        ("b/adl.toml", "[rules]\nunknown-key = 'off'\n"),
        ("b/agent.yaml", &manifest),
    ]);
    project.run("validate .").exits(1).prints("Checked 2 files: 1 error (1 silenced).");
    Ran::of(&mut adl_in(&project.path("a/deep"), "validate")).exits(1);
    project.run("validate . --no-config").exits(0).prints("2 warnings");
    project.run("validate . --config b/adl.toml").exits(0).prints("no problems (2 silenced)");
    project.pipe(&manifest, "validate -").exits(1);
    project.pipe(&manifest, "validate - --stdin-filename b/new.yaml").exits(0);
}

#[test]
fn paths_are_relative_to_the_settings_file() {
    let project = Project::new(&[
        ("adl.toml", "[[ignore]]\npath = 'old/*.yaml'\npointer = '/spec/*/port'\n"),
        ("ci/adl.toml", "[[ignore]]\npath = '../new'\n"),
        ("old/agent.yaml", &with_error()),
        ("new/agent.yaml", &with_error()),
    ]);
    Ran::of(&mut adl_in(&project.path("old"), "validate")).exits(0);
    project.run("validate new").exits(1);
    project.run("validate new --config ci/adl.toml").exits(0);
}

#[test]
fn exclude_applies_to_walks_only() {
    let project = Project::new(&[
        ("adl.toml", "exclude = ['fixtures/**', '**/*.draft.yaml']"),
        ("agent.yaml", CLEAN),
        ("x/a.draft.yaml", CLEAN),
        ("fixtures/agent.yaml", "a: ["),
    ]);
    assert_eq!(project.run("validate . --format json").exits(0).files(), ["agent.yaml"]);
    project.run("validate fixtures x/a.draft.yaml").exits(1).prints("Checked 2 files");
}

#[test]
fn unused_entries_are_reported_by_runs_that_cover_them() {
    let entries = "[[ignore]]\nrule = 'out-of-range'\n[[ignore]]\npath = 'a/agent.yaml'\n\
                   [[ignore]]\npath = 'gone/*.yaml'\n[[ignore]]\npath = 'vendor'\n[[ignore]]\npath = 'b'\n";
    let project = Project::new(&[
        ("adl.toml", entries),
        (".gitignore", "vendor"),
        ("a/agent.yaml", CLEAN),
        ("b/agent.yaml", &with_warning()),
        ("vendor/agent.yaml", &with_warning()),
    ]);
    let lines = |arguments: &str| -> Vec<String> {
        let ran = project.run(&format!("validate --format short {arguments}")).exits(0);
        ran.stdout.lines().map(|line| line.split(": ").next().unwrap().to_owned()).collect()
    };
    assert_eq!(lines("."), ["adl.toml:1:1", "adl.toml:3:1", "adl.toml:5:1"]);
    assert_eq!(lines("a/agent.yaml"), ["adl.toml:3:1"]);
    assert_eq!(lines("b"), [""; 0]);
    assert_eq!(lines(". --schema-only"), [""; 0]);
    let ran = project.run("validate . --fail-on warning").exits(1).prints("warning[unused-suppression]");
    ran.prints("3 | [[ignore]]").prints("Checked 2 files: 3 warnings (1 silenced).");
}

#[test]
fn broken_settings_are_reported_once() {
    let project = Project::new(&[
        ("a/adl.toml", "[rules]\nunknown-kye = 'off'\n"),
        ("a/1.yaml", CLEAN),
        ("a/2.yaml", CLEAN),
        ("b/agent.yaml", CLEAN),
    ]);
    let ran = project.run("validate . --format json").exits(2);
    assert_eq!(ran.files(), ["b/agent.yaml"]);
    assert_eq!(ran.stderr.lines().count(), 1);
    ran.complains("adl.toml: line 2, column 1: unknown rule `unknown-kye`; did you mean `unknown-key`?");
    project.run("validate b --config gone.toml").exits(2).complains("cannot read gone.toml");
}

#[test]
fn settings_may_be_utf16_with_crlf() {
    let project = Project::new(&[("agent.yaml", &with_warning())]);
    let text = format!("\u{feff}{}", STRICT.replace('\n', "\r\n"));
    project.write("adl.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.run("validate").exits(1).prints("error[unknown-key]");
}

#[test]
fn a_comment_silences_a_warning_in_place() {
    let manifest =
        with_warning().replace("debgu: true", "debgu: true # adl: ignore[unknown-key] read by our fork");
    let project = Project::new(&[("agent.yaml", &manifest), ("adl.toml", STRICT)]);
    project.run("validate --fail-on warning").exits(0).prints("no problems (1 silenced)");
}
