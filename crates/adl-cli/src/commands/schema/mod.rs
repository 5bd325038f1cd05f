//! `adl schema`

#[cfg(feature = "diff")]
mod compare;

use std::path::Path;

use adl_schema::Revision;

use crate::outcome::{Failure, Status};
use crate::{files, terminal};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Print a built-in revision of the schema
    Print {
        /// The revision, such as v0.25.0
        #[arg(default_value = "current")]
        revision: Revision,
    },
    /// Compare two Draft-07 schemas by meaning
    #[cfg(feature = "diff")]
    Diff(compare::DiffArgs),
    /// Compare the pinned revision (as old) with ADL's own schema file (as new)
    #[cfg(feature = "diff")]
    Check(compare::CheckArgs),
}

pub(super) fn run(command: &Command) -> Result<Status, Failure> {
    match command {
        Command::Print { revision } => terminal::print(revision.json()),
        #[cfg(feature = "diff")]
        Command::Diff(args) => compare::diff(args),
        #[cfg(feature = "diff")]
        Command::Check(args) => compare::check(args),
    }
}

/// The revision that `choice` names, or none if it is a path. A name wins over a file, which `./` reaches.
pub(super) fn revision_named(choice: &Path) -> Result<Option<Revision>, Failure> {
    let name = choice.to_string_lossy();
    let looks_like_a_path = files::is_stdin(choice)
        || name.contains(std::path::is_separator)
        || [".json", ".yaml", ".yml"].iter().any(|end| name.ends_with(end));
    match name.parse::<Revision>() {
        Err(unknown) if !looks_like_a_path && !choice.exists() => {
            Err(Failure::new(unknown.to_string())
                .with_help("for any other schema, give the path of its file"))
        }
        parsed => Ok(parsed.ok()),
    }
}
