//! `adl init`.

use std::fs;
use std::process::Command;

use adl_codegen::starter::{Setting, Starter};
use adl_source::Value;
use adl_validate::{Revision, Schema, Validator};

use crate::{Project, Ran};

/// With a home of its own, and none of the caller's `ADL_*` variables.
fn init(project: &Project, flags: &str) -> Command {
    let mut command = project.command(&format!("init {flags}"));
    command.env("HOME", project.path("home")).env("USERPROFILE", project.path("home"));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("ADL_")) {
        command.env_remove(name);
    }
    command
}

#[track_caller]
fn assert_holds(project: &Project, file: &str, expected: &[(&str, &str)]) {
    let manifest: serde_json::Value = serde_yaml::from_slice(&fs::read(project.path(file)).unwrap()).unwrap();
    for (pointer, json) in expected {
        assert_eq!(
            manifest.pointer(pointer).map_or("absent".to_owned(), ToString::to_string),
            *json,
            "{pointer}"
        );
    }
}

fn clean_under_every_revision() -> impl Fn(&str) {
    let validators: Vec<_> =
        Revision::ALL.iter().map(|&revision| Validator::new().schema(Schema::builtin(revision))).collect();
    move |text| {
        for validator in &validators {
            assert_eq!(validator.validate(text).diagnostics(), [], "{text}");
        }
    }
}

#[test]
fn every_combination_validates() {
    let assert_clean = clean_under_every_revision();
    let switches: Vec<_> = Setting::ALL.iter().copied().filter(|setting| setting.is_switch()).collect();
    let lists = [Setting::Language, Setting::Type, Setting::Deployment, Setting::Provider];
    // Every set of switches, while the lists count through their choices and "not given".
    for round in 0..1_usize << switches.len() {
        let mut starter = Starter::new("9 Lives");
        for (bit, &switch) in switches.iter().enumerate() {
            starter.set(switch, if round >> bit & 1 == 1 { "yes" } else { "no" }).unwrap();
        }
        let mut rest = round;
        for list in lists {
            let choices = list.choices();
            if let Some(choice) = choices.get(rest % (choices.len() + 1)) {
                starter.set(list, choice).unwrap();
            }
            rest /= choices.len() + 1;
        }
        assert_clean(&starter.manifest());
    }
}

#[test]
fn the_commented_examples_are_valid() {
    let text = Starter::new("tides").manifest();
    let uncommented =
        text.replace("  #   ", "    ").replace("# tools:", "tools:").replace("# skills:", "skills:");
    let manifest = adl_validate::validate(uncommented).into_result().unwrap();
    assert_eq!((manifest.spec.tools().len(), manifest.spec.skills().len()), (1, 1));
}

#[test]
fn any_text_stays_that_text() {
    let assert_clean = clean_under_every_revision();
    let texts = [
        "a: b # c",
        "no",
        "1.10",
        "\"'`\\",
        "one\n---\ntwo\n",
        "  indented\n\nkept\n\n\n",
        "x\n  \n# y",
        "a\r\nb\tc",
        "*/ ${HOME} {{x}} ${ $(id)",
        "\u{1b}[0m\u{85}\u{2028}\u{feff}é😀",
        "a\n\u{2028}b",
        "- [&a",
        "~",
    ];
    for text in texts {
        let mut starter = Starter::new("tides");
        starter.set(Setting::Description, text).unwrap();
        starter.set(Setting::SystemPrompt, text).unwrap();
        let yaml = starter.manifest();
        assert_clean(&yaml);
        let manifest: Value = adl_source::read(&yaml).unwrap();
        for pointer in ["/metadata/description", "/spec/agent/systemPrompt"] {
            assert_eq!(manifest.at(pointer).and_then(Value::as_str), Some(text), "{yaml}");
        }
    }
}

