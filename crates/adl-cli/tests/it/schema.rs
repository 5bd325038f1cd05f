use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{Project, Ran, repository};

pub(crate) fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display())))
        .unwrap()
}

fn pin() -> Value {
    read_json(&repository().join("schema/pinned.json"))
}

pub(crate) fn canonical_path() -> PathBuf {
    repository().join(format!("../shared/canonical/adl/{}.schema.json", pin()["tag"].as_str().unwrap()))
}

fn port(maximum: u32) -> Value {
    json!({"type": "object", "properties": {"port": {"type": "integer", "maximum": maximum}}})
}

fn pair(old: &Value, new: &Value) -> Project {
    Project::new(&[("old.json", &old.to_string()), ("new.json", &new.to_string())])
}

#[test]
fn a_narrowed_schema_fails_with_a_true_witness() {
    let (old, new) = (port(9000), port(80));
    let project = pair(&old, &new);
    let report = project.run("schema diff old.json new.json --format json").exits(1).json();
    assert_eq!((&report["version"], &report["verdict"]), (&json!(1), &json!("breaking")));
    let [change] = &report["changes"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!([&change["pointer"], &change["kind"], &change["acceptedBy"]], ["/port", "breaking", "old"]);
    assert!(
        jsonschema::is_valid(&old, &change["witness"]) && !jsonschema::is_valid(&new, &change["witness"])
    );

    project
        .run("schema diff old.json new.json")
        .exits(1)
        .prints("breaking    /port\n")
        .prints(&format!("only the old schema accepts {}\n", change["witness"]))
        .prints("verdict: breaking (1 change: 1 breaking)\n");
    project.run("schema diff old.json new.json --format markdown").exits(1).prints("| breaking | `/port` | ");
    project.run("schema diff new.json old.json").exits(0).prints("verdict: compatible");
}

#[test]
fn a_change_without_a_witness_has_nulls() {
    let project = pair(&port(80), &json!({"type": "object"}));
    let report = project.run("schema diff old.json new.json --format json").exits(1).json();
    for field in ["witness", "acceptedBy"] {
        assert_eq!(report["changes"][0].get(field), Some(&Value::Null), "{report}");
    }
}

#[test]
fn undecided_fails() {
    let project = pair(&json!({"pattern": "^(a|b)*$"}), &json!({"pattern": "^(a*b*)*$"}));
    project.run("schema diff old.json new.json").exits(1).prints("verdict: undecided");
}

#[test]
fn a_side_is_a_file_standard_input_or_a_revision() {
    let project = Project::new(&[("current", "type: string\n")]);
    let printed = project.run("schema print v0.25.0").stdout;
    project.pipe(&printed, "schema diff v0.25.0 -").exits(0).prints("verdict: equivalent (no changes)\n");
    project.pipe("type: string", "schema diff ./current -").exits(0);
    project.run("schema diff current v0.25.0").exits(1).prints("stateTransitionHistory");
}

#[test]
fn check_fails_on_drift_that_diff_lets_pass() {
    let project = Project::new(&[]);
    let printed = project.run(&format!("schema print {}", pin()["tag"].as_str().unwrap())).exits(0).stdout;
    project.pipe(&printed, "schema check -").exits(0);
    for (key, property, kind) in [
        ("note", json!({"type": "string"}), "additive"),
        ("kind", json!({"type": "string", "const": "Agent", "default": "Other"}), "default"),
    ] {
        let mut drifted: Value = serde_json::from_str(&printed).unwrap();
        drifted["properties"][key] = property;
        project.write("drifted.json", drifted.to_string());
        project.run("schema diff v0.25.0 drifted.json").exits(0);
        let report = project.run("schema check drifted.json --format json").exits(1).json();
        assert_eq!(report["changes"][0]["kind"], kind, "{report}");
    }
}

#[test]
fn bad_input_names_the_file_and_the_cause() {
    let project = Project::new(&[]);
    for (text, cause) in [
        ("[1]", "no JSON Schema"),
        ("{\"type\": ", "line 1"),
        (r#"{"$schema": "https://json-schema.org/draft/2020-12/schema"}"#, "07"),
        (r#"{"$ref": "other.json"}"#, "other.json"),
        (r##"{"$ref": "#/definitions/gone"}"##, "gone"),
        (r##"{"$ref": "#"}"##, "$ref"),
    ] {
        project.write("bad.json", text);
        for line in ["schema diff current bad.json", "schema check bad.json"] {
            assert_eq!(project.run(line).exits(2).complains("bad.json: ").complains(cause).stdout, "");
        }
    }
    project.run("schema diff v9.9.9 current").exits(2).complains("unknown schema revision `v9.9.9`");
    project.run("schema diff current gone.json").exits(2).complains("cannot read gone.json");
    project.run("schema diff - -").exits(2).complains("both be standard input");
    project.pipe("[1]", "schema check -").exits(2).complains("<stdin>: ");
}

#[test]
fn no_format_shows_a_secret_or_a_control_character() {
    let token = ["ghp", "_", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].concat();
    let password = ["x9Kq", "27vLm4Zp"].concat();
    let with = |token: &str, password: &str| json!({"properties": {"a\u{1b}[2J|\nb": {"enum": ["a", token]}, "password": {"enum": ["a", password]}}});
    let project = pair(&with(&token, &password), &with("b", "b"));
    for format in ["human", "json", "markdown"] {
        let shown = project.run(&format!("schema diff old.json new.json --format {format}")).exits(1).stdout;
        assert!(shown.contains("****") && !shown.contains(&token) && !shown.contains(&password), "{shown}");
        assert!(!shown.contains('\u{1b}') && !shown.contains("|\nb"), "{shown}");
    }
}

#[test]
#[ignore = "needs ../shared/canonical"]
fn the_pinned_revision_equals_the_canonical_file() {
    let (pin, path) = (pin(), canonical_path());
    let digest = Sha256::digest(fs::read(&path).expect("the canonical schema is missing"));
    assert_eq!(pin["sha256"], digest.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    assert!(pin["url"].as_str().unwrap().contains(&format!("/{}/", pin["tag"].as_str().unwrap())));

    let project = Project::new(&[]);
    let report = Ran::of(project.command("schema check --format json").arg(path)).exits(0).json();
    assert_eq!(report, json!({"version": 1, "verdict": "equivalent", "changes": []}));
}
