//! The little that the store asks of a database, so that each statement is written once.

use super::postgres::Postgres;
use super::sqlite::Sqlite;
use crate::{Error, ErrorKind};

/// Each entry takes the tables from its index to the next version.
pub(super) const MIGRATIONS: &[&str] = &["
    CREATE TABLE adl_definitions (hash TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE adl_runs (
        id TEXT PRIMARY KEY,
        agent TEXT NOT NULL,
        principal TEXT,
        goal TEXT NOT NULL,
        status TEXT NOT NULL,
        created BIGINT NOT NULL,
        updated BIGINT NOT NULL,
        revision BIGINT NOT NULL,
        holder TEXT,
        held_until BIGINT NOT NULL,
        cancel BIGINT NOT NULL,
        due BIGINT,
        trusted TEXT,
        definition TEXT NOT NULL,
        phase TEXT NOT NULL,
        queued BIGINT NOT NULL,
        label TEXT,
        note TEXT,
        state TEXT NOT NULL
    );
    CREATE INDEX adl_runs_due ON adl_runs (due) WHERE due IS NOT NULL;
    CREATE INDEX adl_runs_filed ON adl_runs (agent, COALESCE(principal, ''), updated) WHERE label IS NOT NULL;
    CREATE INDEX adl_runs_labelled ON adl_runs (label) WHERE label IS NOT NULL"];

const FIRST_TABLE: &str =
    "CREATE TABLE adl_version (version BIGINT NOT NULL); INSERT INTO adl_version VALUES (0)";

/// The statements that take the tables from `version` to the newest.
pub(super) fn migration_from(version: usize) -> String {
    let steps = MIGRATIONS
        .iter()
        .skip(version)
        .map(|step| format!("{step}; UPDATE adl_version SET version = version + 1"));
    (version == 0).then(|| FIRST_TABLE.to_owned()).into_iter().chain(steps).collect::<Vec<_>>().join("; ")
}

pub(super) fn check_version(version: i64) -> Result<usize, Error> {
    usize::try_from(version).ok().filter(|&version| version <= MIGRATIONS.len()).ok_or_else(|| {
        ErrorKind::Unreadable.because(format!(
            "its tables have version {version}, from a newer adl; this one reads version {}",
            MIGRATIONS.len()
        ))
    })
}

#[derive(Clone, Debug)]
pub(super) enum Cell {
    Number(Option<i64>),
    Text(Option<String>),
}

pub(super) struct Row(pub(super) Vec<Cell>);

impl Row {
    pub(super) fn number(&self, column: usize) -> u64 {
        if let Some(Cell::Number(Some(number))) = self.0.get(column) { number.unsigned_abs() } else { 0 }
    }

    pub(super) fn has_number(&self, column: usize) -> bool {
        matches!(self.0.get(column), Some(Cell::Number(Some(_))))
    }

    pub(super) fn text(&self, column: usize) -> Option<&str> {
        if let Some(Cell::Text(text)) = self.0.get(column) { text.as_deref() } else { None }
    }
}

impl From<Option<u64>> for Cell {
    fn from(number: Option<u64>) -> Self {
        Self::Number(number.map(|number| i64::try_from(number).unwrap_or(i64::MAX)))
    }
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        Some(number).into()
    }
}

impl From<Option<&str>> for Cell {
    fn from(text: Option<&str>) -> Self {
        Self::Text(text.map(str::to_owned))
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Some(text).into()
    }
}

pub(super) enum Database {
    Sqlite(Sqlite),
    Postgres(Box<Postgres>),
}

impl Database {
    /// Runs one statement, which is atomic and on disk when this returns. `$1` is its first parameter.
    /// After a lost connection it is sent again, so it must do no harm twice.
    pub(super) async fn query(&self, sql: &'static str, parameters: Vec<Cell>) -> Result<Vec<Row>, Error> {
        match self {
            Self::Sqlite(database) => database.query(sql, parameters).await,
            Self::Postgres(database) => database.query(sql, &parameters).await,
        }
    }

    /// Whether it has been away just now, so that a lease may have run out through no fault of its holder.
    pub(super) fn is_just_back(&self) -> bool {
        matches!(self, Self::Postgres(database) if database.is_just_back())
    }
}
