//! What a pipeline does, whichever host runs it.

use std::collections::BTreeSet;

use adl_model::Scm;

use super::template::fill;
use crate::context::Context;
use crate::deploy::{Needs, Program};
use crate::output::Output;
use crate::shell;
use crate::target::{Language, Target};

/// For jobs in containers. It has what building `adl` takes, and its Debian has a current Docker client.
pub(super) const IMAGE: &str = "node:24-trixie";

pub(super) struct Pipeline<'a> {
    pub(super) cx: &'a Context<'a>,
    pub(super) scm: &'a Scm,
    pub(super) ci: bool,
    pub(super) cd: bool,
    pub(super) deployment: Option<&'a Needs>,
}

impl Pipeline<'_> {
    pub(super) fn pushes_image(&self) -> bool {
        self.deployment.is_none_or(|needs| needs.pushed_image)
    }

    /// Those that `scripts/release.sh` reads.
    pub(super) fn url_variables(&self) -> BTreeSet<String> {
        shell::variables(self.scm.url.as_deref().unwrap_or_default()).map(str::to_owned).collect()
    }

    /// The manifest's path stands in this script alone, where no host's syntax can take it for its own.
    pub(super) fn write_manifest_script(&self, out: &mut Output) {
        let path = self.cx.manifest_path;
        if path.starts_with('/') || path.starts_with("../") {
            out.caution(
                "the pipelines can't reach a manifest outside the project. Move it in, and generate again",
            );
        }
        // Cargo.lock repeats the package's version.
        let lock = match self.cx.target.language {
            Language::Rust => "if [[ -f Cargo.lock ]]; then cargo update --workspace; fi",
            Language::Go | Language::TypeScript => "",
        };
        let commands = fill(include_str!("../../templates/scm/manifest.sh"), &[("LOCK", lock)]);
        let body = format!("manifest={}\n{commands}", manifest_argument(self.cx));
        out.script("scripts/manifest.sh", shell::script("What the pipelines do with the manifest.", &body));
    }
}

/// The manifest's path as a shell word that no program takes for an option.
pub(crate) fn manifest_argument(cx: &Context<'_>) -> String {
    let prefix = if cx.manifest_path.starts_with('-') { "./" } else { "" };
    shell::word(&format!("{prefix}{}", cx.manifest_path))
}

/// Each step's name and shell line, given the language's toolchain.
pub(crate) fn checks(target: &Target) -> Vec<(&'static str, &'static str)> {
    let (tools, format) = match target.language {
        Language::Go => (None, "gofmt -l . | (! grep .)"),
        Language::Rust => (Some("rustup component add clippy rustfmt"), "cargo fmt --check"),
        Language::TypeScript => (
            Some("if test -f pnpm-lock.yaml; then npm install --global pnpm; fi"),
            "npx --no -- biome format .",
        ),
    };
    let commands = &target.commands;
    let steps = [
        ("Fetch the dependencies", commands.install),
        ("Check the format", format),
        ("Lint", commands.lint),
        ("Test", commands.test),
        ("Build", commands.build),
    ];
    tools.map(|line| ("Install the tools", line)).into_iter().chain(steps).collect()
}

/// Shell lines that end the job unless a release was made, and otherwise check out its commit and
/// install `programs` into [`IMAGE`].
pub(super) fn enter_release(programs: &[Program]) -> Vec<&'static str> {
    let mut lines = vec![
        "RELEASE_COMMIT=$(cut -d= -f2 release.env)",
        r#"if test -z "$RELEASE_COMMIT"; then echo "Nothing was released."; exit 0; fi"#,
        r#"git fetch origin "$RELEASE_COMMIT""#,
        r#"git checkout --detach "$RELEASE_COMMIT""#,
    ];
    for program in programs {
        lines.extend_from_slice(match program {
            Program::Docker => {
                &["apt-get update", "apt-get install -y --no-install-recommends docker-cli docker-buildx"]
            }
            Program::Gcloud => &[
                "curl -fsSL https://dl.google.com/dl/cloudsdk/channels/rapid/downloads/google-cloud-cli-linux-x86_64.tar.gz | tar -xz -C /opt",
                r#"export PATH="/opt/google-cloud-sdk/bin:$PATH""#,
            ],
            Program::Kubectl => &[
                r#"curl -fsSL -o /usr/local/bin/kubectl "https://dl.k8s.io/release/$(curl -fsSL https://dl.k8s.io/release/stable.txt)/bin/linux/amd64/kubectl""#,
                "chmod +x /usr/local/bin/kubectl",
            ],
            Program::Node => &[],
        });
    }
    lines
}
