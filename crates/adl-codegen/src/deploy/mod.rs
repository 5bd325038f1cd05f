//! `spec.deployment`. Each platform writes its own files and `scripts/deploy.sh`, which pipelines call.

mod cloudflare;
mod cloudrun;
mod kubernetes;
mod serverless;
mod vercel;

use std::collections::BTreeSet;

use adl_model::DeploymentType;

use crate::context::Context;
use crate::output::Output;
use crate::shell;

pub(crate) const SCRIPT: &str = "scripts/deploy.sh";
/// With what follows `--` on Task's command line.
const COMMAND: &str = "bash scripts/deploy.sh {{.CLI_ARGS}}";

/// What a pipeline must give [`SCRIPT`], which signs in, builds and deploys by itself.
#[derive(Debug, Default)]
pub(crate) struct Needs {
    pub(crate) programs: Vec<Program>,
    /// Its environment, each from the secret of that name. One may be empty.
    pub(crate) secrets: BTreeSet<String>,
    /// Whether it deploys the image that `scripts/image.sh push` has pushed before.
    pub(crate) pushed_image: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Program {
    Docker,
    Gcloud,
    Kubectl,
    /// Node.js 24, with npm.
    Node,
}

/// `None` if nothing is deployed.
pub(crate) fn render(cx: &Context<'_>, out: &mut Output) -> Option<Needs> {
    let deployment = cx.manifest.spec.deployment.as_ref()?;
    match deployment.kind.as_ref()? {
        DeploymentType::Kubernetes => Some(kubernetes::render(cx, out)),
        DeploymentType::CloudRun => Some(cloudrun::render(cx, deployment.cloudrun.as_ref(), out)),
        DeploymentType::Vercel => Some(vercel::render(cx, deployment.vercel.as_ref(), out)),
        DeploymentType::Cloudflare => cloudflare::render(cx, deployment.cloudflare.as_ref(), out),
        _ => None,
    }
}

/// Writes [`SCRIPT`], and the task that runs it.
fn script(platform: &str, purpose: &str, body: &str, out: &mut Output) {
    out.script(SCRIPT, shell::script(purpose, body));
    out.task("deploy", &format!("Deploy to {platform}"), COMMAND);
}
