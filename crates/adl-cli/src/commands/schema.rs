//! `adl schema`

use adl_schema::Revision;

use crate::outcome::{Failure, Status};
use crate::terminal;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Print a built-in revision of the schema
    Print {
        /// The revision, such as v0.25.0
        #[arg(default_value = "current")]
        revision: Revision,
    },
}

pub(super) fn run(command: &Command) -> Result<Status, Failure> {
    match command {
        Command::Print { revision } => terminal::print(revision.json()),
    }
}
