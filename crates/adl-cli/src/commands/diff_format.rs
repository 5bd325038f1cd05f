//! The `--format` of the commands that compare two documents.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum DiffFormat {
    /// For a terminal
    #[default]
    Human,
    /// For scripts
    Json,
    /// For a pull request or a job summary
    Markdown,
}
