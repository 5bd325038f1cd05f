//! The files that every language's project has.

mod card;
mod documents;
mod ignored;
mod license;
pub(crate) mod skills;
mod tasks;
pub(crate) mod variables;

use crate::RenderOptions;
use crate::context::Context;
use crate::output::Output;

const IGNORE_FILE: &str = "\
# Paths that `adl generate` must leave alone, one on each line:
#
#   README.md    that name, in any folder
#   tools/       all that is below that folder of the root
#   *.json       a glob over the whole path, in which `*` does not cross `/`
#
# Tools, services, bare skills and pages are yours without being listed.
";

pub(crate) fn render(cx: &Context<'_>, options: &RenderOptions, out: &mut Output) {
    let (plan, target) = (cx.plan, cx.target);
    card::render(plan, out);
    tasks::render(target, cx.manifest_path, out);
    variables::render(plan, out);
    license::render(&plan.manifest.metadata, out);
    out.stub(".adl-ignore", IGNORE_FILE);
    out.generated(
        ".gitignore",
        format!(".env\n.env.*\n!.env.example\n/artifacts/\n{}{}", target.gitignore, out.untracked),
    );
    skills::render(plan.manifest, options, out);
    documents::render(plan, target, out);
    ignored::report(plan.manifest, out);
}
