//! `adl mcp`

mod export;
mod import;

use crate::outcome::{Failure, Status};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Turn a host's MCP servers into a manifest's `mcp` block
    Import(import::Args),
    /// Write a manifest's MCP servers in a host's own form
    Export(export::Args),
}

pub(super) fn run(command: &Command) -> Result<Status, Failure> {
    match command {
        Command::Import(args) => import::run(args),
        Command::Export(args) => export::run(args),
    }
}
