//! The `--format` of the commands that have no format of their own.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For a terminal
    Human,
    /// For scripts
    Json,
}
