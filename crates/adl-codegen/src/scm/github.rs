//! GitHub Actions.

use std::collections::{BTreeMap, BTreeSet};

use adl_source::Value;

use super::actions::{self, App, CHECKOUT, secret_name};
use super::pipeline::{Pipeline, checks};
use super::release::{self, Publisher};
use super::template::{fill, write};
use crate::container;
use crate::deploy::{Needs, Program};
use crate::output::Output;

const INSTALL_ADL: &str = include_str!("../../templates/scm/github/install-adl.yml");

/// Without comments on issues, it needs no permission but `contents`.
const PUBLISHER: Publisher = Publisher {
    package: None,
    plugin: r#"- - "@semantic-release/github"
  - successCommentCondition: false
    failCommentCondition: false
    releasedLabels: false"#,
};

pub(super) fn render(pipeline: &Pipeline<'_>, out: &mut Output) {
    let steps: String = checks(pipeline.cx.target)
        .iter()
        .map(|(name, line)| format!("- name: {name}\n  run: {line}\n"))
        .collect();
    let checks = fill(
        include_str!("../../templates/scm/github/checks.yml"),
        &[
            ("CHECKOUT", CHECKOUT),
            ("TOOLCHAIN", &actions::toolchain(pipeline.cx)),
            ("CHECKS", &steps),
            ("INSTALL_ADL", INSTALL_ADL),
        ],
    );
    let (releaser, refresher) = apps(pipeline, out).unzip();
    if pipeline.ci {
        ci(&checks, refresher.as_ref(), out);
    }
    if pipeline.cd {
        cd(pipeline, &checks, releaser.as_ref(), out);
        release::render(pipeline, &PUBLISHER, out);
    }
}

/// The App of releases and the App of CI, which is the same one unless it has names of its own.
fn apps(pipeline: &Pipeline<'_>, out: &mut Output) -> Option<(App, App)> {
    let scm = Some(pipeline.scm).filter(|scm| scm.github_app == Some(true))?;
    let mut name = |text: &str, key: &str| secret_name(text, &format!("/spec/scm/{key}"), out);
    let releaser = App {
        id: name(scm.app_id_secret(), "app_id_secret"),
        key: name(scm.app_private_key_secret(), "app_private_key_secret"),
    };
    let mut refresher = releaser.clone();
    if let Some(text) = super::given(&scm.ci_app_id_secret) {
        refresher.id = name(text, "ci_app_id_secret");
    }
    if let Some(text) = super::given(&scm.ci_app_private_key_secret) {
        refresher.key = name(text, "ci_app_private_key_secret");
    }
    Some((releaser, refresher))
}

fn ci(checks: &str, app: Option<&App>, out: &mut Output) {
    let refresh = app.map_or_else(String::new, |app| {
        let app = app.step(&["contents", "pull-requests", "workflows"]);
        fill(
            include_str!("../../templates/scm/github/refresh.yml"),
            &[("CHECKOUT", CHECKOUT), ("INSTALL_ADL", INSTALL_ADL), ("APP", &app)],
        )
    });
    let template = include_str!("../../templates/scm/github/ci.yml");
    write(".github/workflows/ci.yml", &fill(template, &[("CHECKS", checks), ("REFRESH", &refresh)]), out);
}

fn cd(pipeline: &Pipeline<'_>, checks: &str, app: Option<&App>, out: &mut Output) {
    let token = if app.is_some() { App::TOKEN } else { "${{ github.token }}" };
    let workflow = fill(
        include_str!("../../templates/scm/github/cd.yml"),
        &[
            ("CHECKS", checks),
            ("ACCESS", if app.is_some() { "read" } else { "write" }),
            ("CHECKOUT", CHECKOUT),
            ("NODE", &actions::node("24")),
            ("INSTALL_ADL", INSTALL_ADL),
            ("APP", &app.map(|app| app.step(&["contents"])).unwrap_or_default()),
            ("ENV", &environment(&pipeline.url_variables(), &[("GITHUB_TOKEN", token)])),
            ("IMAGE", &if pipeline.pushes_image() { image(pipeline) } else { String::new() }),
            ("DEPLOY", &pipeline.deployment.map(|needs| deploy(pipeline, needs)).unwrap_or_default()),
        ],
    );
    write(".github/workflows/cd.yml", &workflow, out);
}

fn image(pipeline: &Pipeline<'_>) -> String {
    let (mut names, registry) = image_inputs(pipeline);
    names.extend(["REGISTRY_USERNAME", "REGISTRY_PASSWORD"].map(str::to_owned));
    // Under the names that GitLab gives its own, so that one script serves both.
    let own = [
        ("CI_REGISTRY", "ghcr.io"),
        ("CI_REGISTRY_USER", "${{ github.actor }}"),
        ("CI_REGISTRY_PASSWORD", "${{ github.token }}"),
    ];
    fill(
        include_str!("../../templates/scm/github/image.yml"),
        &[("CHECKOUT", CHECKOUT), ("ENV", &environment(&names, &own)), ("REGISTRY", registry)],
    )
}

fn deploy(pipeline: &Pipeline<'_>, needs: &Needs) -> String {
    let (mut names, registry) = if needs.pushed_image { image_inputs(pipeline) } else { Default::default() };
    names.extend(needs.secrets.iter().cloned());
    let install = |program: &Program| match program {
        Program::Docker => String::new(),
        Program::Gcloud => "- uses: google-github-actions/setup-gcloud@v3\n".to_owned(),
        Program::Kubectl => "- uses: azure/setup-kubectl@v4\n".to_owned(),
        Program::Node => actions::node("24"),
    };
    fill(
        include_str!("../../templates/scm/github/deploy.yml"),
        &[
            ("NEEDS", if needs.pushed_image { "release, image" } else { "release" }),
            ("CHECKOUT", CHECKOUT),
            ("PROGRAMS", &needs.programs.iter().map(install).collect::<String>()),
            ("ENV", &environment(&names, &[])),
            ("REGISTRY", registry),
        ],
    )
}

/// The variables that the image's name is made from, and the shell line that gives it a registry.
fn image_inputs(pipeline: &Pipeline<'_>) -> (BTreeSet<String>, &'static str) {
    let mut names = container::variables(pipeline.cx);
    if container::names_registry(pipeline.cx) {
        return (names, "");
    }
    names.insert("IMAGE_REGISTRY".to_owned());
    (names, r#"export IMAGE_REGISTRY="${IMAGE_REGISTRY:-ghcr.io/${GITHUB_REPOSITORY_OWNER,,}}""#)
}

/// The entries of a step's `env`: each of `names` from the secret or else the variable, and `fixed`.
fn environment(names: &BTreeSet<String>, fixed: &[(&str, &str)]) -> String {
    const RUNNERS_OWN: [&str; 6] =
        ["SHA", "REF_NAME", "RUN_ID", "RUN_NUMBER", "REPOSITORY", "REPOSITORY_OWNER"];
    let is_given = |name: &str| name.strip_prefix("GITHUB_").is_some_and(|rest| RUNNERS_OWN.contains(&rest));
    let stored = names.iter().filter(|name| !is_given(name)).map(|name| {
        let prefix = if actions::is_reserved(name) { "ADL_" } else { "" };
        (name.clone(), format!("${{{{ secrets.{prefix}{name} || vars.{prefix}{name} }}}}"))
    });
    let fixed = fixed.iter().map(|&(name, value)| (name.to_owned(), value.to_owned()));
    let entries: BTreeMap<String, String> = stored.chain(fixed).collect();
    Value::Object(entries.into_iter().map(|(name, value)| (name, value.as_str().into())).collect()).to_yaml()
}
