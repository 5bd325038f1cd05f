//! GitLab CI/CD. Every job gets the project's variables, so none is named here.

use super::pipeline::{IMAGE, Pipeline, checks, enter_release};
use super::release::{self, PUBLISH_IMAGE, Publisher};
use super::template::{fill, sequence, write};
use crate::container;
use crate::deploy::{self, Program};
use crate::output::Output;

const ON_CHANGES: &str = r#"- if: $CI_PIPELINE_SOURCE == "merge_request_event"
- if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"#;
const BY_HAND: &str = r#"$CI_PIPELINE_SOURCE == "web" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"#;

const PUBLISHER: Publisher = Publisher {
    package: Some("@semantic-release/gitlab@13.3.3"),
    plugin: r#"- - "@semantic-release/gitlab"
  - successCommentCondition: false
    failCommentCondition: false"#,
};

pub(super) fn render(pipeline: &Pipeline<'_>, out: &mut Output) {
    let cx = pipeline.cx;
    let mut text = fill(
        include_str!("../../templates/scm/gitlab/checks.yml"),
        &[
            ("RULES", &if pipeline.ci { ON_CHANGES.to_owned() } else { format!("- if: {BY_HAND}") }),
            ("IMAGE", IMAGE),
            ("TOOLCHAIN", &cx.toolchain_image()),
            ("CHECKS", &sequence(checks(cx.target).into_iter().map(|(_, line)| line))),
        ],
    );
    if pipeline.cd {
        text += &fill(include_str!("../../templates/scm/gitlab/release.yml"), &[("BY_HAND", BY_HAND)]);
        if pipeline.pushes_image() {
            text += &released(pipeline, "image", "", &[Program::Docker], PUBLISH_IMAGE);
        }
        if let Some(needs) = pipeline.deployment {
            let command = format!("bash {}", deploy::SCRIPT);
            text += &released(pipeline, "deploy", "environment: production\n", &needs.programs, &command);
        }
        release::render(pipeline, &PUBLISHER, out);
    }
    write(".gitlab-ci.yml", &text, out);
    out.untracked += "/.adl-cache/\n";
}

/// A job that runs `command` on the released commit.
fn released(pipeline: &Pipeline<'_>, stage: &str, more: &str, programs: &[Program], command: &str) -> String {
    let mut lines = enter_release(programs);
    if pipeline.pushes_image() && !container::names_registry(pipeline.cx) {
        lines.push(r#"export IMAGE_REGISTRY="${IMAGE_REGISTRY:-$CI_REGISTRY_IMAGE}""#);
    }
    let mut more = more.to_owned();
    if programs.contains(&Program::Docker) {
        more += include_str!("../../templates/scm/gitlab/docker.yml");
    }
    fill(
        include_str!("../../templates/scm/gitlab/released.yml"),
        &[
            ("STAGE", stage),
            ("IMAGE", IMAGE),
            ("BY_HAND", BY_HAND),
            ("MORE", &more),
            ("SCRIPT", &sequence(lines.into_iter().chain([command]))),
        ],
    )
}
