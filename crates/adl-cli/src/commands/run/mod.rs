//! `adl run`, `adl resume` and `adl runs`, and the options that they share.

pub(super) mod ask;
pub(super) mod manifest;
pub(super) mod resume;
mod session;
mod show;
pub(super) mod start;
pub(super) mod stored;

use std::env;
use std::path::PathBuf;

use adl_host::{ModelChoice, Reference, Store};

use super::format::Format;
use crate::outcome::{Failure, Status};

pub(super) const EXIT_CODES: &str = "\
Exit codes:
  0  the run is completed
  1  it failed, reached a limit or was cancelled, or the manifest has errors
  2  could not run
  3  it is paused";

pub(super) fn block_on(command: impl Future<Output = Result<Status, Failure>>) -> Result<Status, Failure> {
    let runtime =
        tokio::runtime::Runtime::new().map_err(|error| Failure::new(format!("cannot start: {error}")))?;
    let status = runtime.block_on(command);
    // A prompt that was interrupted is still reading.
    runtime.shutdown_timeout(std::time::Duration::from_millis(100));
    status
}

impl From<adl_host::Error> for Failure {
    fn from(error: adl_host::Error) -> Self {
        Self::new(error.to_string())
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct StoreArg {
    /// Where runs are kept: a SQLite file, or postgres://… [default: $ADL_STORE, else ~/.adl/runs.db]
    #[arg(long, global = true, value_name = "PATH|URL")]
    store: Option<PathBuf>,
}

impl StoreArg {
    pub(super) async fn open(&self) -> Result<Store, Failure> {
        let given = self
            .store
            .clone()
            .or_else(|| env::var_os("ADL_STORE").filter(|path| !path.is_empty()).map(PathBuf::from));
        let path = given.or_else(|| Some(env::home_dir()?.join(".adl/runs.db")));
        let path = path.ok_or_else(|| {
            Failure::new("there is no home folder to keep runs in").with_help("give --store PATH")
        })?;
        Ok(match path.to_str().and_then(|url| Some((url, url.split_once("://")?.0))) {
            Some((url, "postgres" | "postgresql")) => Store::postgres(url).await?,
            Some(_) => {
                return Err(Failure::new("a store is a file's path, or a URL that starts with postgres://"));
            }
            None => Store::sqlite(if path.is_dir() { path.join("runs.db") } else { path })?,
        })
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct ModelArgs {
    /// In place of the agent's provider
    #[arg(long, value_name = "P")]
    provider: Option<String>,

    /// In place of the agent's model
    #[arg(long, value_name = "M")]
    model: Option<String>,
}

impl ModelArgs {
    fn apply(&self, choice: &mut ModelChoice) {
        for (flag, field) in [(&self.provider, &mut choice.provider), (&self.model, &mut choice.name)] {
            flag.iter().for_each(|given| field.clone_from(given));
        }
    }
}

#[derive(Debug, clap::Args)]
struct Options {
    #[command(flatten)]
    store: StoreArg,

    #[command(flatten)]
    model: ModelArgs,

    /// Where the value of a `${VAR}` is found; only this reference is stored
    #[arg(long, value_name = "VAR=env:OTHER|file:PATH")]
    credential: Vec<String>,

    /// Pause instead of waiting for a server's task
    #[arg(long)]
    detach: bool,

    /// Start the manifest's commands without asking; this approves no tool call
    #[arg(short, long)]
    yes: bool,

    /// How to write the result
    #[arg(long, default_value = "human")]
    format: Format,
}

/// Not left to clap, whose error would quote a secret that was given by mistake.
pub(super) fn reference(text: &str) -> Result<(String, Reference), Failure> {
    let (name, reference) = text
        .split_once('=')
        .filter(|(name, _)| format!("env:{name}").parse::<Reference>().is_ok())
        .unwrap_or_default();
    let refuse = |error| {
        Failure::new(format!("in `--credential`, {error}"))
            .with_help("for example, `SHOP=env:ALICES` fills `${SHOP}` from the variable ALICES")
    };
    Ok((name.to_owned(), reference.parse().map_err(refuse)?))
}
