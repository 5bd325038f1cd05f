//! The commands, one module each.

mod card;
mod diff;
mod diff_format;
mod explain;
mod fix;
mod format;
mod generate;
mod init;
mod mcp;
mod run;
mod schema;
mod serve;
mod set_version;
mod signals;
mod validate;
mod web;

use adl_diagnostics::RuleInfo;

use crate::outcome::{Failure, Status};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Check manifests against the schema and the rules
    #[command(after_help = crate::EXIT_CODES)]
    Validate(validate::Args),
    /// Migrate old manifests and mend mistakes in place, keeping comments
    #[command(after_help = crate::EXIT_CODES)]
    Fix(fix::Args),
    /// Write a first manifest, asking for what no flag gives
    Init(init::Args),
    /// Generate an agent project in Go, Rust or TypeScript, or refresh one
    Generate(generate::Args),
    /// Set a manifest's version in place, as a release does
    SetVersion(set_version::Args),
    /// Run an agent towards a goal, straight from its manifest
    #[command(after_help = run::EXIT_CODES)]
    Run(run::start::Args),
    /// Go on with a paused run
    #[command(after_help = run::EXIT_CODES)]
    Resume(run::resume::Args),
    /// Work with stored runs
    Runs(run::stored::Args),
    /// Serve an agent over A2A, with tasks that survive a restart
    Serve(serve::Args),
    /// Drive the runs in a store as they fall due
    Worker(serve::WorkerArgs),
    /// List the rules, or show the page of one
    Explain(explain::Args),
    /// Say what a change to a manifest means, and check that its version moved far enough
    Diff(diff::Args),
    /// Work with the JSON Schema of manifests
    #[command(subcommand)]
    Schema(schema::Command),
    /// Serve the validator page for Agent Cards and manifests
    Web(web::Args),
    /// Work with A2A Agent Cards
    #[command(subcommand)]
    Card(card::Command),
    /// Carry MCP servers between a manifest and the files of editors and agent hosts
    #[command(subcommand)]
    Mcp(mcp::Command),
}

impl Command {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Validate(args) => validate::run(&args),
            Self::Fix(args) => fix::run(&args),
            Self::Init(args) => init::run(&args),
            Self::Generate(args) => generate::run(&args),
            Self::SetVersion(args) => set_version::run(&args),
            Self::Run(args) => run::block_on(run::start::run(args)),
            Self::Resume(args) => run::block_on(run::resume::run(args)),
            Self::Runs(args) => run::block_on(run::stored::run(args)),
            Self::Serve(args) => run::block_on(serve::run(args)),
            Self::Worker(args) => run::block_on(serve::work(args)),
            Self::Explain(args) => explain::run(&args),
            Self::Diff(args) => diff::run(&args),
            Self::Schema(command) => schema::run(&command),
            Self::Web(args) => web::run(&args),
            Self::Card(command) => card::run(&command),
            Self::Mcp(command) => mcp::run(&command),
        }
    }
}

/// The rules of every command, sorted: what `adl explain` shows and `adl.toml` may name.
pub(crate) fn all_rules() -> Vec<&'static RuleInfo> {
    let mut rules: Vec<_> = adl_validate::rules()
        .chain(adl_a2a_card::rules())
        .chain(adl_mcp_config::rules())
        .chain(adl_codegen::rules())
        .collect();
    rules.sort_by_key(|rule| rule.id());
    rules.dedup_by_key(|rule| rule.id());
    rules
}
