//! The sole right to change a run. Each write names its holder, so one that was overtaken writes nothing.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::sql::Row;
use super::{Record, Store, rows};
use crate::{Agent, Error, ErrorKind, now};

const TERM_MS: u64 = 10_000;
const RENEWAL: Duration = Duration::from_secs(1);

pub(crate) struct Lease {
    store: Store,
    id: String,
    holder: String,
    saved: String,
    /// Whether someone has asked for the run to be cancelled.
    pub(crate) is_cancelled: bool,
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

    pub(crate) async fn create(
        store: &Store,
        agent: &Agent,
        trusted: Option<&str>,
        is_held: bool,
    ) -> Result<Self, Error> {
        let (lease, definition) = (Self::new(store, agent), store.save_definition(&agent.definition).await?);
        let goal: String = agent.goal.text.chars().filter(|&c| c != '\0').take(200).collect();
        let sql = "INSERT INTO adl_runs (id, holder, agent, principal, goal, status, created, updated, revision, held_until, cancel, trusted, definition, state)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $7, 0, $8, 0, $9, $10, $11) ON CONFLICT DO NOTHING RETURNING cancel";
        let parameters = vec![
            agent.id.as_str().into(),
            lease.holder.as_str().into(),
            agent.definition.name.as_str().into(),
            agent.credentials.principal.as_deref().into(),
            goal.as_str().into(),
            agent.status().as_str().into(),
            now().into(),
            if is_held { now() + TERM_MS } else { 0 }.into(),
            trusted.into(),
            definition.as_str().into(),
            lease.saved.as_str().into(),
        ];
        if store.0.database.query(sql, parameters).await?.is_empty() {
            return Err(ErrorKind::Exists.because(format!("the store has a run {} already", agent.id)));
        }
        Ok(lease)
    }

    /// Takes the run and saves `record`'s changes to it, unless anyone has touched it since it was loaded.
    pub(crate) async fn claim(store: &Store, record: &Record) -> Result<Self, Error> {
        let agent = &record.agent;
        if record.is_running {
            return Err(busy(&agent.id));
        }
        let (mut lease, definition) =
            (Self::new(store, agent), store.save_definition(&agent.definition).await?);
        let sql = "UPDATE adl_runs SET holder = $2, held_until = $3, revision = revision + 1, updated = $4, status = $5, trusted = $6, definition = $7, state = $8
            WHERE id = $1 AND (revision = $9 AND held_until = $10 OR holder = $2) RETURNING cancel";
        let parameters = vec![
            agent.id.as_str().into(),
            lease.holder.as_str().into(),
            (now() + TERM_MS).into(),
            now().into(),
            agent.status().as_str().into(),
            record.trusted.as_deref().into(),
            definition.as_str().into(),
            lease.saved.as_str().into(),
            record.revision.into(),
            record.held_until.into(),
        ];
        lease.is_cancelled = cancel_flag(&lease.id, &store.0.database.query(sql, parameters).await?)?;
        Ok(lease)
    }

    pub(crate) async fn save(&mut self, agent: &Agent) -> Result<(), Error> {
        let state = rows::encode(agent);
        if state == self.saved { Ok(()) } else { self.write(agent, state, now() + TERM_MS).await }
    }

    pub(crate) async fn release(mut self, agent: &Agent) -> Result<(), Error> {
        self.write(agent, rows::encode(agent), 0).await
    }

    async fn write(&mut self, agent: &Agent, state: String, held_until: u64) -> Result<(), Error> {
        let sql = "UPDATE adl_runs SET held_until = $3, revision = revision + 1, updated = $4, status = $5, state = $6
            WHERE id = $1 AND holder = $2 RETURNING cancel";
        let parameters = vec![
            self.id.as_str().into(),
            self.holder.as_str().into(),
            held_until.into(),
            now().into(),
            agent.status().as_str().into(),
            state.as_str().into(),
        ];
        self.is_cancelled = cancel_flag(&self.id, &self.store.0.database.query(sql, parameters).await?)?;
        self.saved = state;
        Ok(())
    }

    /// Renews the lease for as long as it is polled. It ends when the run is to be cancelled, or is lost.
    pub(crate) fn keep(&self) -> impl Future<Output = Result<(), Error>> + Send + use<> {
        let (store, id, holder) = (self.store.clone(), self.id.clone(), self.holder.clone());
        async move {
            loop {
                tokio::time::sleep(RENEWAL).await;
                let sql = "UPDATE adl_runs SET held_until = $3 WHERE id = $1 AND holder = $2 AND held_until > 0 RETURNING cancel";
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

fn cancel_flag(id: &str, rows: &[Row]) -> Result<bool, Error> {
    rows.first().map(|row| row.number(0) != 0).ok_or_else(|| busy(id))
}

fn busy(id: &str) -> Error {
    ErrorKind::Busy.because(format!("another process is working on run {id}"))
}
