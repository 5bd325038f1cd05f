//! The little that the store asks of a database, so that each statement is written once.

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
        state TEXT NOT NULL
    );"];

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
}

impl Database {
    /// Runs one statement, which is atomic and on disk when this returns. `$1` is its first parameter.
    pub(super) async fn query(&self, sql: &'static str, parameters: Vec<Cell>) -> Result<Vec<Row>, Error> {
        match self {
            Self::Sqlite(database) => database.query(sql, parameters).await,
        }
    }
}
