//! The flags of every checking command.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use adl_diagnostics::Severity;
use adl_diagnostics::format::Format;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// The least severity that makes the exit code 1
    #[arg(long, value_name = "SEVERITY", default_value = "error", value_parser = threshold_parser())]
    pub(super) fail_on: Severity,

    /// How to write the findings
    #[arg(long, default_value = "human", value_parser = format_parser())]
    pub(super) format: Format,

    /// Use these settings instead of the adl.toml nearest to each file
    #[arg(long, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,

    /// Use no adl.toml
    #[arg(long, conflicts_with = "config")]
    pub(super) no_config: bool,

    /// The path that standard input has in reports and for adl.toml
    #[arg(long, value_name = "NAME")]
    pub(super) stdin_filename: Option<PathBuf>,

    /// How many files to check at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<NonZeroUsize>,
}

impl Options {
    /// Whether the format gives fixes as text replacements.
    pub(crate) fn shows_replacements(&self) -> bool {
        self.format == Format::Sarif
    }
}

pub(crate) fn threshold_parser() -> impl TypedValueParser<Value = Severity> {
    PossibleValuesParser::new(["error", "warning"])
        .map(|name| if name == "error" { Severity::Error } else { Severity::Warning })
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.as_str())).try_map(|name| name.parse())
}
