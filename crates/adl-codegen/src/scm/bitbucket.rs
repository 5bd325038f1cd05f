//! Bitbucket Pipelines. Every step gets the repository's variables, so none is named here.

use super::pipeline::{IMAGE, Pipeline, checks, enter_release};
use super::release::{self, PUBLISH_IMAGE, Publisher};
use super::template::{fill, sequence, write};
use crate::deploy::{self, Program};
use crate::output::Output;

pub(super) fn render(pipeline: &Pipeline<'_>, out: &mut Output) {
    let cx = pipeline.cx;
    let checks = fill(
        include_str!("../../templates/scm/bitbucket/checks.yml"),
        &[
            ("TOOLCHAIN", &cx.toolchain_image()),
            ("CHECKS", &sequence(checks(cx.target).into_iter().map(|(_, line)| line))),
        ],
    );
    let (mut ci, mut cd) = (String::new(), String::new());
    if pipeline.ci {
        ci = fill(include_str!("../../templates/scm/bitbucket/ci.yml"), &[("CHECKS", &checks)]);
    }
    if pipeline.cd {
        let mut after = String::new();
        if pipeline.pushes_image() {
            after += &released("Image", "", &[Program::Docker], PUBLISH_IMAGE);
        }
        if let Some(needs) = pipeline.deployment {
            let command = format!("bash {}", deploy::SCRIPT);
            after += &released("Deploy", "deployment: production\n", &needs.programs, &command);
        }
        let template = include_str!("../../templates/scm/bitbucket/cd.yml");
        cd = fill(template, &[("CHECKS", &checks), ("AFTER", &after)]);
        // Bitbucket has no pages for releases: one is a tag.
        release::render(pipeline, &Publisher::default(), out);
    }
    let template = include_str!("../../templates/scm/bitbucket/pipelines.yml");
    write("bitbucket-pipelines.yml", &fill(template, &[("IMAGE", IMAGE), ("CI", &ci), ("CD", &cd)]), out);
}

/// A step that runs `command` on the released commit.
fn released(name: &str, more: &str, programs: &[Program], command: &str) -> String {
    let mut more = more.to_owned();
    if programs.contains(&Program::Docker) {
        more += include_str!("../../templates/scm/bitbucket/docker.yml");
    }
    let script = sequence(enter_release(programs).into_iter().chain([command]));
    fill(
        include_str!("../../templates/scm/bitbucket/released.yml"),
        &[("NAME", name), ("MORE", &more), ("SCRIPT", &script)],
    )
}
