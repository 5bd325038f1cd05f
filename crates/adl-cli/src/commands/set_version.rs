//! `adl set-version`

use std::path::PathBuf;

use adl_diagnostics::Pointer;
use adl_source::edit;
use adl_validate::validate;

use crate::files;
use crate::outcome::{Failure, Status};
use crate::terminal::print_findings;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The new `metadata.version`
    version: String,

    /// The manifest
    #[arg(short, long, value_name = "FILE", default_value = "agent.yaml")]
    file: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let before = validate(files::read(&args.file)?);
    if !before.is_valid() {
        print_findings(&args.file, before.report());
        return Ok(Status::Findings);
    }
    if before.source().documents().len() > 1 {
        return Err(Failure::in_file(&args.file, "holds several manifests, each with its own version"));
    }
    let change = edit::set(Pointer::root().key("metadata").key("version"), args.version.as_str());
    let edited = before.source().edit(0, &[change]).map_err(|error| Failure::in_file(&args.file, error))?;
    let bytes = edited.to_bytes();
    if let Some(fault) = validate(&bytes).diagnostics().iter().find(|found| found.is_error()) {
        return Err(Failure::in_file(&args.file, &fault.message).with_help("give a version such as 1.2.3"));
    }
    files::write(&args.file, &bytes)?;
    Ok(Status::Clean)
}
