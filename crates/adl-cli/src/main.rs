//! The `adl` command: arguments, files and the terminal. The logic lives in the libraries.

// A partial build leaves some shared helpers without a caller.
#![cfg_attr(not(feature = "full"), allow(dead_code))]

mod check;
mod commands;
mod files;
mod git;
mod outcome;
mod rules;
#[cfg(all(test, feature = "full"))]
mod surface;
mod terminal;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use crate::outcome::{Failure, Status};

const EXIT_CODES: &str = "\
Exit codes:
  0  nothing to report at the threshold
  1  findings at the threshold
  2  could not run: bad usage or settings, an unreadable path, or no inputs";

/// Tools for agent manifests in the Agent Definition Language (ADL)
#[derive(Debug, Parser)]
#[command(name = "adl", version, after_help = format!("{EXIT_CODES}\n  3  a run is paused"))]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    /// When to use colour; `auto` means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: clap::ColorChoice,
}

fn main() -> ExitCode {
    let ran = match Cli::try_parse() {
        Ok(cli) => {
            terminal::set_color(cli.color);
            cli.command.run()
        }
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => match help.print() {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::unwritable_output(error)),
            _ => Ok(Status::Clean),
        },
    };
    let status = ran.unwrap_or_else(|failure| {
        terminal::print_failure(&failure);
        Status::CouldNotRun
    });
    ExitCode::from(status as u8)
}
