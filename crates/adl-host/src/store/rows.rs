//! An agent in two parts: its state, which each step writes, and its definition, which runs share.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::Store;
use crate::agent::handles::Handles;
use crate::agent::history::History;
use crate::agent::{Goal, known_version, parse_saved};
use crate::{Agent, Consumed, Credentials, Definition, Error, ErrorKind, digest};

const REMEMBERED: usize = 32;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct State<'a> {
    #[serde(deserialize_with = "known_version")]
    version: u64,
    goal: Cow<'a, Goal>,
    context: Cow<'a, History>,
    handles: Cow<'a, Handles>,
    credentials: Cow<'a, Credentials>,
    consumed: Cow<'a, Consumed>,
}

pub(super) fn encode(agent: &Agent) -> String {
    let state = State {
        version: agent.version,
        goal: Cow::Borrowed(&agent.goal),
        context: Cow::Borrowed(&agent.context),
        handles: Cow::Borrowed(&agent.handles),
        credentials: Cow::Borrowed(&agent.credentials),
        consumed: Cow::Borrowed(&agent.consumed),
    };
    serde_json::to_string(&state).unwrap_or_default()
}

/// Those last seen in the database, by hash. None is ever changed or deleted there.
#[derive(Default)]
pub(super) struct Definitions(Mutex<VecDeque<(String, Arc<Definition>)>>);

impl Definitions {
    fn find(&self, is_wanted: impl Fn(&str, &Arc<Definition>) -> bool) -> Option<(String, Arc<Definition>)> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .find(|(hash, each)| is_wanted(hash, each))
            .cloned()
    }

    fn remember(&self, hash: &str, definition: &Arc<Definition>) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.truncate(REMEMBERED);
        all.push_front((hash.to_owned(), definition.clone()));
    }
}

impl Store {
    /// Gives its hash.
    pub(super) async fn save_definition(&self, definition: &Arc<Definition>) -> Result<String, Error> {
        if let Some((hash, _)) = self.0.definitions.find(|_, each| Arc::ptr_eq(each, definition)) {
            return Ok(hash);
        }
        let body = serde_json::to_string(definition)
            .map_err(|error| ErrorKind::Invalid.because(format!("the definition can't be saved: {error}")))?;
        let hash = digest(&body);
        let sql = "INSERT INTO adl_definitions VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.0.database.query(sql, vec![hash.as_str().into(), body.as_str().into()]).await?;
        self.0.definitions.remember(&hash, definition);
        Ok(hash)
    }

    pub(super) async fn decode(&self, id: &str, hash: &str, state: &str) -> Result<Agent, Error> {
        let state: State<'_> = parse_saved(state)?;
        let definition = match self.0.definitions.find(|each, _| each == hash) {
            Some((_, definition)) => definition,
            None => {
                let rows = self
                    .0
                    .database
                    .query("SELECT body FROM adl_definitions WHERE hash = $1", vec![hash.into()])
                    .await?;
                let body = rows.first().and_then(|row| row.text(0)).filter(|body| digest(body) == hash);
                let definition =
                    parse_saved(body.ok_or_else(|| {
                        ErrorKind::Unreadable.because("its definition is damaged or missing")
                    })?)?;
                self.0.definitions.remember(hash, &definition);
                definition
            }
        };
        Ok(Agent {
            version: state.version,
            id: id.to_owned(),
            definition,
            goal: state.goal.into_owned(),
            context: state.context.into_owned(),
            handles: state.handles.into_owned(),
            credentials: state.credentials.into_owned(),
            consumed: state.consumed.into_owned(),
        })
    }
}
