use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{all_of, code};
use adl_source::Node;

use super::support::lacking;
use crate::Context;

declare_rule! {
    /// A bare skill without a `name` or `description`.
    ///
    /// A bare skill is scaffolded from its entry, and the model sees only these two until it loads it.
    ///
    /// ```yaml
    /// - id: storm-warnings
    ///   bare: true
    ///   name: storm-warnings
    ///   description: Use when a user asks whether it is safe to sail.
    /// ```
    pub(crate) RULE = "incomplete-skill", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    for skill in
        cx.items("/spec/skills").filter(|skill| skill.get("bare").and_then(Node::as_bool) == Some(true))
    {
        let lacks = lacking(skill, &["name", "description"]);
        if !lacks.is_empty() {
            let message = format!(
                "bare skill {} needs {}",
                code(skill.get("id").map_or("", Node::text)),
                all_of(lacks)
            );
            cx.report(
                skill
                    .finding(&RULE, message)
                    .with_help("the model chooses a skill by its name and description"),
            );
        }
    }
}
