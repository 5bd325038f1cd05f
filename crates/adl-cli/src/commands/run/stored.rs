//! `adl runs`

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use adl_host::{Agent, Host, Store, Summary};
use serde_json::json;

use super::{StoreArg, session, show};
use crate::commands::format::Format;
use crate::files;
use crate::outcome::{Failure, Status};
use crate::terminal::{self, note};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    store: StoreArg,

    /// How to write the result
    #[arg(long, global = true, default_value = "human")]
    format: Format,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// List the runs, the newest first
    List,
    /// Show how a run stands, and what it waits for
    Show {
        /// The run
        id: String,
    },
    /// Print a whole run as JSON, to resume it elsewhere
    Export {
        /// The run
        id: String,
    },
    /// Add an exported run, under its own id
    Import {
        /// The export, or `-` for standard input
        file: PathBuf,
    },
    /// Delete the runs that have ended
    Prune {
        /// How long ago, such as `30d` or `12h`
        #[arg(long, value_name = "TIME")]
        older_than: humantime::Duration,
    },
    /// End a run, and cancel its servers' tasks
    Cancel {
        /// The run
        id: String,
    },
}

pub(crate) async fn run(args: Args) -> Result<Status, Failure> {
    let store = args.store.open().await?;
    let report = match &args.command {
        Command::List => return terminal::print(&list(&store.list().await?, args.format)),
        Command::Export { id } => return terminal::print(&(store.load(id).await?.agent.to_json() + "\n")),
        Command::Prune { older_than } => {
            let count = store
                .prune(SystemTime::now().checked_sub(**older_than).unwrap_or(SystemTime::UNIX_EPOCH))
                .await?;
            let json = json!({"version": 1, "deleted": count});
            return terminal::print(&if args.format == Format::Json {
                format!("{json:#}\n")
            } else {
                format!("Runs deleted: {count}\n")
            });
        }
        Command::Show { id } => store.load(id).await?.report(),
        Command::Import { file } => import(&store, file).await?.report(),
        Command::Cancel { id } => {
            let host = Host::new(store).on_progress(|_, progress| session::tell(progress));
            let report = host.cancel(id).await;
            host.close().await;
            let report = report?;
            if report.status != adl_host::Status::Cancelled {
                return Err(Failure::new(format!("run {id} has ended already: it is {}", report.status)));
            }
            report
        }
    };
    terminal::print(&show::whole(&report, args.format, &args.store))
}

async fn import(store: &Store, file: &Path) -> Result<Agent, Failure> {
    let (file, bytes) = files::read_input_within(file, Agent::MAX_BYTES)?;
    let agent = Agent::from_json(bytes).map_err(|error| Failure::in_file(file, error))?;
    store.insert(&agent).await?;
    for (name, reference) in &agent.credentials().references {
        note(&format!("note: when resumed, it reads {name} from {reference}"));
    }
    Ok(agent)
}

fn list(runs: &[Summary], format: Format) -> String {
    let updated = |run: &Summary| humantime::format_rfc3339_seconds(run.updated).to_string();
    if format == Format::Json {
        let runs = runs.iter().map(|run| {
            json!({"id": run.id, "agent": run.agent, "principal": run.principal, "goal": run.goal, "status": run.status, "updated": updated(run)})
        });
        return format!("{:#}\n", json!({"version": 1, "runs": runs.collect::<Vec<_>>()}));
    }
    if runs.is_empty() {
        note("There are no runs.");
    }
    let line = |run: &Summary| {
        format!(
            "{}  {:<9}  {}  {}  {}\n",
            run.id,
            run.status,
            updated(run),
            show::brief(&run.agent, 24),
            show::brief(&run.goal, 50)
        )
    };
    runs.iter().map(line).collect()
}
