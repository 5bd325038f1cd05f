//! `adl schema`

use std::path::{Path, PathBuf};

use adl_conformance::schema::{self, Diff, Document, Verdict};
use adl_schema::Revision;

use super::diff_format::DiffFormat;
use crate::outcome::{Failure, Status};
use crate::{files, terminal};

const DIFF_EXIT_CODES: &str = "\
Exit codes:
  0  equivalent or compatible
  1  breaking or undecided
  2  could not run: bad usage, an unknown revision, or a file that is no Draft-07 schema";

const CHECK_EXIT_CODES: &str = "\
Exit codes:
  0  no drift
  1  any change, even a compatible one or a changed default
  2  could not run: bad usage, or a file that is no Draft-07 schema";

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Print a built-in revision of the schema
    Print {
        /// The revision, such as v0.25.0
        #[arg(default_value = "current")]
        revision: Revision,
    },
    /// Compare two Draft-07 schemas by meaning
    #[command(after_help = DIFF_EXIT_CODES)]
    Diff {
        /// A schema file, `-` for standard input, or a built-in revision such as v0.25.0
        old: PathBuf,
        /// The schema that replaces it, given the same way
        new: PathBuf,
        /// The form of the report
        #[arg(long, default_value = "human")]
        format: DiffFormat,
    },
    /// Compare the pinned revision (as old) with ADL's own schema file (as new)
    #[command(after_help = CHECK_EXIT_CODES)]
    Check {
        /// ADL's schema file, or `-` for standard input
        canonical: PathBuf,
        /// The form of the report
        #[arg(long, default_value = "human")]
        format: DiffFormat,
    },
}

pub(super) fn run(command: &Command) -> Result<Status, Failure> {
    match command {
        Command::Print { revision } => terminal::print(revision.json()),
        Command::Diff { old, new, format } => {
            if is_stdin(old) && is_stdin(new) {
                return Err(Failure::new("OLD and NEW cannot both be standard input"));
            }
            let diff = schema::diff(&load(old)?, &load(new)?);
            report(&diff, *format, matches!(diff.verdict(), Verdict::Equivalent | Verdict::Compatible))
        }
        Command::Check { canonical, format } => {
            let (name, bytes) = read(canonical)?;
            let diff = schema::check(bytes).map_err(|error| Failure::in_file(name, error))?;
            report(&diff, *format, diff.is_empty())
        }
    }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call the input in an error, and its content.
fn read(path: &Path) -> Result<(&Path, Vec<u8>), Failure> {
    Ok(if is_stdin(path) {
        (Path::new("standard input"), files::read_stdin()?)
    } else {
        (path, files::read(path)?)
    })
}

/// A revision's name wins over a file of that name, which `./` reaches.
fn load(choice: &Path) -> Result<Document, Failure> {
    let name = choice.to_string_lossy();
    let looks_like_a_path = is_stdin(choice)
        || name.contains(std::path::is_separator)
        || [".json", ".yaml", ".yml"].iter().any(|end| name.ends_with(end));
    match name.parse::<Revision>() {
        Ok(revision) => Ok(Document::builtin(revision)),
        Err(unknown) if !looks_like_a_path && !choice.exists() => {
            Err(Failure::new(unknown.to_string())
                .with_help("for any other schema, give the path of its file"))
        }
        Err(_) => {
            let (name, bytes) = read(choice)?;
            Document::parse(bytes).map_err(|error| Failure::in_file(name, error))
        }
    }
}

fn report(diff: &Diff, format: DiffFormat, passed: bool) -> Result<Status, Failure> {
    terminal::print(&match format {
        DiffFormat::Human => diff.to_text(),
        DiffFormat::Json => diff.to_json(),
        DiffFormat::Markdown => diff.to_markdown(),
    })?;
    Ok(if passed { Status::Clean } else { Status::Findings })
}
