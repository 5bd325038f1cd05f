//! `spec.scm` and `spec.development.ai`. `e2e/check_pipelines.py` puts the files before real checkers.

use adl_diagnostics::Diagnostic;

use crate::{GO, LANGUAGES, TOOL, render, text, try_render};

fn pointers(findings: &[Diagnostic]) -> Vec<String> {
    findings.iter().map(|found| found.pointer.to_string()).collect()
}

fn assistants(members: &str) -> String {
    format!("development: {{ai: {{orchestrators: {{{members}}}}}}}")
}

#[test]
fn defaults_change_nothing_and_draw_no_warning() {
    let scm = "scm: {provider: github, url: '', ci: false, cd: false, github_app: false, dependabot: false,
  issue_templates: false, app_id_secret: RELEASER_APP_CLIENT_ID}";
    let off = assistants("claudecode: {enabled: false, appIdSecret: CLAUDE_APP_ID}, codex: {enabled: false}");
    let project = render(GO, &format!("{scm}\n{off}"));
    assert_eq!(pointers(project.diagnostics()), [""; 0]);
    assert_eq!(project.files(), render(GO, "").files());
}

#[test]
fn each_field_changes_the_output_or_draws_a_warning_and_never_both() {
    let fields = [
        ("url", "'https://example.com/a.git'"),
        ("issue_templates", "true"),
        ("dependabot", "true"),
        ("github_app", "true"),
        ("app_id_secret", "A"),
        ("app_private_key_secret", "A"),
        ("ci_app_id_secret", "A"),
        ("ci_app_private_key_secret", "A"),
    ];
    for host in ["github", "gitlab", "bitbucket"] {
        for base in
            ["", "ci: true,", "cd: true,", "ci: true, github_app: true,", "cd: true, github_app: true,"]
        {
            let before = render(GO, &format!("scm: {{provider: {host}, {base}}}"));
            for (key, value) in fields.iter().filter(|(key, _)| !base.contains(key)) {
                let after = render(GO, &format!("scm: {{provider: {host}, {base} {key}: {value}}}"));
                let is_warned = pointers(after.diagnostics()).contains(&format!("/spec/scm/{key}"));
                assert_ne!(after.files() != before.files(), is_warned, "{host}, {base} {key}");
            }
        }
    }
}

#[test]
fn a_secret_is_a_name_or_an_error() {
    let scm = |name: &str| format!("scm: {{cd: true, github_app: true, app_id_secret: '{name}'}}");
    assert!(text(&render(GO, &scm("${MY_ID}")), ".github/workflows/cd.yml").contains("${{ secrets.MY_ID }}"));
    for name in ["a }} ${{ github.token", "1A", "a-b", "github_id", "${A}${B}"] {
        assert_eq!(pointers(&try_render(GO, "", &scm(name)).unwrap_err()), ["/spec/scm/app_id_secret"]);
        let infer = assistants(&format!("infer: {{enabled: true, appPrivateKeySecret: '{name}'}}"));
        assert_eq!(
            pointers(&try_render(GO, "", &infer).unwrap_err()),
            ["/spec/development/ai/orchestrators/infer/appPrivateKeySecret"]
        );
    }
}

#[test]
fn the_image_and_the_deployment_share_a_registry_and_wait_for_a_release() {
    let project = render(GO, "scm: {cd: true}\ndeployment: {type: kubernetes}");
    let workflow = text(&project, ".github/workflows/cd.yml");
    for line in ["export IMAGE_REGISTRY=", "if: needs.release.outputs.commit != ''", "ref: ${{ needs.release"]
    {
        assert_eq!(workflow.matches(line).count(), 2, "{line}");
    }
    assert!(workflow.contains("needs: [release, image]"));
}

#[test]
fn a_variable_becomes_a_secret_that_github_can_hold() {
    let project = render(GO, "scm: {cd: true, url: 'https://example.com/${GITHUB_TEAM}/${REPO}'}");
    let workflow = text(&project, ".github/workflows/cd.yml");
    assert!(workflow.contains("secrets.ADL_GITHUB_TEAM") && workflow.contains("secrets.REPO || vars.REPO"));
    assert!(text(&project, "scripts/release.sh").contains("/${GITHUB_TEAM:?}/${REPO:?}"));
}

#[test]
fn a_guide_names_the_files_and_tools_that_the_project_has() {
    for language in LANGUAGES {
        let project = render(language, &format!("{TOOL}\n{}", assistants("gemini: {enabled: true}")));
        let guide = text(&project, "GEMINI.md");
        assert!(guide.contains("| get_tide | Gives the next high tide. |"));
        let row = guide.lines().find(|line| line.starts_with("| Each tool")).unwrap();
        let quoted: Vec<&str> = row.split('`').skip(1).step_by(2).collect();
        for path in [quoted[0], quoted[2]] {
            assert!(project.files().iter().any(|file| file.path.starts_with(path)), "{path}");
        }
    }
}

#[test]
fn claude_code_finds_the_skills_and_has_a_workflow_on_github_only() {
    let on = assistants("claudecode: {enabled: true, appIdSecret: MINE}");
    let skill = "skills: [{id: charts, bare: true, name: charts, description: Reads charts.}]";
    let project = render(GO, &format!("{TOOL}\n{skill}\n{on}"));
    assert_eq!(
        (&*project.links()[0].path, &*project.links()[0].target),
        (".claude/skills", "../.agents/skills")
    );
    assert!(text(&project, ".github/workflows/claude.yml").contains("secrets.MINE"));

    let project = render(GO, &format!("scm: {{provider: gitlab}}\n{on}"));
    assert!(project.links().is_empty());
    assert!(!project.files().iter().any(|file| file.path.starts_with(".github")));
    let at = "/spec/development/ai/orchestrators/claudecode";
    assert_eq!(pointers(project.diagnostics()), [format!("{at}/appIdSecret"), format!("{at}/enabled")]);
}
