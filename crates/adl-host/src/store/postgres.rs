//! PostgreSQL, over a few connections that are opened again when they break.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::Mutex;
use tokio_postgres::config::SslMode;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, Config, NoTls};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::sql::{Cell, Row, check_version, migration_from};
use crate::error::chain;
use crate::{Error, ErrorKind, http, now};

const CONNECTIONS: usize = 6;
/// How long a statement waits for a server that is restarting.
const LONGEST_OUTAGE: Duration = Duration::from_secs(60);
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// Enough for each live holder to renew its lease after an outage.
const SETTLING_MS: u64 = 3000;
/// Any number that no other program takes for an advisory lock.
const MIGRATION_LOCK: i64 = 0x61_64_6C_72_75_6E_73;

pub(super) struct Postgres {
    config: Config,
    clients: [Mutex<Option<Arc<Client>>>; CONNECTIONS],
    turn: AtomicUsize,
    last_outage: AtomicU64,
}

fn failed(error: &tokio_postgres::Error) -> Error {
    // A server's details may quote the row.
    let cause = error.as_db_error().map_or_else(|| chain(error), |error| error.message().to_owned());
    ErrorKind::Store.because(format!("PostgreSQL: {cause}"))
}

impl Postgres {
    pub(super) async fn open(url: &str) -> Result<Self, Error> {
        let mut config: Config = url.parse().map_err(|error| failed(&error))?;
        if let Some(password) = std::env::var("PGPASSWORD").ok().filter(|_| config.get_password().is_none()) {
            config.password(password);
        }
        config
            .application_name("adl")
            .connect_timeout(LONGEST_SILENCE)
            .tcp_user_timeout(LONGEST_SILENCE)
            .keepalives_idle(LONGEST_SILENCE);
        let this = Self {
            config,
            clients: Default::default(),
            turn: AtomicUsize::new(0),
            last_outage: AtomicU64::new(0),
        };
        let client = this.client(0).await.map_err(|error| failed(&error))?;
        let version = async {
            client.batch_execute(&format!("BEGIN; SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")).await?;
            // Read from the catalog itself, since a name's lookup may be cached from before the lock.
            let table =
                "SELECT 1 FROM pg_tables WHERE tablename = 'adl_version' AND schemaname = current_schema()";
            if client.query_typed(table, &[]).await?.is_empty() {
                return Ok(0);
            }
            client
                .query_typed("SELECT version FROM adl_version", &[])
                .await?
                .first()
                .map_or(Ok(-1), |row| row.try_get(0))
        };
        let version = check_version(version.await.map_err(|error| failed(&error))?)?;
        client
            .batch_execute(&format!("{}; COMMIT", migration_from(version)))
            .await
            .map_err(|error| failed(&error))?;
        Ok(this)
    }

    pub(super) async fn query(&self, sql: &str, parameters: &[Cell]) -> Result<Vec<Row>, Error> {
        // PostgreSQL's text can't hold it, and a saved state has it escaped.
        let without_nul = |cell: &Cell| match cell {
            Cell::Text(Some(text)) if text.contains('\0') => Some(text.replace('\0', "\u{FFFD}")),
            _ => None,
        };
        let mended: Vec<Option<String>> = parameters.iter().map(without_nul).collect();
        let mut typed: Vec<(&(dyn ToSql + Sync), Type)> = Vec::new();
        for (cell, mended) in parameters.iter().zip(&mended) {
            typed.push(match cell {
                Cell::Number(number) => (number, Type::INT8),
                Cell::Text(text) => (if mended.is_some() { mended } else { text }, Type::TEXT),
            });
        }
        let started = Instant::now();
        loop {
            let attempt = async {
                self.client(self.turn.fetch_add(1, Ordering::Relaxed) % CONNECTIONS)
                    .await?
                    .query_typed(sql, &typed)
                    .await
            };
            match attempt.await {
                Ok(rows) => return Ok(rows.iter().map(read).collect()),
                Err(error) if may_pass(&error) && started.elapsed() < LONGEST_OUTAGE => {
                    self.last_outage.store(now(), Ordering::Relaxed)
                }
                Err(error) => return Err(failed(&error)),
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    }

    pub(super) fn is_just_back(&self) -> bool {
        now().saturating_sub(self.last_outage.load(Ordering::Relaxed)) < SETTLING_MS
    }

    async fn client(&self, index: usize) -> Result<Arc<Client>, tokio_postgres::Error> {
        let mut slot = self.clients[index].lock().await;
        match slot.as_ref().filter(|client| !client.is_closed()) {
            Some(client) => Ok(client.clone()),
            None => Ok(slot.insert(Arc::new(self.connect().await?)).clone()),
        }
    }

    /// The certificate is always verified. Under `prefer`, one that fails that is as good as none.
    async fn connect(&self) -> Result<Client, tokio_postgres::Error> {
        if let Ok(tls) = http::tls_config() {
            match self.config.connect(MakeRustlsConnect::new(tls)).await {
                Ok((client, connection)) => {
                    tokio::spawn(connection);
                    return Ok(client);
                }
                Err(error) if self.config.get_ssl_mode() != SslMode::Prefer || error.code().is_some() => {
                    return Err(error);
                }
                Err(_) => {}
            }
        }
        let (client, connection) = self.config.connect(NoTls).await?;
        tokio::spawn(connection);
        Ok(client)
    }
}

/// A lost connection, a server that is starting or stopping, too many connections, or a deadlock.
fn may_pass(error: &tokio_postgres::Error) -> bool {
    error
        .code()
        .is_none_or(|state| ["08", "57P", "53300", "40"].iter().any(|class| state.code().starts_with(class)))
}

fn read(row: &tokio_postgres::Row) -> Row {
    let cell = |column| {
        row.try_get(column).map_or_else(|_| Cell::Text(row.try_get(column).unwrap_or_default()), Cell::Number)
    };
    Row((0..row.len()).map(cell).collect())
}
