use std::fs;

use serde_json::Value;

use crate::Project;

pub(crate) const OLD: &str = r#"{
  "name": "Tide tables",
  "description": "Gives the times and heights of tides for any harbour",
  "version": "1.2.0",
  "protocolVersion": "0.3.0",
  "url": "https://tides.example.com/a2a",
  "capabilities": {"streaming": true},
  "defaultInputModes": ["text/plain"],
  "defaultOutputModes": ["text/plain"],
  "skills": [{"id": "tides", "name": "Tides", "description": "Lists the coming tides for a named harbour", "tags": ["sea"]}]
}"#;

#[test]
fn the_card_goes_to_stdout_and_the_notes_to_stderr() {
    let project = Project::new(&[("old.json", OLD)]);
    let ran = project.run("card migrate old.json").exits(0).complains("Changed:");
    assert_eq!(ran.json()["supportedInterfaces"][0]["protocolVersion"], "0.3");
    assert_eq!(
        project.pipe(&ran.stdout, "card migrate -").exits(0).complains("no change").stdout,
        ran.stdout
    );

    let ran = project.run("card migrate old.json --compat --format json").exits(0);
    assert_eq!(ran.json()["url"], ran.json()["supportedInterfaces"][0]["url"]);
    assert!(serde_json::from_str::<Value>(&ran.stderr).unwrap()["changes"][0]["message"].is_string());
    project.run("card migrate old.json --protocol-version 1.0").prints(r#""protocolVersion": "1.0""#);
    project.run("card migrate old.json --protocol-version new").exits(2).complains("MAJOR.MINOR");
}

#[test]
fn what_only_a_person_knows_makes_the_exit_code_1() {
    let untagged = OLD.replace(r#", "tags": ["sea"]"#, "");
    Project::new(&[])
        .pipe(&untagged, "card migrate -")
        .exits(1)
        .prints("supportedInterfaces")
        .complains("tags");
}

#[test]
fn bad_input_is_located_and_left_alone() {
    let project = Project::new(&[("bad.json", "{\n\"name\": }"), ("card.yaml", "name: Tides\nskills: []\n")]);
    project.run("card migrate bad.json --in-place").exits(2).complains("bad.json:2:");
    project.run("card migrate card.yaml --in-place").exits(2).complains("YAML");
    project.run("card migrate - --in-place").exits(2).complains("needs a file");
    assert_eq!(fs::read_to_string(project.path("bad.json")).unwrap(), "{\n\"name\": }");
}

#[test]
fn a_secret_is_written_to_a_file_but_never_printed() {
    let password = ["k7Qz", "91xWp3Lm"].concat();
    let project =
        Project::new(&[("old.json", &OLD.replace("https://", &format!("https://svc:{password}@")))]);
    for line in ["card migrate old.json", "card migrate old.json --format json", "card migrate old.json -o -"]
    {
        let ran = project.run(line).exits(1).complains("secret");
        assert!(ran.stdout.is_empty() && !ran.stderr.contains(&password), "{ran:?}");
    }
    assert!(!format!("{:?}", project.run("card migrate old.json -o new.json")).contains(&password));
    assert!(fs::read_to_string(project.path("new.json")).unwrap().contains(&password));
}

#[cfg(unix)]
#[test]
fn writing_in_place_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new(&[("cards/old.json", OLD)]);
    let target = project.path("cards/old.json");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("cards/old.json", project.path("link.json")).unwrap();
    assert_eq!(project.run("card migrate link.json --in-place").exits(0).stdout, "");
    assert!(project.path("link.json").is_symlink());
    assert!(fs::read_to_string(&target).unwrap().contains("supportedInterfaces"));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(project.path("cards").read_dir().unwrap().count(), 1);
    project
        .run("card migrate link.json -o absent/new.json")
        .exits(2)
        .complains("cannot write absent/new.json");
}
