//! `adl completions`

use adl_diagnostics::RuleInfo;
use adl_schema::Revision;
use clap::{Command, CommandFactory};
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
    clap_complete::generate(args.shell, &mut with_choices(Cli::command()), "adl", &mut script);
    terminal::print(&String::from_utf8_lossy(&script))
}

/// Lists the values of the arguments that their commands check themselves, for a better error.
fn with_choices(adl: Command) -> Command {
    let offer = |command: Command, argument: &str, choices: Vec<&'static str>| {
        command.mut_arg(argument, |argument| argument.value_parser(choices))
    };
    let rules = crate::rules::built_in().into_iter().map(RuleInfo::id).collect();
    let revisions = Revision::ALL.iter().map(|revision| revision.as_str()).collect();
    #[cfg(feature = "generate")]
    let adl = adl.mut_subcommand("init", |init| {
        let settings = adl_codegen::starter::Setting::ALL.iter().filter(|it| !it.choices().is_empty());
        settings.fold(init, |init, setting| offer(init, setting.flag(), setting.choices()))
    });
    adl.mut_subcommand("explain", |explain| offer(explain, "rule", rules))
        .mut_subcommand("schema", |schema| {
            schema.mut_subcommand("print", |print| offer(print, "revision", revisions))
        })
}
