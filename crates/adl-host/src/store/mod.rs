//! Where runs are kept.

/// What [`Store::record`] reads.
macro_rules! select_records {
    ($rest:literal) => {
        concat!("SELECT holder, held_until, updated, revision, trusted, definition, state, id, created, label, note, due FROM adl_runs ", $rest)
    };
}

mod lease;
mod postgres;
mod presence;
mod queue;
mod rows;
mod search;
mod sql;
mod sqlite;

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use adl_diagnostics::wording::code;

pub(crate) use self::lease::{Lease, Terms, busy};
use self::postgres::Postgres;
use self::presence::Presence;
use self::rows::Definitions;
pub use self::search::{Filing, Page, Query};
use self::sql::{Database, Row};
use self::sqlite::Sqlite;
use crate::{Agent, Error, ErrorKind, Phase, Report, Status, now};

/// Saved runs. Any number of processes may share one, and a clone is the same store.
#[derive(Clone)]
pub struct Store(Arc<Inner>);

struct Inner {
    database: Database,
    presence: Presence,
    definitions: Definitions,
}

/// A run as it was when it was loaded. [`Host::resume`](crate::Host::resume) refuses one that is out of date.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The run.
    pub agent: Agent,
    /// When it was last saved.
    pub updated: SystemTime,
    /// When it came into the store.
    pub created: SystemTime,
    /// What a server keeps beside it. An export leaves that out.
    #[doc(hidden)]
    pub filing: Option<Filing>,
    pub(crate) is_due: bool,
    pub(crate) is_running: bool,
    /// Stands for the commands that someone has agreed to.
    pub(crate) trusted: Option<String>,
    revision: u64,
    held_until: u64,
}

/// One line of [`Store::list`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The run's id.
    pub id: String,
    /// The definition's name.
    pub agent: String,
    /// Who it acts for.
    pub principal: Option<String>,
    /// The start of its goal.
    pub goal: String,
    /// Where it is in its life.
    pub status: Status,
    /// When it was last saved.
    pub updated: SystemTime,
}

impl Record {
    /// Whose turn it is.
    pub fn phase(&self) -> Phase {
        // A lapsed lease may be renewed yet, so only the worker that takes the run over can call it blocked.
        self.agent.phase(self.is_running || self.is_due && self.held_until > 0)
    }

    /// How the run stands.
    pub fn report(&self) -> Report {
        let report = self.agent.report();
        if self.is_running { report.while_running() } else { report }
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").finish_non_exhaustive()
    }
}

fn time(milliseconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds.min(1 << 47))
}

fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH)
        .map_or(0, |time| u64::try_from(time.as_millis()).unwrap_or(u64::MAX))
}

impl Store {
    /// Opens the SQLite file at `path`. A new one is readable by its owner alone.
    ///
    /// # Errors
    /// If it can't be opened, is no SQLite file, or is from a newer release. It then stays as it is.
    pub fn sqlite(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let database = Sqlite::open(Some(path))
            .map_err(|error| error.kind().because(format!("{}: {error}", path.display())))?;
        Ok(Self::new(Database::Sqlite(database), Presence::beside(Some(path))))
    }

    /// Connects to PostgreSQL at `postgres://…`, and brings its tables up to date. The password may be in `PGPASSWORD`.
    ///
    /// # Errors
    /// If it can't be reached, or its tables are from a newer release.
    pub async fn postgres(url: &str) -> Result<Self, Error> {
        Ok(Self::new(Database::Postgres(Box::new(Postgres::open(url).await?)), Presence::beside(None)))
    }

