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
        return terminal::print(&render(&page_of(&command))?);
    };
    std::fs::create_dir_all(folder).map_err(|error| Failure::unwritable(folder, &error))?;
    write_pages(&command, folder)?;
    Ok(Status::Clean)
}

fn page_of(command: &clap::Command) -> Man {
    Man::new(command.clone()).source(concat!("adl ", env!("CARGO_PKG_VERSION")))
}

fn render(page: &Man) -> Result<String, Failure> {
    let mut roff = Vec::new();
    page.render(&mut roff).map_err(Failure::unwritable_output)?;
    let roff = String::from_utf8_lossy(&roff).replace(".SH EXTRA", ".SH EXIT STATUS");
    let ascii = |c: char| if c.is_ascii() { c.to_string() } else { format!("\\[u{:04X}]", u32::from(c)) };
    Ok(roff.chars().map(ascii).collect())
}

fn write_pages(command: &clap::Command, folder: &Path) -> Result<(), Failure> {
    let page = page_of(command);
    files::write(&folder.join(page.get_filename()), render(&page)?.as_bytes())?;
    command.get_subcommands().try_for_each(|inner| write_pages(inner, folder))
}
