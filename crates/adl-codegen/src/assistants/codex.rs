//! Codex.

use super::{Assistant, workflow};
use crate::context::is_on;

pub(super) const ASSISTANT: Assistant = Assistant {
    key: "codex",
    name: "codex",
    title: "Codex",
    guide: "AGENTS.md",
    skills: None,
    is_on: |all| is_on(&all.codex),
    app: |_| None,
    workflow: |this, cx, app| {
        workflow::relay(this, cx, app, include_str!("../../templates/assistants/codex.yml"))
    },
};
