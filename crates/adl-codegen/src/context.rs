//! What the files around the agent are made from: containers, deployments, sandboxes and pipelines.

use std::collections::BTreeSet;

use adl_model::{Manifest, Switch};

use crate::Flags;
use crate::plan::Plan;
use crate::target::Target;

pub(crate) struct Context<'a> {
    pub(crate) plan: &'a Plan<'a>,
    /// With the flags applied.
    pub(crate) manifest: &'a Manifest,
    pub(crate) target: &'a Target,
    pub(crate) flags: &'a Flags,
    /// From the project's root. It may be any text.
    pub(crate) manifest_path: &'a str,
    /// The language's version as digits and dots, raised to what the runtime needs.
    pub(crate) toolchain: String,
    /// The variables that the running agent needs and that have no default.
    pub(crate) needed: BTreeSet<String>,
}

impl Context<'_> {
    /// The official Debian image that has the toolchain.
    pub(crate) fn toolchain_image(&self) -> String {
        format!("{}:{}-bookworm", self.target.image, self.toolchain)
    }

    /// The agent's name as platforms take one: a DNS label that starts with a letter.
    pub(crate) fn label(&self, longest: usize) -> String {
        let name =
            self.manifest.metadata.name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let mut label = if name.starts_with(char::is_alphabetic) { name } else { format!("agent-{name}") };
        label.truncate(longest);
        label.trim_end_matches('-').to_owned()
    }
}

pub(crate) fn is_on(switch: &Option<Switch>) -> bool {
    switch.as_ref().is_some_and(|switch| switch.enabled)
}
