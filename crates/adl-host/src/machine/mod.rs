//! The host loop, without I/O: [`Agent::next`] names a step, and the driver brings back its result.
//!
//! Between two steps the [`Agent`] is the whole state, so it can be saved and loaded there.

mod calls;
mod prompt;
mod tasks;
#[cfg(test)]
mod tests;
mod turns;

use std::time::Duration;

use adl_model::Strategy;
use serde_json::{Map, Value};

pub(crate) use self::calls::{CallOutcome, ToolOutput};
pub(crate) use self::tasks::TaskState;
pub(crate) use self::turns::Completion;
use crate::agent::handles::{Target, has_open};
use crate::catalog::Catalog;
use crate::{Agent, Status};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// Ask the model, and give its reply to [`Agent::replied`].
    Think(Value),
    /// The same, for [`Agent::summarized`], which replaces this many messages.
    Summarize(Value, usize),
    /// For [`Agent::called`].
    Call(Invocation),
    /// Ask after a task, or with responses answer it, for [`Agent::polled`].
    Poll {
        item: String,
        tool: Target,
        task_id: String,
        responses: Map<String, Value>,
    },
    /// Nothing is to do before this time.
    Wait(u64),
    /// A person must reply.
    Pause,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Invocation {
    pub(crate) tool: Target,
    pub(crate) arguments: Value,
    pub(crate) request_state: Option<String>,
    pub(crate) responses: Map<String, Value>,
}

impl Agent {
    /// The step to take at `now`, in milliseconds since 1970. Save the agent before taking it.
    pub(crate) fn next(&mut self, catalog: &Catalog, now: u64) -> Step {
        loop {
            if self.goal.outcome.is_some() {
                return Step::End;
            }
            if let Some(step) = self.advance(catalog, now) {
                return step;
            }
        }
    }

    /// `None` after a change that needs no I/O.
    fn advance(&mut self, catalog: &Catalog, now: u64) -> Option<Step> {
        if let Some(poll) = self.due_poll(now) {
            return Some(poll);
        }
        if !self.handles.calls.is_empty() {
            return self.advance_call(catalog);
        }
        self.deliver_task_results();
        if self.handles.tasks.iter().any(|task| has_open(&task.questions)) {
            return Some(Step::Pause);
        }
        if let Some(answer) = self.context.answer().map(str::to_owned) {
            // An answer is not final while a task may still change it.
            let wait = self.next_poll().map(Step::Wait);
            if wait.is_none() {
                self.conclude(answer);
            }
            return wait;
        }
        let most = self.definition.limits.max_iterations();
        if self.consumed.iterations >= most {
            self.halt(Status::Stopped, format!("it reached maxIterations ({most})"));
            return None;
        }
        self.check_budget()?;
        let excess = self.context.excess(&self.definition.context);
        if excess > 0 && self.definition.context.strategy() == Strategy::Compact {
            return Some(Step::Summarize(prompt::summary_request(self, excess), excess));
        }
        self.context.remove_oldest(excess);
        Some(Step::Think(prompt::request(self, catalog)))
    }

    /// Stops the run if its tokens or its time are used up.
    fn check_budget(&mut self) -> Option<()> {
        let limits = &self.definition.limits;
        let reason = if self.consumed.tokens >= limits.max_tokens() {
            format!("it reached maxTokens ({})", limits.max_tokens())
        } else if self.time_left().is_zero() {
            format!("it reached maxDuration ({:?})", limits.max_duration().unwrap_or_default())
        } else {
            return Some(());
        };
        self.halt(Status::Stopped, reason);
        None
    }

    pub(crate) fn time_left(&self) -> Duration {
        let most = self.definition.limits.max_duration().unwrap_or_default();
        most.saturating_sub(Duration::from_millis(self.consumed.milliseconds))
    }

    pub(crate) fn charge_time(&mut self, time: Duration) {
        self.consumed.milliseconds = self.consumed.milliseconds.saturating_add(time.as_millis() as u64);
    }

    /// The caller asks the servers to cancel the tasks.
    pub(crate) fn cancel(&mut self) {
        self.handles.calls.clear();
        self.handles.tasks.clear();
        self.end(Status::Cancelled, Value::Null, None);
    }
}

/// At most `most` bytes of `text`, and a note of what is missing.
pub(crate) fn shorten(mut text: String, most: usize) -> String {
    let whole = text.len();
    if whole > most {
        let end = (0..=most).rev().find(|&end| text.is_char_boundary(end)).unwrap_or(0);
        text.truncate(end);
        text += &format!("\n[truncated: cut to the first {end} of {whole} bytes]");
    }
    text
}
