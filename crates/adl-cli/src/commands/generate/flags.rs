//! The flags that add to the manifest. The project remembers them.

use std::path::Path;

use adl_codegen::{Flags, disk};
use adl_diagnostics::secrets;

use crate::outcome::Failure;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Additions, which later runs keep")]
pub(super) struct FlagArgs {
    /// Add a pipeline that lints, tests and builds
    #[arg(long)]
    ci: bool,
    /// Add a pipeline that releases and deploys
    #[arg(long)]
    cd: bool,
    /// Add a Flox environment
    #[arg(long)]
    flox: bool,
    /// Add a development container
    #[arg(long)]
    devcontainer: bool,
    /// Deploy here, whatever `deployment.type` says
    #[arg(long, value_name = "TYPE", value_parser = ["kubernetes", "cloudrun", "vercel", "cloudflare"])]
    deployment: Option<String>,
    /// The git repository from which pipelines and sandboxes install adl
    #[arg(long, value_name = "URL[#REVISION]", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    adl_git: Option<String>,
    /// Drop the additions of earlier runs
    #[arg(long)]
    forget_flags: bool,
}

impl FlagArgs {
    pub(super) fn with_recorded(&self, project: &Path) -> Result<Flags, Failure> {
        if self.adl_git.as_deref().is_some_and(|url| secrets::mask(url) != *url) {
            return Err(Failure::new("--adl-git holds a secret, which would be written into the project")
                .with_help("give it to the pipelines in the variable ADL_GIT"));
        }
        let recorded = disk::recorded_flags(project).map_err(super::unwritten)?;
        let mut flags = if self.forget_flags { Flags::default() } else { recorded };
        flags.ci |= self.ci;
        flags.cd |= self.cd;
        flags.flox |= self.flox;
        flags.devcontainer |= self.devcontainer;
        flags.deployment = self.deployment.as_deref().map(Into::into).or(flags.deployment);
        flags.adl_git = self.adl_git.clone().or(flags.adl_git);
        Ok(flags)
    }
}
