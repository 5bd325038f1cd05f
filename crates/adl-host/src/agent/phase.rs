//! Whose turn it is.

use super::handles::{Stage, has_open};
use crate::{Agent, Status};

/// How a run stands to whoever waits for it. Unlike its [`Status`], it doesn't tell whether a process has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// It goes on by itself.
    Working,
    /// A person must reply.
    Asking,
    /// It has an output: the answer, or the result of a `stopOn` tool.
    Done,
    /// It has failed, or reached a limit.
    Failed,
    /// Someone has ended it.
    Cancelled,
}

impl Phase {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Working => "working",
            Self::Asking => "asking",
            Self::Done => "done",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
        }
    }
}

impl Agent {
    pub(crate) fn phase(&self, is_running: bool) -> Phase {
        let is_blocked = match self.handles.calls.first().map(|call| (&call.stage, call)) {
            Some((Stage::Unapproved(_), _)) => true,
            Some((Stage::Sent { repeatable, .. }, _)) => !repeatable && !is_running,
            Some((Stage::Ready, call)) => has_open(&call.questions),
            Some((Stage::Settled(_), _)) => false,
            None => self.handles.tasks.iter().any(|task| has_open(&task.questions)),
        };
        match self.goal.outcome.as_ref().map(|outcome| (outcome.status, outcome.resumable)) {
            None if is_blocked => Phase::Asking,
            None => Phase::Working,
            Some((Status::Completed, _) | (Status::Stopped, false)) => Phase::Done,
            Some((Status::Cancelled, _)) => Phase::Cancelled,
            Some(_) => Phase::Failed,
        }
    }

    /// Whether nothing is left to do but to poll its servers' tasks.
    pub(crate) fn is_waiting(&self) -> bool {
        let tasks = &self.handles.tasks;
        self.context.answer().is_some() && !tasks.is_empty() && tasks.iter().all(|task| task.result.is_none())
    }

    /// When a process next has work on it; `None` if only a person can move it, or nobody.
    pub(crate) fn due(&self, now: u64) -> Option<u64> {
        match self.phase(false) {
            Phase::Working if !self.is_waiting() => Some(now),
            Phase::Working | Phase::Asking => self.next_poll(),
            _ => None,
        }
    }
}
