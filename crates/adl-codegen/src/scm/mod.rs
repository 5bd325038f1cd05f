//! `spec.scm`: pipelines, releases and the repository's other files. Each host has its own module.

pub(crate) mod actions;
mod bitbucket;
mod dependabot;
mod github;
mod gitlab;
mod issues;
pub(crate) mod pipeline;
mod release;
pub(crate) mod template;
mod unused;

use adl_model::ScmProvider;

use crate::context::Context;
use crate::deploy::Needs;
use crate::output::Output;
use pipeline::Pipeline;

pub(crate) fn render(cx: &Context<'_>, deployment: Option<&Needs>, out: &mut Output) {
    let Some(scm) = &cx.manifest.spec.scm else { return };
    let pipeline = Pipeline { cx, scm, ci: scm.ci == Some(true), cd: scm.cd == Some(true), deployment };
    let provider = scm.provider();
    if pipeline.ci || pipeline.cd {
        pipeline.write_manifest_script(out);
        match provider {
            ScmProvider::GitLab => gitlab::render(&pipeline, out),
            ScmProvider::Bitbucket => bitbucket::render(&pipeline, out),
            _ => github::render(&pipeline, out),
        }
    }
    match (scm.issue_templates, &provider) {
        (Some(true), ScmProvider::GitHub) => issues::github(out),
        (Some(true), ScmProvider::GitLab) => issues::gitlab(out),
        _ => {}
    }
    if scm.dependabot == Some(true) && provider == ScmProvider::GitHub {
        dependabot::render(&pipeline, out);
    }
    unused::report(&pipeline, out);
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}
