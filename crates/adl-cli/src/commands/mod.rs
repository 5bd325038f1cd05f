//! The commands, one module each.

#[cfg(feature = "card")]
mod card;
mod completions;
#[cfg(feature = "diff")]
mod diff;
#[cfg(feature = "diff")]
mod diff_format;
mod explain;
mod fix;
mod format;
#[cfg(feature = "generate")]
mod generate;
#[cfg(feature = "generate")]
mod init;
#[cfg(feature = "lsp")]
mod lsp;
mod man;
#[cfg(feature = "mcp")]
mod mcp;
#[cfg(feature = "run")]
mod run;
mod schema;
#[cfg(feature = "serve")]
mod serve;
mod set_version;
#[cfg(feature = "run")]
mod signals;
#[cfg(any(feature = "generate", feature = "run"))]
mod skills_lock;
mod validate;
#[cfg(feature = "web")]
mod web;

use crate::outcome::{Failure, Status};

const GENERATE_EXIT_CODES: &str = "\
Exit codes:
  0  generated, or with --check, the project is up to date
  1  the manifest has errors, a hook failed, or with --check, the project has drifted
  2  could not run: bad usage, or a folder that cannot be read or written";

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Check manifests against the schema and the rules
    #[command(after_help = crate::EXIT_CODES)]
    Validate(validate::Args),
    /// Migrate old manifests and mend mistakes in place, keeping comments
    #[command(after_help = crate::EXIT_CODES)]
    Fix(fix::Args),
    /// Write a first manifest, asking for what no flag gives
    #[cfg(feature = "generate")]
    Init(init::Args),
    /// Generate an agent project in Go, Rust or TypeScript, or refresh one
    #[command(after_help = GENERATE_EXIT_CODES)]
    #[cfg(feature = "generate")]
    Generate(generate::Args),
    /// Set a manifest's version in place, as a release does
    SetVersion(set_version::Args),
    /// Run an agent towards a goal, straight from its manifest
    #[command(after_help = run::EXIT_CODES)]
    #[cfg(feature = "run")]
    Run(run::start::Args),
    /// Go on with a paused run
    #[command(after_help = run::EXIT_CODES)]
    #[cfg(feature = "run")]
    Resume(run::resume::Args),
    /// Work with stored runs
    #[cfg(feature = "run")]
    Runs(run::stored::Args),
    /// Serve an agent over A2A, with tasks that survive a restart
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Drive the runs in a store as they fall due
    #[cfg(feature = "serve")]
    Worker(serve::WorkerArgs),
    /// List the rules, or show the page of one
    Explain(explain::Args),
    /// Say what a change to a manifest means, and check that its version moved far enough
    #[cfg(feature = "diff")]
    Diff(diff::Args),
    /// Work with the JSON Schema of manifests
    #[command(subcommand)]
    Schema(schema::Command),
    /// Serve the validator page for Agent Cards and manifests
    #[cfg(feature = "web")]
    Web(web::Args),
    /// Work with A2A Agent Cards
    #[command(subcommand)]
    #[cfg(feature = "card")]
    Card(card::Command),
    /// Carry MCP servers between a manifest and the files of editors and agent hosts
    #[command(subcommand)]
    #[cfg(feature = "mcp")]
    Mcp(mcp::Command),
    /// Serve an editor over the Language Server Protocol
    #[cfg(feature = "lsp")]
    Lsp(lsp::Args),
    /// Print a shell's completion script
    #[command(alias = "completion")]
    Completions(completions::Args),
    /// Write the man pages
    Man(man::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Validate(args) => validate::run(&args),
            Self::Fix(args) => fix::run(&args),
            #[cfg(feature = "generate")]
            Self::Init(args) => init::run(&args),
            #[cfg(feature = "generate")]
            Self::Generate(args) => generate::run(&args),
            Self::SetVersion(args) => set_version::run(&args),
            #[cfg(feature = "run")]
            Self::Run(args) => run::block_on(run::start::run(args)),
            #[cfg(feature = "run")]
            Self::Resume(args) => run::block_on(run::resume::run(args)),
            #[cfg(feature = "run")]
            Self::Runs(args) => run::block_on(run::stored::run(args)),
            #[cfg(feature = "serve")]
            Self::Serve(args) => run::block_on(serve::run(args)),
            #[cfg(feature = "serve")]
            Self::Worker(args) => run::block_on(serve::work(args)),
            Self::Explain(args) => explain::run(&args),
            #[cfg(feature = "diff")]
            Self::Diff(args) => diff::run(&args),
            Self::Schema(command) => schema::run(&command),
            #[cfg(feature = "web")]
            Self::Web(args) => web::run(&args),
            #[cfg(feature = "card")]
            Self::Card(command) => card::run(&command),
            #[cfg(feature = "mcp")]
            Self::Mcp(command) => mcp::run(&command),
            #[cfg(feature = "lsp")]
            Self::Lsp(_) => lsp::run(),
            Self::Completions(args) => completions::run(&args),
            Self::Man(args) => man::run(&args),
        }
    }
}
