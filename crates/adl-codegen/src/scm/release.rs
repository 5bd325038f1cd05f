//! semantic-release's configuration, and the scripts that release and push the image.

use std::fmt::Write;

use super::pipeline::Pipeline;
use super::template::{fill, write};
use crate::output::Output;
use crate::shell;

/// semantic-release 26 needs Node.js 26.
const PACKAGES: [&str; 4] = [
    "semantic-release@25.0.9",
    "@semantic-release/changelog@7.0.0",
    "@semantic-release/exec@7.1.0",
    "@semantic-release/git@11.0.1",
];

pub(super) const PUBLISH_IMAGE: &str = "bash scripts/publish-image.sh";

/// The plugin that makes a release's page on the host.
#[derive(Default)]
pub(super) struct Publisher {
    /// Unless semantic-release brings it along.
    pub(super) package: Option<&'static str>,
    /// Its entry under `plugins`.
    pub(super) plugin: &'static str,
}

pub(super) fn render(pipeline: &Pipeline<'_>, publisher: &Publisher, out: &mut Output) {
    let settings =
        fill(include_str!("../../templates/scm/releaserc.yaml"), &[("PUBLISHER", publisher.plugin)]);
    write(".releaserc.yaml", &settings, out);

    let mut body = "echo RELEASE_COMMIT= >release.env\nnpx --yes \\\n".to_owned();
    for package in PACKAGES.into_iter().chain(publisher.package) {
        let _ = writeln!(body, "  --package {package} \\");
    }
    body += "  semantic-release";
    // Not in .releaserc.yaml, which can't refer to a variable.
    if let Some(url) = pipeline.scm.url.as_deref().filter(|url| !url.is_empty()) {
        let _ = write!(body, " --repository-url={}", shell::expanding(url));
    }
    body += " \"$@\"\n";
    let purpose = "Releases, if the commits call for it. release.env then names the released commit.";
    out.script("scripts/release.sh", shell::script(purpose, &body));
    out.untracked += "/release.env\n";

    if pipeline.pushes_image() {
        let purpose = "Logs in to the image's registry, and pushes the image.";
        let body = include_str!("../../templates/scm/publish-image.sh");
        out.script("scripts/publish-image.sh", shell::script(purpose, body));
    }
}
