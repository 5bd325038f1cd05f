//! Gemini.

use super::{Assistant, workflow};
use crate::context::is_on;

pub(super) const ASSISTANT: Assistant = Assistant {
    key: "gemini",
    name: "gemini",
    title: "Gemini",
    guide: "GEMINI.md",
    skills: None,
    is_on: |all| is_on(&all.gemini),
    app: |_| None,
    workflow: |this, cx, app| {
        workflow::relay(this, cx, app, include_str!("../../templates/assistants/gemini.yml"))
    },
};
