//! Finding the runs that a server has filed.

use std::time::SystemTime;

use super::sql::Cell;
use super::{Record, Store, milliseconds};
use crate::{Error, Phase};

/// What a server keeps beside a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Filing {
    /// What a [`Query`] finds it by, such as its conversation.
    pub label: String,
    /// Any text. It is saved in one step with the run's replies.
    pub note: String,
}

impl Filing {
    /// A filing of these texts.
    pub fn new(label: impl Into<String>, note: impl Into<String>) -> Self {
        Self { label: label.into(), note: note.into() }
    }
}

/// Which of one principal's filed runs to find.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Query {
    agent: String,
    principal: Option<String>,
    /// Only those under this label.
    pub label: Option<String>,
    /// Only those in this phase.
    pub phase: Option<Phase>,
    /// Only those saved at this time or later.
    pub updated_since: Option<SystemTime>,
    /// Where the page before has ended.
    pub after: Option<(SystemTime, String)>,
    /// The most on one page; 50 by default.
    pub limit: u64,
}

/// What [`Store::search`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Page {
    /// The newest first. One that can't be read is left out.
    pub records: Vec<Record>,
    /// How many there are on all pages.
    pub total: u64,
    /// The next page's [`Query::after`], if there is one.
    pub next: Option<(SystemTime, String)>,
}

impl Query {
    /// All that `principal` has under the definition called `agent`.
    pub fn new(agent: &str, principal: Option<&str>) -> Self {
        Self {
            agent: agent.to_owned(),
            principal: principal.map(str::to_owned),
            label: None,
            phase: None,
            updated_since: None,
            after: None,
            limit: 50,
        }
    }
}

/// The statements that count and that list. Each form of `$label` has its own, so that it gets its index.
macro_rules! statements {
    ($label:literal) => {{
        macro_rules! matching {
            () => {
                concat!("WHERE ", $label, " AND agent = $1 AND COALESCE(principal, '') = $2 AND phase = COALESCE($3, phase) AND updated >= $4")
            };
        }
        [
            concat!("SELECT count(*) FROM adl_runs ", matching!()),
            concat!(select_records!(""), matching!(), " AND (updated, id) < ($6, $7) ORDER BY updated DESC, id DESC LIMIT $8"),
        ]
    }};
}

impl Store {
    /// One page of the runs that `query` asks for.
    ///
    /// # Errors
    /// If the store fails.
    #[doc(hidden)]
    pub async fn search(&self, query: &Query) -> Result<Page, Error> {
        let [count, list] = if query.label.is_some() {
            statements!("label = $5")
        } else {
            statements!("label IS NOT NULL AND $5 IS NULL")
        };
        let mut parameters: Vec<Cell> = vec![
            query.agent.as_str().into(),
            query.principal.as_deref().unwrap_or_default().into(),
            query.phase.map(Phase::as_str).into(),
            query.updated_since.map_or(0, milliseconds).into(),
            query.label.as_deref().into(),
        ];
        let total =
            self.0.database.query(count, parameters.clone()).await?.first().map_or(0, |row| row.number(0));
        let (time, id) = query.after.as_ref().map_or((u64::MAX, ""), |(time, id)| (milliseconds(*time), id));
        parameters.extend([time.into(), id.into(), query.limit.saturating_add(1).into()]);
        let mut rows = if total == 0 { Vec::new() } else { self.0.database.query(list, parameters).await? };
        let has_more = rows.len() as u64 > query.limit;
        rows.truncate(query.limit as usize);
        let mut records = Vec::new();
        for row in &rows {
            records.extend(
                self.record(row)
                    .await
                    .ok()
                    .filter(|record| record.agent.credentials.principal == query.principal),
            );
        }
        let next = rows
            .last()
            .filter(|_| has_more)
            .map(|row| (super::time(row.number(2)), row.text(7).unwrap_or_default().to_owned()));
        Ok(Page { records, total, next })
    }
}