#[test]
fn every_flag_has_its_effect() {
    let project = Project::new(&[]);
    let flags = "tides --defaults --path new --description Tides --version 1.2.3 --provider openai --model small \
        --system-prompt Brief --max-tokens 99 --temperature 0 --streaming=false --notifications --history \
        --port 9000 --debug --go-module example.com/x --go-version 1.30 --deployment cloudrun --flox \
        --devcontainer --docker-compose --ci --cd --ai --rust-edition 2021";
    Ran::of(&mut init(&project, flags))
        .exits(0)
        .prints("adl generate")
        .complains("`--rust-edition` has no effect");
    let on = r#"{"enabled":true}"#;
    assert_holds(
        &project,
        "new/agent.yaml",
        &[
            ("/metadata", r#"{"description":"Tides","name":"tides","version":"1.2.3"}"#),
            (
                "/spec/agent",
                r#"{"maxTokens":99,"model":"small","provider":"openai","systemPrompt":"Brief","temperature":0}"#,
            ),
            (
                "/spec/capabilities",
                r#"{"pushNotifications":true,"stateTransitionHistory":true,"streaming":false}"#,
            ),
            ("/spec/server", r#"{"debug":true,"port":9000}"#),
            ("/spec/language", r#"{"go":{"module":"example.com/x","version":"1.30"}}"#),
            ("/spec/deployment/type", r#""cloudrun""#),
            ("/spec/scm", r#"{"cd":true,"ci":true,"provider":"github"}"#),
            ("/spec/development/sandbox/flox", on),
            ("/spec/development/sandbox/devcontainer", on),
            ("/spec/development/sandbox/dockerCompose", on),
            ("/spec/development/ai/orchestrators/claudecode", on),
        ],
    );
}

#[test]
fn a_flag_beats_a_variable_which_beats_the_file() {
    let file = "port: 1\nversion: 1.0.0\nlanguage: rust\nrust-version: 1.100\ntype: minimal\n";
    let project = Project::new(&[("home/.adl.yaml", file)]);
    let variables = [("ADL_PORT", "2"), ("ADL_VERSION", "2.0.0"), ("ADL_PATH", "My Agent")];
    Ran::of(init(&project, "--port 3").envs(variables)).exits(0);
    assert_holds(
        &project,
        "My Agent/agent.yaml",
        &[
            ("/spec/server/port", "3"),
            ("/metadata/version", r#""2.0.0""#),
            ("/spec/language/rust", r#"{"edition":"2024","packageName":"my-agent","version":"1.100"}"#),
            ("/spec/agent", "absent"),
        ],
    );
}

#[test]
fn replaces_a_file_only_by_force() {
    let project = Project::new(&[("agent.yaml", "mine")]);
    Ran::of(&mut init(&project, "tides")).exits(2).complains("--force");
    assert_eq!(fs::read_to_string(project.path("agent.yaml")).unwrap(), "mine");
    Ran::of(&mut init(&project, "tides --force")).exits(0);
    let expected = r#"{"typescript":{"nodeVersion":"24","packageName":"tides"}}"#;
    assert_holds(&project, "agent.yaml", &[("/spec/language", expected)]);
}

#[test]
fn a_bad_answer_names_its_source_and_writes_nothing() {
    let project = Project::new(&[("list.yaml", "model: [a]"), ("bad.yaml", "language: cobol")]);
    for (flags, complaint) in [
        ("Tides", "NAME: `Tides`"),
        ("--temperature NaN", "--temperature: `NaN`"),
        ("--config list.yaml", "`model` takes a single value"),
        ("--config bad.yaml", "bad.yaml: `language`: `cobol`"),
        ("--config missing.yaml", "cannot read missing.yaml"),
    ] {
        Ran::of(&mut init(&project, flags)).exits(2).complains(complaint);
    }
    Ran::of(init(&project, "").env("ADL_PORT", "0")).exits(2).complains("ADL_PORT: `0`");
    let token = ["ghp", "_", "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xY1zA2"].concat();
    let ran = Ran::of(&mut init(&project, &format!("--system-prompt {token}"))).exits(2).complains("secret");
    assert!(!ran.stderr.contains(&token));
    assert!(!project.path("agent.yaml").exists());
}

#[test]
fn a_settings_file_may_be_empty_and_a_misspelt_key_is_named() {
    let project = Project::new(&[("empty.yaml", "# language: go\n"), ("slip.yaml", "go_module: a.dev/b")]);
    Ran::of(&mut init(&project, "a --config empty.yaml")).exits(0);
    Ran::of(&mut init(&project, "a --force --config slip.yaml"))
        .exits(0)
        .complains("`go_module` is no setting; did you mean `go-module`?");
}
