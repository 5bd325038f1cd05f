//! `adl card generate`

use std::path::PathBuf;

use adl_a2a_card::MigrateOptions;
use adl_a2a_card::manifest::{self, GenerateOptions};

use super::sign::{emit, refuse_to_overwrite};
use crate::files;
use crate::outcome::{Failure, Status};
use crate::terminal::{note, print_findings};

const EXIT_CODES: &str = "\
Exit codes:
  0  the card has no error
  1  the manifest or the card has errors
  2  could not run: bad usage, or a file that cannot be read or written";

#[derive(Debug, clap::Args)]
#[command(after_help = EXIT_CODES)]
pub(crate) struct Args {
    /// The manifest, or `-` for standard input
    #[arg(default_value = "agent.yaml")]
    manifest: PathBuf,

    /// The agent's public address, in place of the manifest's
    #[arg(long)]
    url: Option<String>,

    /// The A2A version that the agent speaks [default: the manifest's, or 1.0]
    #[arg(long, value_name = "VERSION", value_parser = adl_a2a_card::parse_protocol_version)]
    protocol_version: Option<String>,

    /// Add the fields that A2A 0.3 clients read
    #[arg(long)]
    compat: bool,

    /// Write the card here, if it has no error, instead of printing it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    refuse_to_overwrite(args.output.as_deref(), &args.manifest, "the manifest")?;
    let (name, bytes) = files::read_input(&args.manifest)?;
    let validation = adl_validate::validate(&bytes);
    let Some(valid) = validation.manifest() else {
        print_findings(name, validation.report());
        return Ok(Status::Findings);
    };
    if validation.manifests().count() > 1 {
        return Err(Failure::in_file(name, "holds several manifests, and a card describes one agent"));
    }

    let mut options = GenerateOptions::default();
    options.url.clone_from(&args.url);
    options.protocol_version.clone_from(&args.protocol_version);
    let generated = manifest::generate(&valid, &options);
    let report = generated.report(&bytes);
    print_findings(name, &report);
    if generated.holds_secret() {
        note("no card: it would publish a secret");
        return Ok(Status::Findings);
    }
    if let Some(output) = args.output.as_ref().filter(|_| !report.is_valid()) {
        note(&format!("{} was not written, since the card has errors", output.display()));
        return Ok(Status::Findings);
    }

    let mut card = generated.card.to_value();
    if args.compat {
        let mut options = MigrateOptions::default();
        options.compat = true;
        let migration = adl_a2a_card::migrate(&card, &options);
        if report.is_valid() {
            migration
                .todo
                .iter()
                .for_each(|todo| note(&format!("to do: {}: {}", todo.pointer, todo.message)));
        }
        card = migration.card;
    }
    emit(args.output.as_deref(), &card.to_json())?;
    Ok(if report.is_valid() { Status::Clean } else { Status::Findings })
}
