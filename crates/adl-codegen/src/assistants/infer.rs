//! Infer. Its program is run directly, because its action has put comments into shell scripts.

use adl_model::Infer;

use super::{Assistant, workflow};

pub(super) const ASSISTANT: Assistant = Assistant {
    key: "infer",
    name: "infer",
    title: "Infer",
    guide: "AGENTS.md",
    skills: None,
    is_on: |all| all.infer.as_ref().is_some_and(|own| own.enabled),
    app: |all| {
        let both = [all.infer.as_ref()?, &Infer::new(true)];
        Some([
            both.map(|each| each.app_id_secret().into()),
            both.map(|each| each.app_private_key_secret().into()),
        ])
    },
    workflow: |this, cx, app| {
        workflow::relay(this, cx, app, include_str!("../../templates/assistants/infer.yml"))
    },
};
