//! The files that every language's project has.

mod card;
mod documents;
mod ignored;
mod license;
pub(crate) mod skills;
mod tasks;
mod variables;

use crate::Options;
use crate::output::Output;
use crate::plan::Plan;
use crate::target::Target;

const IGNORE_FILE: &str = "\
# Paths that `adl generate` must leave alone, one on each line:
#
#   README.md    that name, in any folder
#   tools/       all that is below that folder of the root
#   *.json       a glob over the whole path, in which `*` does not cross `/`
#
# Tools, services, bare skills and pages are yours without being listed.
";

pub(crate) fn render(plan: &Plan<'_>, target: &Target, options: &Options, out: &mut Output) {
    card::render(plan, out);
    tasks::render(target, options.manifest_path.as_deref().unwrap_or("agent.yaml"), out);
    variables::render(plan, out);
    license::render(&plan.manifest.metadata, out);
    out.stub(".adl-ignore", IGNORE_FILE);
    out.generated(".gitignore", format!(".env\n/artifacts/\n{}", target.gitignore));
    skills::render(plan.manifest, options, out);
    documents::render(plan, target, out);
    ignored::report(plan.manifest, out);
}
