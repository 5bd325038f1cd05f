//! The commands, one module each.

mod diff;
mod diff_format;
mod explain;
mod schema;
mod validate;

use adl_diagnostics::RuleInfo;

use crate::outcome::{Failure, Status};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Check manifests against the schema and the rules
    #[command(after_help = crate::EXIT_CODES)]
    Validate(validate::Args),
    /// List the rules, or show the page of one
    Explain(explain::Args),
    /// Say what a change to a manifest means, and check that its version moved far enough
    Diff(diff::Args),
    /// Work with the JSON Schema of manifests
    #[command(subcommand)]
    Schema(schema::Command),
}

impl Command {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Validate(args) => validate::run(&args),
            Self::Explain(args) => explain::run(&args),
            Self::Diff(args) => diff::run(&args),
            Self::Schema(command) => schema::run(&command),
        }
    }
}

/// The rules of every command, sorted: what `adl explain` shows and `adl.toml` may name.
pub(crate) fn all_rules() -> Vec<&'static RuleInfo> {
    adl_validate::rules().collect()
}
