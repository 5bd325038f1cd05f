//! The sole right to change a run. Each write names its holder, so one that was overtaken writes nothing.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::sql::{Cell, Row};
use super::{Filing, Record, Store, rows};
use crate::{Agent, Error, ErrorKind, now};

pub(super) const TERM_MS: u64 = 10_000;
const RENEWAL: Duration = Duration::from_secs(1);

pub(crate) struct Lease {
    store: Store,
    id: String,
    holder: String,
    saved: String,
    /// Whether someone has asked for the run to be cancelled.
    pub(crate) is_cancelled: bool,
}

/// How a new run comes into the store.
#[derive(Default)]
pub(crate) struct Terms<'a> {
    pub(crate) is_held: bool,
    /// Whether workers take it up whenever it can go on.
    pub(crate) is_queued: bool,
    pub(crate) trusted: Option<&'a str>,
    pub(crate) filing: Option<&'a Filing>,
}

impl Lease {
    fn new(store: &Store, agent: &Agent) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let holder = format!("{}:{}", store.0.presence.name(), COUNT.fetch_add(1, Ordering::Relaxed));
        Self {
            store: store.clone(),
            id: agent.id.clone(),
            holder,
            saved: rows::encode(agent),
            is_cancelled: false,
        }
    }

    /// The first seven parameters of each statement that writes a run.
    fn cells(&self, agent: &Agent, is_held: bool) -> Vec<Cell> {
        vec![
            self.id.as_str().into(),
            self.holder.as_str().into(),
            if is_held { now() + TERM_MS } else { 0 }.into(),
            now().into(),
            agent.status().as_str().into(),
            agent.phase(is_held).as_str().into(),
            self.saved.as_str().into(),
        ]
    }

    pub(crate) async fn create(store: &Store, agent: &Agent, terms: Terms<'_>) -> Result<Self, Error> {
        let (lease, definition) = (Self::new(store, agent), store.save_definition(&agent.definition).await?);
        let goal: String = agent.goal.text.chars().take(200).collect();
        let sql = "INSERT INTO adl_runs
            (id, holder, held_until, updated, created, status, phase, state, queued, due, trusted, definition, label, note, agent, principal, goal, revision, cancel)
            VALUES ($1, $2, $3, $4, $4, $5, $6, $7, $8, CASE WHEN $8 = 1 THEN $3 END, $9, $10, $11, $12, $13, $14, $15, 0, 0)
            ON CONFLICT (id) DO UPDATE SET holder = $2 WHERE adl_runs.holder = $2 RETURNING cancel";
        let mut cells = lease.cells(agent, terms.is_held);
        cells.extend(settings(terms.is_queued, terms.trusted, &definition, terms.filing));
        cells.extend(
            [Some(&*agent.definition.name), agent.credentials.principal.as_deref(), Some(&goal)]
                .map(Cell::from),
        );
        if store.0.database.query(sql, cells).await?.is_empty() {
            return Err(ErrorKind::Exists.because(format!("the store has a run {} already", agent.id)));
        }
        Ok(lease)
    }

    /// Takes the run and saves `record`'s changes to it, unless anyone has touched it since it was loaded.
    pub(crate) async fn claim(store: &Store, record: &Record, is_queued: bool) -> Result<Self, Error> {
        let agent = &record.agent;
        if record.is_running {
            return Err(busy(&agent.id));
        }
        let (mut lease, definition) =
            (Self::new(store, agent), store.save_definition(&agent.definition).await?);
        let sql = "UPDATE adl_runs SET holder = $2, held_until = $3, updated = $4, status = $5, phase = $6, state = $7, revision = revision + 1,
            queued = queued | $8, due = CASE WHEN queued | $8 = 1 THEN $3 END, trusted = $9, definition = $10, label = $11, note = $12
            WHERE id = $1 AND (revision = $13 AND held_until = $14 OR holder = $2) RETURNING cancel";
        let mut cells = lease.cells(agent, true);
        cells.extend(settings(is_queued, record.trusted.as_deref(), &definition, record.filing.as_ref()));
        cells.extend([record.revision, record.held_until].map(Cell::from));
        lease.is_cancelled = cancel_flag(&lease.id, &store.0.database.query(sql, cells).await?)?;
        Ok(lease)
    }

    pub(crate) async fn save(&mut self, agent: &Agent) -> Result<(), Error> {
        let state = rows::encode(agent);
        if state == self.saved {
            return Ok(());
        }
        self.saved = state;
        self.write(self.cells(agent, true), Some(now() + TERM_MS), false).await
    }

    /// With `is_detached`, a worker may wake the run for its task although it is not queued.
    pub(crate) async fn release(mut self, agent: &Agent, is_detached: bool) -> Result<(), Error> {
        self.saved = rows::encode(agent);
        self.write(self.cells(agent, false), agent.due(now()), is_detached && agent.is_waiting()).await
    }

    async fn write(
        &mut self,
        mut cells: Vec<Cell>,
        due: Option<u64>,
        may_be_woken: bool,
    ) -> Result<(), Error> {
        let sql = "UPDATE adl_runs SET held_until = $3, updated = $4, status = $5, phase = $6, state = $7, revision = revision + 1,
            due = CASE WHEN queued | $9 = 1 THEN $8 END WHERE id = $1 AND holder = $2 RETURNING cancel";
        cells.extend([due.into(), u64::from(may_be_woken).into()]);
        self.is_cancelled = cancel_flag(&self.id, &self.store.0.database.query(sql, cells).await?)?;
        Ok(())
    }

    /// Renews the lease for as long as it is polled. It ends when the run is to be cancelled, or is lost.
    pub(crate) fn keep(&self) -> impl Future<Output = Result<(), Error>> + Send + use<> {
        let (store, id, holder) = (self.store.clone(), self.id.clone(), self.holder.clone());
        async move {
            loop {
                tokio::time::sleep(RENEWAL).await;
                let sql = "UPDATE adl_runs SET held_until = $3, due = CASE WHEN queued = 1 THEN $3 END
                    WHERE id = $1 AND holder = $2 AND held_until > 0 RETURNING cancel";
                // The store may be back before the next step must be saved.
                let Ok(rows) = store
                    .0
                    .database
                    .query(sql, vec![id.as_str().into(), holder.as_str().into(), (now() + TERM_MS).into()])
                    .await
                else {
                    continue;
                };
                if cancel_flag(&id, &rows)? {
                    return Ok(());
                }
            }
        }
    }
}

fn settings(is_queued: bool, trusted: Option<&str>, definition: &str, filing: Option<&Filing>) -> [Cell; 5] {
    let (label, note) = filing.map(|filing| (&*filing.label, &*filing.note)).unzip();
    [u64::from(is_queued).into(), trusted.into(), definition.into(), label.into(), note.into()]
}

fn cancel_flag(id: &str, rows: &[Row]) -> Result<bool, Error> {
    rows.first().map(|row| row.number(0) != 0).ok_or_else(|| busy(id))
}

pub(crate) fn busy(id: &str) -> Error {
    ErrorKind::Busy.because(format!("another process is working on run {id}"))
}
