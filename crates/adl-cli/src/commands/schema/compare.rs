//! `adl schema diff` and `adl schema check`

use std::path::{Path, PathBuf};

use adl_conformance::schema::{self, Diff, Document, Verdict};

use crate::commands::diff_format::DiffFormat;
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

#[derive(Debug, clap::Args)]
#[command(after_help = DIFF_EXIT_CODES)]
pub(crate) struct DiffArgs {
    /// A schema file, `-` for standard input, or a built-in revision such as v0.25.0
    old: PathBuf,
    /// The schema that replaces it, given the same way
    new: PathBuf,
    /// The form of the report
    #[arg(long, default_value = "human")]
    format: DiffFormat,
}

#[derive(Debug, clap::Args)]
#[command(after_help = CHECK_EXIT_CODES)]
pub(crate) struct CheckArgs {
    /// ADL's schema file, or `-` for standard input
    canonical: PathBuf,
    /// The form of the report
    #[arg(long, default_value = "human")]
    format: DiffFormat,
}

pub(super) fn diff(args: &DiffArgs) -> Result<Status, Failure> {
    if files::is_stdin(&args.old) && files::is_stdin(&args.new) {
        return Err(Failure::new("OLD and NEW cannot both be standard input"));
    }
    let diff = schema::diff(&load(&args.old)?, &load(&args.new)?);
    report(&diff, args.format, matches!(diff.verdict(), Verdict::Equivalent | Verdict::Compatible))
}

pub(super) fn check(args: &CheckArgs) -> Result<Status, Failure> {
    let (name, bytes) = files::read_input(&args.canonical)?;
    let diff = schema::check(bytes).map_err(|error| Failure::in_file(name, error))?;
    report(&diff, args.format, diff.is_empty())
}

fn load(choice: &Path) -> Result<Document, Failure> {
    if let Some(revision) = super::revision_named(choice)? {
        return Ok(Document::builtin(revision));
    }
    let (name, bytes) = files::read_input(choice)?;
    Document::parse(bytes).map_err(|error| Failure::in_file(name, error))
}

fn report(diff: &Diff, format: DiffFormat, passed: bool) -> Result<Status, Failure> {
    terminal::print(&match format {
        DiffFormat::Human => diff.to_text(),
        DiffFormat::Json => diff.to_json(),
        DiffFormat::Markdown => diff.to_markdown(),
    })?;
    Ok(if passed { Status::Clean } else { Status::Findings })
}
