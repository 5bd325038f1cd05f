//! OpenCode.

use super::{Assistant, workflow};
use crate::context::is_on;

pub(super) const ASSISTANT: Assistant = Assistant {
    key: "opencode",
    name: "opencode",
    title: "OpenCode",
    guide: "AGENTS.md",
    skills: None,
    is_on: |all| is_on(&all.opencode),
    app: |_| None,
    workflow: |this, cx, app| {
        workflow::relay(this, cx, app, include_str!("../../templates/assistants/opencode.yml"))
    },
};
