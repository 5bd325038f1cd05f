//! `adl diff`: what a change to a manifest means, and whether its version says so.

use std::path::{Path, PathBuf};

use adl_conformance::manifest;

use super::diff_format::DiffFormat;
use crate::files::is_stdin;
use crate::outcome::{Failure, Status};
use crate::{files, git, terminal};

const EXIT_CODES: &str = "\
Exit codes:
  0  metadata.version moved far enough for the changes
  1  it moved less than they need, or backwards
  2  could not run: bad usage, or a side that cannot be read";

#[derive(Debug, clap::Args)]
#[command(after_help = EXIT_CODES)]
pub(crate) struct Args {
    /// The earlier manifest: a file, `REV:path` in git, or `-` for standard input
    old: PathBuf,

    /// The later manifest, in the same forms
    new: PathBuf,

    /// How to write the report
    #[arg(long, value_enum, default_value = "human")]
    format: DiffFormat,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    if is_stdin(&args.old) && is_stdin(&args.new) {
        return Err(Failure::new("only one of OLD and NEW can be standard input"));
    }
    let load = |side: &Path| {
        manifest::read(read(side)?).map_err(|error| {
            let name = if is_stdin(side) { Path::new("standard input") } else { side };
            Failure::in_file(name, error)
                .with_help("run `adl validate` on this manifest to see every problem")
        })
    };
    let diff = manifest::diff(&load(&args.old)?, &load(&args.new)?);
    terminal::print(&match args.format {
        DiffFormat::Human => diff.to_string(),
        DiffFormat::Json => diff.to_json(),
        DiffFormat::Markdown => diff.to_markdown(),
    })?;
    Ok(if diff.passes() { Status::Clean } else { Status::Findings })
}

fn read(side: &Path) -> Result<Vec<u8>, Failure> {
    match side.to_str().and_then(git::split) {
        _ if is_stdin(side) => files::read_stdin(),
        Some((revision, path)) if side.symlink_metadata().is_err() => git::read(revision, path),
        _ => files::read(side),
    }
}
