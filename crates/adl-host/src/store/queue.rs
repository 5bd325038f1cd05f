//! The runs that a worker is to take up.

use std::time::Duration;

use super::Store;
use super::lease::TERM_MS;
use crate::{Error, now};

impl Store {
    /// The ids of at most `most` runs that are due, the longest overdue first: of every agent, or of one.
    ///
    /// # Errors
    /// If the store fails.
    #[doc(hidden)]
    pub async fn due(&self, agent: Option<&str>, most: usize) -> Result<Vec<String>, Error> {
        if most == 0 {
            return Ok(Vec::new());
        }
        // A held run is due when its lease ends, and sooner if its holder is seen to have died.
        let sql = "SELECT holder, held_until, id FROM adl_runs WHERE due <= $2 AND (due <= $1 OR held_until > 0) AND agent = COALESCE($3, agent)
            ORDER BY due LIMIT $4";
        let rows = self
            .0
            .database
            .query(sql, vec![now().into(), (now() + TERM_MS).into(), agent.into(), (most as u64).into()])
            .await?;
        let is_just_back = self.0.database.is_just_back();
        let free = rows.iter().filter(|row| !(self.is_held(row) || is_just_back && row.number(1) > 0));
        Ok(free.filter_map(|row| row.text(2)).map(str::to_owned).collect())
    }

    /// Makes a due run wait, so that one which can't be taken up holds up no other.
    ///
    /// # Errors
    /// If the store fails.
    #[doc(hidden)]
    pub async fn postpone(&self, id: &str, time: Duration) -> Result<(), Error> {
        let sql = "UPDATE adl_runs SET due = $2 WHERE id = $1 AND due IS NOT NULL";
        self.0
            .database
            .query(sql, vec![id.into(), now().saturating_add(time.as_millis() as u64).into()])
            .await
            .map(drop)
    }
}
