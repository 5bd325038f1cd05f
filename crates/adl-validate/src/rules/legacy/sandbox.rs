use adl_diagnostics::{Edit, Fix, Severity, declare_rule};
use adl_source::{Node, edit};

use super::migration::{is_open, move_to};
use crate::Context;

declare_rule! {
    /// `spec.sandbox`, or a sandbox chosen by `type`.
    ///
    /// Each sandbox has its own switch under `spec.development.sandbox` now.
    ///
    /// ```yaml
    /// development:
    ///   sandbox:
    ///     flox: {enabled: true}
    /// ```
    pub(crate) RULE = "legacy-sandbox", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let chosen = |sandbox: &str| {
        cx.at(sandbox)?.get("type").filter(|kind| matches!(kind.text(), "flox" | "devcontainer"))
    };
    let (old_choice, new_choice) = (chosen("/spec/sandbox"), chosen("/spec/development/sandbox"));
    if let Some(sandbox) = cx.at("/spec/sandbox") {
        let help = match old_choice {
            Some(kind) => format!("write `spec.development.sandbox.{}.enabled: true`", kind.text()),
            None => "move it to `spec.development.sandbox`".to_owned(),
        };
        cx.report_instead(
            sandbox
                .key_finding(&RULE, "`spec.sandbox` has moved")
                .with_help(help)
                .with_fix(move_to(sandbox, "/spec/development/sandbox")),
            [sandbox],
            &[],
        );
    }
    if let Some(kind) = new_choice {
        // Other tools ignore it in this place.
        let finding = kind.key_finding(&RULE, "a sandbox is no longer chosen by `type`, which is ignored");
        let help = format!("write `{}: {{enabled: true}}`", kind.text());
        cx.report_instead(
            finding.with_help(help).with_fix(switch_on(kind)).with_severity(Severity::Warning),
            [kind],
            &[],
        );
    }
}

fn switch_on(kind: Node<'_>) -> Option<Fix> {
    let (sandbox, name) = (kind.parent()?, kind.text());
    let edits = match sandbox.get(name).map(|block| (block, block.get("enabled"))) {
        Some((_, Some(enabled))) if enabled.as_bool() == Some(true) => {
            vec![Edit::Remove { pointer: kind.pointer() }]
        }
        Some((block, enabled)) if enabled.is_some() || !is_open(block) => return None,
        _ => vec![
            edit::set(kind.pointer(), true),
            Edit::Move { from: kind.pointer(), to: sandbox.pointer().key(name).key("enabled") },
        ],
    };
    Some(Fix::safe(format!("write `{name}.enabled: true` for `type: {name}`"), edits))
}
