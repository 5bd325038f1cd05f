//! `adl card generate`, `sign`, `verify` and `jwks`.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::{CLEAN, Project, Ran, repository, with_error};

const GENERATE: &str = "card generate --url https://echo.acme.dev/a2a";
const BEARER: &str = "  card:
    securitySchemes: {bearer: {type: http, scheme: Bearer}}
    security: [{bearer: []}]
";

/// An Ed25519 key whose seed repeats one letter.
fn key(letter: &str) -> String {
    let label = ["PRIVATE", "KEY"].join(" ");
    format!("-----BEGIN {label}-----\nMC4CAQAwBQYDK2VwBCIEI{}\n-----END {label}-----\n", letter.repeat(43))
}

fn project() -> Project {
    let manifest = format!("{CLEAN}{BEARER}");
    let project = Project::new(&[("agent.yaml", &manifest), ("a.pem", &key("A")), ("b.pem", &key("B"))]);
    project.run(&format!("{GENERATE} -o card.json")).exits(0);
    project
}

/// How many files the official SDK accepted.
fn sdk(project: &Project, step: &str) -> usize {
    let script = repository().join("crates/adl-cli/tests/it/card_sdk.py");
    let ran = Ran::of(Command::new("python3").arg(script).arg(step).current_dir(project.path(".")));
    ran.exits(0).stdout.lines().count()
}

#[test]
fn a_signed_card_verifies_until_it_changes() {
    let project = project();
    project.run("card verify card.json --key a.pem").exits(1).prints("has no signature");
    let before = fs::read_to_string(project.path("card.json")).unwrap();
    let sign = project.run("card sign card.json --key a.pem --kid one").exits(0);
    let signed = sign.complains("SDK payload; unsigned: /securityRequirements").stdout;
    assert!(signed.starts_with(before.trim_end_matches(['}', '\n'])), "{signed}");

    project.write("jwks.json", project.run("card jwks a.pem --kid one").exits(0).stdout);
    let report =
        project.pipe(&signed, "card verify - --key b.pem --jwks jwks.json --format json").exits(0).json();
    assert_eq!((&report["verified"], &report["unsigned"]), (&json!(true), &json!([])));
    assert_eq!(report["signatures"][1]["payloads"], json!(["spec"]));

    project.pipe(&signed, "card verify - --key b.pem").exits(1);
    project.pipe(&signed.replace("acme", "other"), "card verify - --key a.pem").exits(1).prints("changed");
    project.pipe("{", "card verify - --key a.pem").exits(1).prints("not verified");
    project.run("card verify card.json --key agent.yaml").exits(2).complains("agent.yaml: found no key");
}

#[test]
fn nothing_is_written_over_an_input_or_after_an_error() {
    let project = project();
    project.run("card sign card.json --key a.pem -o ./a.pem").exits(2).complains("overwrite the key");
    project.run(&format!("{GENERATE} -o agent.yaml")).exits(2).complains("overwrite the manifest");
    project.pipe("{}", "card sign - --key a.pem -o out.json").exits(1).complains("not signed");
    project.run("card generate -o out.json").exits(1).complains("--url");
    project.pipe(&with_error(), &format!("{GENERATE} - -o out.json")).exits(1).complains("out-of-range");
    assert!(!project.path("out.json").exists());
}

#[test]
fn a_key_given_in_place_of_its_path_is_not_repeated() {
    let project = project();
    for verb in ["sign", "verify"] {
        let ran = Ran::of(project.command(&format!("card {verb} card.json --key")).arg(key("C")));
        assert!(!ran.exits(2).complains("not the key itself").stderr.contains("CCCC"));
    }
}

#[test]
fn a_card_with_a_secret_is_never_shown() {
    let password = ["tr0ub4dor", "Zx91"].concat();
    let ran = project().run(&format!("card generate --url https://ci:{password}@echo.acme.dev")).exits(1);
    assert!(ran.stdout.is_empty() && !ran.stderr.contains(&password), "{ran:?}");
    ran.complains("from `--url`");
}

#[test]
#[ignore = "needs Python with a2a-sdk"]
fn what_we_sign_verifies_in_the_official_sdk() {
    let project = project();
    project.run(&format!("{GENERATE} --compat -o compat.json")).exits(0);
    let mut odd = project.run(GENERATE).json();
    odd["capabilities"] = json!({"extensions": [{"uri": "https://acme.dev/ext/v1", "required": false, "params":
        {"\u{fb33}": [1.0, 1e21, 1e-7, 9_007_199_254_740_993_u64, null], "😀": {"a": ""}, "é": "\n"}}]});
    project.write("odd.json", odd.to_string());
    sdk(&project, "keys");
    project.write("jwks.json", project.run("card jwks ES256.spki RS256.spki EdDSA.spki").exits(0).stdout);

    let mut count = 0;
    for alg in ["ES256", "RS256", "EdDSA"] {
        for format in ["pkcs8", "jwk", "old"].into_iter().filter(|&format| (alg, format) != ("EdDSA", "old"))
        {
            for card in ["card", "compat", "odd"] {
                let signed = format!("{card}-{alg}-{format}.signed");
                project.run(&format!("card sign {card}.json --key {alg}.{format} -o {signed}")).exits(0);
                project.run(&format!("card verify {signed} --key {alg}.crt")).exits(0);
                count += 1;
            }
        }
    }
    assert_eq!(sdk(&project, "verify"), count);
}

#[test]
#[ignore = "needs ../shared and Python with a2a-sdk"]
fn the_official_sdk_parses_the_card_of_every_valid_manifest() {
    let project = Project::new(&[]);
    let mut count = 0;
    for folder in ["examples", "../shared/corpus/adl"] {
        let before = count;
        for path in fs::read_dir(repository().join(folder)).unwrap().map(|entry| entry.unwrap().path()) {
            if !path.is_file() || !adl_validate::validate(fs::read(&path).unwrap()).is_valid() {
                assert!(folder != "examples" || path.extension().is_none_or(|it| it != "yaml"), "{path:?}");
                continue;
            }
            let name = path.file_name().unwrap().to_str().unwrap();
            for (option, extension) in [("", "strict"), ("--compat", "compat")] {
                let card =
                    Ran::of(project.command(&format!("{GENERATE} {option}")).arg(&path)).exits(0).stdout;
                assert!(adl_a2a_card::validate(&card).is_valid(), "{name} {option}");
                project.write(format!("{name}.{extension}"), card);
            }
            count += 1;
        }
        assert!(count > before, "no valid manifest in {folder}");
    }
    println!("{count} manifests");
    assert_eq!(sdk(&project, "parse"), count);
}
