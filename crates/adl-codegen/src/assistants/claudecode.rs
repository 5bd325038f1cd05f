//! Claude Code, whose action replies and pushes by itself.

use adl_model::ClaudeCode;

use super::{Assistant, workflow};
use crate::scm::actions::{self, CHECKOUT};
use crate::scm::template::fill;

pub(super) const ASSISTANT: Assistant = Assistant {
    key: "claudecode",
    name: "claude",
    title: "Claude Code",
    guide: "CLAUDE.md",
    skills: Some(".claude/skills"),
    is_on: |all| all.claudecode.as_ref().is_some_and(|own| own.enabled),
    app: |all| {
        let both = [all.claudecode.as_ref()?, &ClaudeCode::new(true)];
        Some([
            both.map(|each| each.app_id_secret().into()),
            both.map(|each| each.app_private_key_secret().into()),
        ])
    },
    workflow: |this, cx, app| {
        fill(
            include_str!("../../templates/assistants/claude.yml"),
            &[
                ("GUARD", &workflow::guard(this)),
                ("CHECKOUT", CHECKOUT),
                ("TOOLCHAIN", &actions::toolchain(cx)),
                ("APP", &workflow::app_step(app)),
            ],
        )
    },
};
