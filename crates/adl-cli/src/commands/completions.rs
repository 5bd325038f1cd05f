//! `adl completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::outcome::{Failure, Status};
use crate::{Cli, terminal};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The shell that is to load the script
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    // Written to memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "adl", &mut script);
    terminal::print(&String::from_utf8_lossy(&script))
}
