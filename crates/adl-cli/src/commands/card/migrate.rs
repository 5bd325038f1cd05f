//! `adl card migrate`

use std::io::Write;
use std::path::{Path, PathBuf};

use adl_a2a_card::{MigrateOptions, Migration, Note};
use adl_diagnostics::format::printable;
use adl_diagnostics::{Diagnostic, secrets};
use serde_json::{Value, json};

use crate::commands::format::Format;
use crate::outcome::{Failure, Status};
use crate::{files, terminal};

const EXIT_CODES: &str = "\
Exit codes:
  0  migrated
  1  a person must still supply something, or the card embeds a secret and was not printed
  2  could not run: bad usage, or an input that cannot be read as a card";

#[derive(Debug, clap::Args)]
#[command(after_help = EXIT_CODES)]
pub(crate) struct Args {
    /// The card, or `-` for standard input
    file: PathBuf,

    /// The A2A version that the server speaks, such as 1.0 [default: what the card says]
    #[arg(long, value_name = "VERSION", value_parser = adl_a2a_card::parse_protocol_version)]
    protocol_version: Option<String>,

    /// Also write the 0.3 fields, so that one card serves both generations of client
    #[arg(long)]
    compat: bool,

    /// Write the card to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace the input file
    #[arg(long, conflicts_with = "output")]
    in_place: bool,

    /// How to write the notes on standard error; the card is always JSON
    #[arg(long, default_value = "human")]
    format: Format,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    if files::is_stdin(&args.file) && args.in_place {
        return Err(Failure::new("`--in-place` needs a file, not standard input").with_help("use `-o FILE`"));
    }
    let (name, bytes) = files::read_input(&args.file)?;
    let card = adl_a2a_card::read_value(&bytes).map_err(|error| {
        Failure::new(format!("{}:{}:{}: {}", name.display(), error.line(), error.column(), error.message()))
    })?;
    if args.in_place && !adl_source::decode(&bytes).is_ok_and(|text| text.trim_start().starts_with('{')) {
        return Err(Failure::in_file(
            name,
            "`--in-place` would replace this YAML, and its comments, with JSON",
        )
        .with_help("use `-o agent-card.json`"));
    }

    let mut options = MigrateOptions::default();
    options.protocol_version.clone_from(&args.protocol_version);
    options.compat = args.compat;
    let migration = adl_a2a_card::migrate(&card, &options);
    let text = migration.card.to_json();

    let output = args.output.as_deref().filter(|path| !files::is_stdin(path));
    match output.or(args.in_place.then_some(name)) {
        // A card that needs no change keeps its layout.
        Some(_) if args.in_place && migration.card == card => {}
        Some(path) => files::write(path, text.as_bytes())?,
        None => {
            // The input has the lines to report; migrating can also bring a secret to light.
            let found =
                [&bytes, text.as_bytes()].into_iter().map(embedded_secrets).find(|found| !found.is_empty());
            if let Some(found) = found {
                print_notes(&refusal(name, &found, args.format));
                return Ok(Status::Findings);
            }
            terminal::print(&text)?;
        }
    }
    print_notes(&notes(name, &migration, args.format));
    Ok(if migration.todo.is_empty() { Status::Clean } else { Status::Findings })
}

fn embedded_secrets(bytes: &[u8]) -> Vec<Diagnostic> {
    let report = adl_a2a_card::validate(bytes);
    report.diagnostics().iter().filter(|found| found.rule == "card-embedded-secret").cloned().collect()
}

fn refusal(name: &Path, found: &[Diagnostic], format: Format) -> String {
    match format {
        Format::Json => {
            let describe = |found: &Diagnostic| {
                json!({"pointer": found.pointer.as_str(), "message": found.message,
                       "line": found.start.line, "column": found.start.column})
            };
            let secrets: Vec<Value> = found.iter().map(describe).collect();
            let path = name.to_string_lossy();
            format!(
                "{:#}\n",
                json!({"version": 1, "path": path, "changes": [], "todo": [], "secrets": secrets})
            )
        }
        Format::Human => {
            let lines: String =
                found.iter().map(|found| line(&format!("{}:{found}", name.display()))).collect();
            lines
                + "The card was not printed. Remove the secret, or write to a file with `-o` or `--in-place`.\n"
        }
    }
}

fn notes(name: &Path, migration: &Migration, format: Format) -> String {
    let Migration { changes, todo, .. } = migration;
    match format {
        Format::Json => {
            let describe = |note: &Note| json!({"pointer": secrets::mask(note.pointer.as_str()), "message": secrets::mask(&note.message)});
            let [changes, todo] = [changes, todo].map(|notes| notes.iter().map(describe).collect::<Vec<_>>());
            format!(
                "{:#}\n",
                json!({"version": 1, "path": name.to_string_lossy(), "changes": changes, "todo": todo})
            )
        }
        Format::Human if changes.is_empty() && todo.is_empty() => {
            line(&format!("{} needs no change.", name.display()))
        }
        Format::Human => section("Changed", changes) + &section("Still to do", todo),
    }
}

fn section(heading: &str, notes: &[Note]) -> String {
    let item = |note: &Note| match note.pointer.is_root() {
        true => line(&format!("  {}", note.message)),
        false => line(&format!("  {}: {}", note.pointer.dotted(), note.message)),
    };
    let items: String = notes.iter().map(item).collect();
    if items.is_empty() { items } else { format!("{heading}:\n{items}") }
}

fn line(text: &str) -> String {
    format!("{}\n", printable(&secrets::mask(text)))
}

fn print_notes(text: &str) {
    // There is nowhere left to report that this failed.
    let _ = std::io::stderr().write_all(text.as_bytes());
}
