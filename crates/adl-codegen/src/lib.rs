//! A complete A2A agent project, in Go, Rust or TypeScript, from an ADL manifest.
//!
//! [`render`] makes the files in memory, the same bytes for the same manifest. [`disk`] is the one
//! place that writes them.
//!
//! ```
//! let manifest = adl_validate::validate(
//!     r#"
//! apiVersion: adl.inference-gateway.com/v1
//! kind: Agent
//! metadata: {name: tides, description: Reports tide times for any harbour, version: 1.0.0}
//! spec:
//!   server: {port: 8080}
//!   capabilities: {streaming: true, pushNotifications: false}
//!   language:
//!     go: {module: example.com/tides, version: "1.26.4"}
//! "#,
//! )
//! .into_result()?;
//! let project = adl_codegen::render(&manifest, &adl_codegen::RenderOptions::default())?;
//! assert!(project.files().iter().any(|file| file.path == "main.go"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arguments;
mod assistants;
mod builtins;
mod common;
mod container;
mod context;
mod deploy;
pub mod disk;
mod flags;
mod go;
mod installer;
mod names;
mod output;
mod plan;
mod rules;
mod rust;
mod sandbox;
mod scm;
mod security;
mod settings;
mod shell;
#[doc(hidden)]
pub mod starter;
mod target;
mod text;
mod typescript;

use adl_diagnostics::secrets;
use adl_validate::{Purpose, Validator};

pub use adl_diagnostics::Diagnostic;
pub use adl_model;
pub use adl_model::Manifest;
pub use adl_skills::Fetched;
pub use adl_validate::Valid;

pub use flags::Flags;
pub use output::{File, Link, Ownership};
pub use rules::{rules, unfetched_skill};

use context::Context;
use output::Output;
use plan::Plan;
use target::Target;

/// What [`render`] needs beside the manifest.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RenderOptions {
    /// Every skill of the manifest that isn't bare.
    pub skills: Vec<Fetched>,
    /// The text of the skills' lock file, if there is one to write.
    pub skills_lock: Option<String>,
    /// Where the project's tasks find the manifest, from the project's root. `agent.yaml` if absent.
    pub manifest_path: Option<String>,
    /// What to generate although the manifest does not ask for it.
    pub flags: Flags,
}

/// A project in memory.
#[derive(Clone, Debug)]
pub struct Project {
    files: Vec<File>,
    findings: Vec<Diagnostic>,
    hooks: Vec<String>,
    links: Vec<Link>,
    cautions: Vec<String>,
    flags: Flags,
    target: &'static Target,
}

impl Project {
    /// Its files, sorted by path.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// Its symbolic links, which nothing else in it depends on.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// Warnings about settings that were changed or can't take effect, each with its pointer in the manifest.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.findings
    }

    /// The shell commands to run in the project once it is written. They may come from a stranger.
    pub fn hooks(&self) -> &[String] {
        &self.hooks
    }
}

/// Why a manifest gives no project.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.errors().join("\n"))]
pub struct RenderError(Vec<Diagnostic>);

impl RenderError {
    /// The findings, each with its pointer in the manifest. At least one is an error.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    fn errors(&self) -> Vec<String> {
        let errors = self.0.iter().filter(|found| found.is_error());
        errors
            .map(|found| secrets::mask(&format!("{}: {}", found.pointer, found.message)).into_owned())
            .collect()
    }
}

/// Makes the project's files.
///
/// # Errors
/// If the manifest lacks what a generator needs, or holds what it can't write safely.
pub fn render(manifest: &Valid<Manifest>, options: &RenderOptions) -> Result<Project, RenderError> {
    // A manifest that is valid to check may still lack what only a generator needs.
    let validation = Validator::new().purpose(Purpose::Generate).validate_manifest(manifest);
    let target = Target::of(manifest).filter(|_| validation.is_valid());
    let Some(target) = target else {
        return Err(RenderError(
            validation.diagnostics().iter().filter(|found| found.is_error()).cloned().collect(),
        ));
    };

    let mut out = Output::default();
    security::refuse_secrets(validation.source(), &mut out);
    let mut manifest = common::skills::complete(manifest, &options.skills, &mut out);
    options.flags.apply(&mut manifest);
    let plan = Plan::new(&manifest, &mut out);
    (target.render)(&plan, &mut out);
    let cx = Context {
        plan: &plan,
        manifest: &manifest,
        target,
        flags: &options.flags,
        manifest_path: options.manifest_path.as_deref().unwrap_or("agent.yaml"),
        toolchain: (target.toolchain)(&manifest).unwrap_or_default(),
        needed: common::variables::needed(&plan),
    };
    container::render(&cx, &mut out);
    let deployment = deploy::render(&cx, &mut out);
    sandbox::render(&cx, &mut out);
    scm::render(&cx, deployment.as_ref(), &mut out);
    assistants::render(&cx, &mut out);
    installer::render(&cx, &mut out);
    common::render(&cx, options, &mut out);

    let own_hooks = manifest.spec.hooks.as_ref().map_or(&[][..], |hooks| hooks.post());
    let hooks = if own_hooks.is_empty() {
        target.default_hooks.iter().map(|&hook| hook.to_owned()).collect()
    } else {
        own_hooks.to_vec()
    };
    let (links, cautions) = (std::mem::take(&mut out.links), std::mem::take(&mut out.cautions));
    let (files, findings) = out.finish();
    if findings.iter().any(Diagnostic::is_error) {
        Err(RenderError(findings))
    } else {
        Ok(Project { files, findings, hooks, links, cautions, flags: options.flags.clone(), target })
    }
}
