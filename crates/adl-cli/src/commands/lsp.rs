//! `adl lsp`

use std::io;
use std::path::Path;

use adl_diagnostics::Report;
use adl_lsp::{Error, Server};

use crate::check::Configs;
use crate::files;
use crate::outcome::{Failure, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Accepted because some editors pass it; there is no other transport
    #[arg(long)]
    stdio: bool,
}

pub(super) fn run() -> Result<Status, Failure> {
    let server = Server::new().filter(|path, report| apply_settings(path, report).map_err(|it| it.message));
    match server.serve(io::stdin(), io::stdout().lock()) {
        Ok(()) => Ok(Status::Clean),
        // The protocol asks for exit code 1.
        Err(Error::NoShutdown) => Ok(Status::Findings),
        Err(error) => Err(Failure::new(error.to_string()).with_help("`adl lsp` is for an editor to start")),
    }
}

/// Reads `adl.toml` anew each time, so that a change to it needs no restart.
fn apply_settings(path: &Path, report: &mut Report) -> Result<(), Failure> {
    let location = files::locate(path);
    match Configs::new(None, false)?.governing(&location)? {
        Some(config) if config.hides(&location) => *report = Report::default(),
        Some(config) => config.apply(&location, report),
        None => {}
    }
    Ok(())
}
