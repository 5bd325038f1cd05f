//! `adl man`

use std::path::{Path, PathBuf};

use clap::CommandFactory;
use clap_mangen::Man;

use crate::outcome::{Failure, Status};
use crate::{Cli, files, terminal};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Write a page for each command into this folder [default: print adl.1]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let Some(folder) = &args.output else {
        return terminal::print(&render(&command)?);
    };
    std::fs::create_dir_all(folder).map_err(|error| Failure::unwritable(folder, &error))?;
    write_pages(&command, folder)?;
    Ok(Status::Clean)
}

fn page_of(command: &clap::Command) -> Man {
    Man::new(command.clone()).source(concat!("adl ", env!("CARGO_PKG_VERSION")))
}

fn render(command: &clap::Command) -> Result<String, Failure> {
    let mut roff = Vec::new();
    page_of(command).render(&mut roff).map_err(Failure::unwritable_output)?;
    let roff = with_usage(&String::from_utf8_lossy(&roff), command).replace(".SH EXTRA", ".SH EXIT STATUS");
    let ascii = |c: char| if c.is_ascii() { c.to_string() } else { format!("\\[u{:04X}]", u32::from(c)) };
    Ok(roff.chars().map(ascii).collect())
}

/// Puts the usage of `--help` in place of the library's synopsis, which shows options without their values.
fn with_usage(roff: &str, command: &clap::Command) -> String {
    let parts =
        roff.split_once(".SH SYNOPSIS\n").and_then(|(head, rest)| Some((head, rest.split_once("\n.SH ")?.1)));
    let Some((head, tail)) = parts else { return roff.to_owned() };
    let usage = command.clone().render_usage().to_string().replace('-', "\\-");
    let forms: Vec<_> = usage.trim_start_matches("Usage:").lines().map(str::trim).collect();
    format!("{head}.SH SYNOPSIS\n{}\n.SH {tail}", forms.join("\n.br\n"))
}

fn write_pages(command: &clap::Command, folder: &Path) -> Result<(), Failure> {
    files::write(&folder.join(page_of(command).get_filename()), render(command)?.as_bytes())?;
    command.get_subcommands().try_for_each(|inner| write_pages(inner, folder))
}
