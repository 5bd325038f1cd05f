//! The flags of `adl init`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use adl_codegen::starter::{Setting, Starter};
use clap::{Arg, ArgMatches, Command};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Each answer, `--path` and `--defaults` can also come from a variable such as ADL_GO_MODULE, or from
a key such as `go-module` in ~/.adl.yaml. Turn a switch off with `=false`.")]
pub(crate) struct Args {
    /// The agent's name [default: that of the git remote, or else of the folder]
    #[arg(value_name = "NAME")]
    pub(super) project: Option<String>,

    /// The folder to write agent.yaml in [default: .]
    #[arg(long, value_name = "DIR")]
    pub(super) path: Option<PathBuf>,

    /// Ask nothing, as when there is no terminal
    #[arg(long)]
    pub(super) defaults: bool,

    /// Replace an existing agent.yaml
    #[arg(long)]
    pub(super) force: bool,

    /// A file of default answers [default: ~/.adl.yaml]
    #[arg(long, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,

    #[command(flatten)]
    pub(super) answers: Answers,
}

/// One flag per setting.
#[derive(Debug)]
pub(super) struct Answers(BTreeMap<Setting, String>);

impl Answers {
    pub(super) fn get(&self, setting: Setting) -> Option<&str> {
        self.0.get(&setting).map(String::as_str)
    }
}

impl clap::FromArgMatches for Answers {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |&setting: &Setting| Some((setting, matches.get_one::<String>(setting.flag())?.clone()));
        Ok(Self(Setting::ALL.iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

impl clap::Args for Answers {
    fn augment_args(command: Command) -> Command {
        command.args(Setting::ALL.iter().copied().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn flag(setting: Setting) -> Arg {
    let mut help = setting.label().to_owned();
    if !setting.choices().is_empty() {
        help += &format!(": {}", setting.choices().join(", "));
    }
    let default = Starter::new("placeholder").get(setting).replace("placeholder", "NAME");
    if !matches!(default.as_str(), "" | "false") {
        help += &format!(" [default: {default}]");
    }
    let arg = Arg::new(setting.flag()).long(setting.flag()).help(help).help_heading("Answers");
    if setting.is_switch() {
        arg.value_name("BOOL").num_args(0..=1).require_equals(true).default_missing_value("true")
    } else {
        arg.value_name("VALUE").allow_negative_numbers(true)
    }
}