    /// A store that ends with this process.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn in_memory() -> Result<Self, Error> {
        Ok(Self::new(Database::Sqlite(Sqlite::open(None)?), Presence::beside(None)))
    }

    fn new(database: Database, presence: Presence) -> Self {
        Self(Arc::new(Inner { database, presence, definitions: Definitions::default() }))
    }

    /// Adds a run as it stands, under its own id.
    ///
    /// # Errors
    /// If that id is taken.
    pub async fn insert(&self, agent: &Agent) -> Result<(), Error> {
        Lease::create(self, agent, Terms::default()).await.map(drop)
    }

    /// Reads a run.
    ///
    /// # Errors
    /// If there is none of that id, or it is damaged or from a newer release.
    pub async fn load(&self, id: &str) -> Result<Record, Error> {
        let rows = self.0.database.query(select_records!("WHERE id = $1"), vec![id.into()]).await?;
        self.record(
            rows.first()
                .ok_or_else(|| ErrorKind::NotFound.because(format!("there is no run {}", code(id))))?,
        )
        .await
    }

    async fn record(&self, row: &Row) -> Result<Record, Error> {
        let (id, is_running) = (row.text(7).unwrap_or_default(), self.is_held(row));
        let agent = self.decode(id, row.text(5).unwrap_or_default(), row.text(6).unwrap_or_default()).await;
        Ok(Record {
            agent: agent.map_err(|error| error.kind().because(format!("run {id}: {error}")))?,
            updated: time(row.number(2)),
            created: time(row.number(8)),
            filing: row.text(9).map(|label| Filing::new(label, row.text(10).unwrap_or_default())),
            is_due: !is_running && row.has_number(11) && (row.number(11) <= now() || row.number(1) > 0),
            is_running,
            trusted: row.text(4).map(str::to_owned),
            revision: row.number(3),
            held_until: row.number(1),
        })
    }

    /// Every run, the newest first. It reads no run whole, so a damaged one is listed too.
    ///
    /// # Errors
    /// If the store fails.
    pub async fn list(&self) -> Result<Vec<Summary>, Error> {
        let sql = "SELECT holder, held_until, updated, id, agent, principal, goal, status FROM adl_runs ORDER BY updated DESC, id DESC";
        Ok(self.0.database.query(sql, Vec::new()).await?.iter().map(|row| self.summary(row)).collect())
    }

    fn summary(&self, row: &Row) -> Summary {
        let text = |column| row.text(column).unwrap_or_default().to_owned();
        let status = serde_json::from_value(text(7).into()).unwrap_or(Status::Failed);
        Summary {
            id: text(3),
            agent: text(4),
            principal: row.text(5).map(str::to_owned),
            goal: text(6),
            status: if status == Status::Paused && self.is_held(row) { Status::Running } else { status },
            updated: time(row.number(2)),
        }
    }

    /// `row` starts with `holder` and `held_until`.
    fn is_held(&self, row: &Row) -> bool {
        let process = row.text(0).and_then(|holder| holder.split(':').next());
        row.number(1) > now() && !process.is_some_and(|process| self.0.presence.has_ended(process))
    }

    /// Deletes the runs that ended before `time`, and gives their number. Those that could be resumed go too.
    ///
    /// # Errors
    /// If the store fails.
    pub async fn prune(&self, time: SystemTime) -> Result<u64, Error> {
        // In parts, so that no other process waits long.
        let sql = "DELETE FROM adl_runs WHERE status <> 'paused' AND id IN
            (SELECT id FROM adl_runs WHERE status <> 'paused' AND updated < $1 LIMIT 1000) RETURNING cancel";
        let mut count = 0;
        while let deleted @ 1.. = self.0.database.query(sql, vec![milliseconds(time).into()]).await?.len() {
            count += deleted as u64;
        }
        Ok(count)
    }

    /// Ends once the database has answered.
    ///
    /// # Errors
    /// If it does not.
    pub async fn ping(&self) -> Result<(), Error> {
        self.0.database.query("SELECT version FROM adl_version", Vec::new()).await.map(drop)
    }

    /// Asks whoever works on the run, now or next, to cancel it.
    pub(crate) async fn request_cancel(&self, id: &str) -> Result<(), Error> {
        self.0.database.query("UPDATE adl_runs SET cancel = 1 WHERE id = $1", vec![id.into()]).await.map(drop)
    }
}
