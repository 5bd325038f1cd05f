//! `adl serve` and `adl worker`

use std::io::Write;
use std::net::ToSocketAddrs;
use std::path::PathBuf;
use std::sync::Arc;

use adl_host::Host;
use adl_serve::{Callers, ServeOptions, Server, Worker};

use super::run::{ModelArgs, StoreArg, ask, manifest};
use super::signals;
use crate::files;
use crate::outcome::{Failure, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The manifest
    #[arg(default_value = "agent.yaml")]
    manifest: PathBuf,

    /// The port; 0 for any free one [default: $A2A_SERVER_PORT, else the manifest's]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,

    /// The address that callers use, such as a proxy's [default: $A2A_AGENT_URL]
    #[arg(long)]
    url: Option<String>,

    /// Also offer the agent as an MCP tool, at /mcp
    #[arg(long)]
    mcp: bool,

    /// A list of callers, with their keys and their own credentials for MCP servers
    #[arg(long, value_name = "FILE")]
    callers: Option<PathBuf>,

    /// Answer under this name too
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,

    /// Let web pages of this origin call
    #[arg(long, value_name = "URL")]
    allow_origin: Vec<String>,

    /// Listen beyond loopback although anyone can call
    #[arg(long)]
    allow_unauthenticated: bool,

    /// The largest request
    #[arg(long, value_name = "BYTES", default_value_t = ServeOptions::default().max_body_bytes)]
    max_body: usize,

    /// The requests that one caller may make in a second
    #[arg(long, value_name = "N", default_value_t = ServeOptions::default().max_rate, value_parser = clap::value_parser!(u32).range(1..))]
    max_rate: u32,

    /// Start the manifest's commands without asking
    #[arg(short, long)]
    yes: bool,

    #[command(flatten)]
    model: ModelArgs,

    #[command(flatten)]
    work: WorkerArgs,
}

#[derive(Debug, clap::Args)]
pub(crate) struct WorkerArgs {
    #[command(flatten)]
    store: StoreArg,

    /// The runs to drive at once; a server with 0 leaves them all to workers
    #[arg(long, value_name = "N", default_value_t = ServeOptions::default().max_runs)]
    max_runs: usize,

    /// How long runs may go on after SIGTERM, before they are left to another process
    #[arg(long, value_name = "TIME", default_value_t = ServeOptions::default().drain.into())]
    drain: humantime::Duration,
}

impl From<adl_serve::Error> for Failure {
    fn from(error: adl_serve::Error) -> Self {
        Self::new(error.to_string())
    }
}

impl WorkerArgs {
    fn options(&self) -> ServeOptions {
        let mut options = ServeOptions::default();
        (options.max_runs, options.drain) = (self.max_runs, *self.drain);
        options.log = Arc::new(|line| drop(std::io::stderr().write_all(format!("{line}\n").as_bytes())));
        options
    }
}

pub(super) async fn run(args: Args) -> Result<Status, Failure> {
    let Some((manifest, definition)) = manifest::load(&args.manifest, &args.model)? else {
        return Ok(Status::Findings);
    };
    let variable = |name| std::env::var(name).ok().filter(|text| !text.is_empty());
    let stated = variable("A2A_SERVER_PORT")
        .map(|port| port.parse().map_err(|_| Failure::new("A2A_SERVER_PORT must be a port")));
    let port = args.port.map(Ok).or(stated).unwrap_or(Ok(manifest.spec.server.port.get()))?;
    let address =
        (args.host.trim_matches(['[', ']']), port).to_socket_addrs().ok().and_then(|mut all| all.next());

    let mut options = args.work.options();
    options.address = address.ok_or_else(|| Failure::new(format!("--host {} is no address", args.host)))?;
    options.url = args.url.or_else(|| variable("A2A_AGENT_URL"));
    (options.allowed_hosts, options.allowed_origins) = (args.allow_host, args.allow_origin);
    (options.allow_unauthenticated, options.mcp) = (args.allow_unauthenticated, args.mcp);
    (options.max_body_bytes, options.max_rate) = (args.max_body, args.max_rate);
    if let Some(path) = &args.callers {
        options.callers =
            Callers::parse(files::read(path)?).map_err(|error| Failure::in_file(path, error))?;
    }
    if !args.yes && !definition.commands().is_empty() {
        ask::consent(&definition).await?;
    }
    let host = Host::new(args.work.store.open().await?).allow_commands(true);
    let server = Server::bind(&manifest, definition, host, options).await?;
    server.run(signals::next()?).await?;
    Ok(Status::Clean)
}

/// It starts only the commands that were agreed to for each run.
pub(super) async fn work(args: WorkerArgs) -> Result<Status, Failure> {
    if args.max_runs == 0 {
        return Err(Failure::new("a worker with --max-runs 0 would do nothing"));
    }
    Worker::new(Host::new(args.store.open().await?), &args.options()).await?.run(signals::next()?).await;
    Ok(Status::Clean)
}
