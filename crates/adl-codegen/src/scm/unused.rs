//! Fields of `spec.scm` that can't take effect. One that is off, or holds its default, asks for nothing.

use adl_model::{Scm, ScmProvider};

use super::given;
use super::pipeline::Pipeline;
use crate::assistants;
use crate::output::Output;

pub(super) fn report(pipeline: &Pipeline<'_>, out: &mut Output) {
    let &Pipeline { cx, scm, ci, cd, .. } = pipeline;
    let mut warn = |applies: bool, key: &str, message: &str, help: &str| {
        if applies {
            out.unsupported(&format!("/spec/scm/{key}"), message, help);
        }
    };
    let provider = scm.provider();
    let is_github = provider == ScmProvider::GitHub;
    let [wants_app, templates, dependabot] =
        [scm.github_app, scm.issue_templates, scm.dependabot].map(|switch| switch == Some(true));
    let has_guide = assistants::enabled(cx).next().is_some();

    warn(
        !(is_github || ci || cd || templates || dependabot || has_guide),
        "provider",
        "nothing is generated for this host",
        "switch on `ci` or `cd`",
    );
    warn(
        given(&scm.url).is_some() && !cd && !has_guide,
        "url",
        "only releases and the guides for coding agents use the repository's address",
        "switch on `cd`, or remove it",
    );
    warn(
        dependabot && !is_github,
        "dependabot",
        "Dependabot runs on GitHub only",
        "remove it; Renovate does the same on other hosts",
    );
    warn(
        templates && provider == ScmProvider::Bitbucket,
        "issue_templates",
        "Bitbucket reads no issue templates from a repository",
        "remove it",
    );
    warn(wants_app && !is_github, "github_app", "a GitHub App works on GitHub only", "remove it");
    warn(
        wants_app && is_github && !ci && !cd,
        "github_app",
        "there is no workflow to act as the App",
        "switch on `ci` or `cd`",
    );

    let (has_app, defaults) = (wants_app && is_github, Scm::default());
    for (key, is_named, ci_name) in [
        ("app_id_secret", scm.app_id_secret() != defaults.app_id_secret(), &scm.ci_app_id_secret),
        (
            "app_private_key_secret",
            scm.app_private_key_secret() != defaults.app_private_key_secret(),
            &scm.ci_app_private_key_secret,
        ),
    ] {
        let (message, ci_is_named) = ("no workflow reads this secret", given(ci_name).is_some());
        let is_read = has_app && (cd || (ci && !ci_is_named));
        warn(is_named && !is_read, key, message, "it needs GitHub, `github_app` and `cd`");
        let is_read = has_app && ci;
        warn(
            ci_is_named && !is_read,
            &format!("ci_{key}"),
            message,
            "it needs GitHub, `github_app` and `ci`",
        );
    }
}
