//! The script by which pipelines and sandboxes get `adl`, which no registry has.

use crate::context::Context;
use crate::output::Output;
use crate::shell;

pub(crate) const SCRIPT: &str = "scripts/install-adl.sh";

pub(crate) fn render(cx: &Context<'_>, out: &mut Output) {
    let scm = cx.manifest.spec.scm.as_ref();
    let has_pipeline = scm.is_some_and(|scm| scm.ci == Some(true) || scm.cd == Some(true));
    let source = cx.flags.adl_git.as_deref();
    if !has_pipeline && source.is_none() {
        return;
    }
    if source.is_none() {
        out.caution("the pipelines build adl from its git repository. Name that once with --adl-git URL[#REVISION], or set ADL_GIT in the pipelines' variables");
    }
    let purpose = "Builds adl into ~/.cargo/bin, from the repository ADL_GIT: URL, or URL#REVISION.";
    let body = format!(
        "default={}\n{}",
        shell::word(source.unwrap_or_default()),
        include_str!("../templates/scripts/install-adl.sh")
    );
    out.script(SCRIPT, shell::script(purpose, &body));
    out.task("install:adl", "Build and install adl", &format!("bash {SCRIPT}"));
}
