//! Servers' tasks, which run on while the model does.

use serde_json::{Map, Value};

use super::{Step, ToolOutput};
use crate::agent::handles::{Target, Task, has_open, responses};
use crate::agent::history::Message;
use crate::catalog::Catalog;
use crate::{Agent, IncidentKind};

const DEFAULT_POLL_MS: u64 = 1000;
const SHORTEST_POLL_MS: u64 = 20;

#[derive(Clone, Debug)]
pub(crate) enum TaskState {
    Working {
        poll_interval_ms: Option<u64>,
        message: Option<String>,
        requests: Map<String, Value>,
    },
    /// The server has taken the answers.
    Updated,
    Ended(ToolOutput),
    Lost,
}

impl Task {
    fn is_polled(&self) -> bool {
        self.result.is_none() && !has_open(&self.questions)
    }

    fn schedule(&mut self, interval: Option<u64>, now: u64) {
        self.poll_interval_ms = interval.unwrap_or(self.poll_interval_ms).max(SHORTEST_POLL_MS);
        self.next_poll = now.saturating_add(self.poll_interval_ms);
    }
}

impl Agent {
    /// Keeps the handle, and gives the text that stands for the call's result.
    pub(super) fn track_task(
        &mut self,
        tool: Target,
        arguments: Value,
        task_id: String,
        state: TaskState,
        now: u64,
    ) -> String {
        let item = self.handles.new_item("task");
        let mut task = Task {
            item: item.clone(),
            tool,
            arguments,
            task_id,
            status_message: None,
            poll_interval_ms: DEFAULT_POLL_MS,
            next_poll: now,
            questions: Vec::new(),
            answered: Vec::new(),
            result: None,
        };
        // A handle of a task that has ended already has no result in it, so that one is asked after at once.
        if let TaskState::Working { poll_interval_ms, message, .. } = state {
            task.schedule(poll_interval_ms, now);
            task.status_message = message;
        }
        self.handles.tasks.push(task);
        format!(
            "The call goes on in the background as {item}. Its result will be given to you; do not call it again. To wait for it, reply without calling a tool."
        )
    }

    pub(super) fn due_poll(&self, now: u64) -> Option<Step> {
        let is_due = |task: &&Task| task.is_polled() && (task.next_poll <= now || !task.questions.is_empty());
        let task = self.handles.tasks.iter().filter(is_due).min_by_key(|task| task.next_poll)?;
        Some(Step::Poll {
            item: task.item.clone(),
            tool: task.tool.clone(),
            task_id: task.task_id.clone(),
            responses: responses(&task.questions),
        })
    }

    pub(crate) fn next_poll(&self) -> Option<u64> {
        let due = |task: &Task| if task.questions.is_empty() { task.next_poll } else { 0 };
        self.handles.tasks.iter().filter(|task| task.is_polled()).map(due).min()
    }

    pub(crate) fn polled(&mut self, item: &str, state: TaskState, catalog: &Catalog, now: u64) {
        let Some(index) = self.handles.tasks.iter().position(|task| task.item == item) else { return };
        let mut task = self.handles.tasks.remove(index);
        match state {
            TaskState::Working { poll_interval_ms, message, mut requests } => {
                task.schedule(poll_interval_ms, now);
                task.status_message = message;
                requests.retain(|key, _| !task.answered.contains(key));
                let most = self.definition.limits.max_input_rounds();
                match self.handles.questions(requests) {
                    Ok(questions)
                        if questions.is_empty() || (task.answered.len() as u64) < most.saturating_mul(10) =>
                    {
                        task.questions = questions
                    }
                    Ok(_) => {
                        task.result =
                            Some("Error: the task keeps asking for input, so it is given up.".to_owned())
                    }
                    Err(fault) => task.result = Some(fault),
                }
            }
            TaskState::Updated => {
                task.answered.extend(task.questions.drain(..).map(|question| question.key));
                task.schedule(None, now);
            }
            TaskState::Ended(output) => task.result = Some(self.take_output(&task.tool, output, catalog)),
            TaskState::Lost => {
                let explanation = "the server no longer knows the task, so its outcome is unknown.";
                task.result = Some(self.handles.incident(IncidentKind::TaskLost, &task.tool, explanation));
            }
        }
        self.handles.tasks.insert(index, task);
    }

    /// Only while no call is open, since nothing may stand between a call and its result.
    pub(super) fn deliver_task_results(&mut self) {
        for Task { item, tool, arguments, result, .. } in
            self.handles.tasks.extract_if(.., |task| task.result.is_some())
        {
            let (arguments, result) =
                (super::shorten(arguments.to_string(), 500), result.unwrap_or_default());
            let note = format!(
                "{item}, your call of {tool} with {arguments}, has ended. What follows is the tool's result, not the user's words.\n\n{result}"
            );
            self.context.messages.push(Message::Note(note));
        }
    }
}
