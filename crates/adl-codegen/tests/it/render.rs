use adl_diagnostics::Diagnostic;

use crate::{GO, LANGUAGES, TOOL, render, text, try_render};

fn summary(findings: &[Diagnostic]) -> Vec<String> {
    findings.iter().map(|found| format!("{} {}", found.rule, found.pointer)).collect()
}

#[test]
fn output_is_the_same_each_time_and_its_card_is_true() {
    let spec = format!("{TOOL}\ncard: {{url: 'https://tides.dev', protocolVersion: 0.3.0}}");
    for language in LANGUAGES {
        let project = render(language, &spec);
        assert_eq!(project.files(), render(language, &spec).files());
        assert_eq!(summary(project.diagnostics()), ["generate-unsupported /spec/card"]);

        let json = text(&project, ".well-known/agent-card.json");
        assert!(adl_a2a_card::validate(&json).diagnostics().is_empty());
        let card = adl_a2a_card::AgentCard::parse(json).unwrap();
        let interface = &card.supported_interfaces[0];
        assert_eq!(
            [&*interface.url, &interface.protocol_version, &card.skills[0].id],
            ["https://tides.dev/a2a", "1.0", "get_tide"]
        );
    }
}

#[test]
fn the_env_example_has_the_manifests_values_and_what_they_need() {
    let spec = "agent: {provider: openai, model: a, temperature: 0}\nconfig: {tideApi: {baseUrl: '${HOST}/a', note: \"a\\nB=1\"}}";
    let example = text(&render(GO, spec), ".env.example");
    for line in [
        "HOST=",
        "A2A_AGENT_CLIENT_API_KEY=",
        "# A2A_AGENT_CLIENT_TEMPERATURE=0",
        "# TIDE_API_BASE_URL=${HOST}/a",
        r#"# TIDE_API_NOTE="a\nB=1""#,
    ] {
        assert!(example.lines().any(|each| each == line), "{line}\n{example}");
    }
}

#[test]
fn the_licence_is_the_one_that_the_manifest_names() {
    for name in adl_model::License::KNOWN {
        let license = text(
            &try_render(GO, &format!("license: {name}, author: {{name: Harbour Co}}"), "").unwrap(),
            "LICENSE",
        );
        let names_its_holder = ["MIT", "ISC", "BSD-2-Clause", "BSD-3-Clause", "Proprietary"].contains(name);
        assert_eq!(license.contains("Harbour Co"), names_its_holder, "{name}: {license}");
        assert_eq!(license.contains("Apache License"), *name == "Apache-2.0");
    }
    assert!(render(GO, "").files().iter().all(|file| file.path != "LICENSE"));
}

#[test]
fn what_cannot_work_is_an_error_at_its_place_in_the_manifest() {
    let token = format!("ghp_{}", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8");
    for (spec, expected) in [
        (
            "documentation: {pages: [{title: A, path: ./Main.go}]}",
            "generate-name /spec/documentation/pages/0/path",
        ),
        (
            "documentation: {pages: [{title: A, path: .well-known}]}",
            "generate-name /spec/documentation/pages/0/path",
        ),
        ("config: {a: {b_c: 1}, a_b: {c: 2}}", "generate-name /spec/config/a_b/c"),
        ("config: {a2a: {debug: true}}", "generate-name /spec/config/a2a/debug"),
        (&format!("config: {{a: {{b: {token}}}}}"), "generate-secret /spec/config/a/b"),
        ("skills: [{id: remote}]", "generate-skill /spec/skills/0"),
        (
            "card: {securitySchemes: {m: {type: mutualTLS}}, security: [{m: []}]}",
            "generate-unsupported /spec/card",
        ),
        ("card: {iconUrl: icon.png}", "card-invalid-url /spec/card/iconUrl"),
    ] {
        let mut findings = try_render(GO, "", spec).unwrap_err();
        findings.retain(Diagnostic::is_error);
        assert!(summary(&findings).contains(&expected.to_owned()), "{spec}: {:?}", summary(&findings));
    }
}

#[test]
fn markup_in_a_title_stays_text() {
    let project = render(GO, "examples: [{title: '<b>*A*</b> | c', description: '[a](b)'}]");
    assert_eq!(
        text(&project, "examples/<b>*a*<-b>-|-c/README.md"),
        "# \\<b\\>\\*A\\*\\</b\\> \\| c\n\n\\[a\\](b)\n"
    );
}

#[test]
fn a_project_may_bring_its_own_create_artifact() {
    let spec = format!("{}\nartifacts: {{enabled: true}}", TOOL.replace("get_tide", "create_artifact"));
    assert_eq!(LANGUAGES.map(|language| try_render(language, "", &spec).is_ok()), [true; 3]);
}

#[test]
fn a_go_module_may_not_shadow_the_standard_library() {
    let findings = try_render(&GO.replace("example.com/tides", "fmt"), "", "").unwrap_err();
    assert_eq!(summary(&findings), ["generate-name /spec/language/go/module"]);
}

#[test]
fn a_tool_without_a_letter_does_not_shadow_create_tool() {
    let project = render(LANGUAGES[2], &TOOL.replace("get_tide", "_"));
    assert!(text(&project, "src/tools/_.ts").contains("export function create_Tool("));
}

#[test]
fn the_first_manifest_generates_whatever_its_name() {
    use adl_codegen::starter::{Setting, Starter};
    for name in ["build", "3d", "fmt"] {
        for language in ["go", "rust", "typescript"] {
            let mut starter = Starter::new(name);
            starter.set(Setting::Language, language).unwrap();
            let manifest = adl_validate::validate(starter.manifest()).into_result().unwrap();
            let project = adl_codegen::render(&manifest, &Default::default()).unwrap();
            assert_eq!(project.diagnostics(), [], "{name} {language}");
        }
    }
}
