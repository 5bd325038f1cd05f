use adl_diagnostics::wording::{all_of, closest, code};
use adl_diagnostics::{Diagnostic, Severity, declare_rule};
use adl_model::Builtin;
use adl_source::{Kind, Node};

use super::support::{is_listed, rename_key};
use crate::Context;

declare_rule! {
    /// A built-in tool's settings with an unknown key or a value of the wrong type.
    ///
    /// To the schema `spec.config` is free-form, so a mistake here would switch a limit off in silence.
    /// For a tool that `spec.tools` doesn't list it is a warning, and an error when generating.
    ///
    /// | Tool | Keys besides `enabled` |
    /// |---|---|
    /// | `read` | `max_lines`, `allowed_roots` |
    /// | `bash` | `whitelist`, `timeout_seconds`, `working_dir` |
    /// | `write`, `edit` | `allowed_roots` |
    /// | `fetch` | `allowed_domains`, `max_bytes`, `timeout_seconds`, `download_dir`, `allow_downloads`, `allow_internal` |
    pub(crate) RULE = "builtin-config", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    for (id, block) in cx.entries("/spec/config/tools") {
        let Some(builtin) = Builtin::from_id(id.text()) else {
            let is_own_tool = || {
                cx.items("/spec/tools")
                    .take(200)
                    .any(|tool| tool.get("id").is_some_and(|own| own.text() == id.text()))
            };
            if let Some(meant) = closest(id.text(), Builtin::ALL.map(Builtin::id)).filter(|_| !is_own_tool())
            {
                let finding = id.finding(&RULE, format!("{} is no built-in tool", code(id.text())));
                cx.report(
                    finding
                        .with_help(format!("did you mean `{meant}`?"))
                        .with_fix(rename_key(id, meant))
                        .with_severity(Severity::Warning),
                );
            }
            continue;
        };
        let severity = if is_listed(cx, builtin) { Severity::Error } else { cx.error_when_generating() };
        for finding in faults(builtin, block) {
            cx.report(finding.with_severity(severity));
        }
    }
}

fn faults(builtin: Builtin, block: Node<'_>) -> Vec<Diagnostic> {
    if let Some(enabled) = block.as_bool() {
        let finding = block.finding(&RULE, format!("`{builtin}` must be a mapping, not a boolean"));
        return vec![finding.with_help(format!("write `{{enabled: {enabled}}}`"))];
    }
    let mut found: Vec<Diagnostic> = mistyped(block, "object").into_iter().collect();
    for (key, value) in block.entries() {
        match key.text() {
            name if !builtin.config_keys().contains(&name) => found.push(unknown_key(builtin, key)),
            "allowed_roots" | "allowed_domains" | "whitelist" => {
                found.extend(mistyped(value, "array"));
                found.extend(
                    value
                        .items()
                        .filter(|item| item.kind() != Kind::String)
                        .map(|item| as_own(item, "string")),
                );
            }
            "max_lines" | "max_bytes" | "timeout_seconds" => found.extend(mistyped(value, "integer")),
            "working_dir" | "download_dir" => found.extend(mistyped(value, "string")),
            _ => found.extend(mistyped(value, "boolean")),
        }
    }
    found
}

fn unknown_key(builtin: Builtin, key: Node<'_>) -> Diagnostic {
    let keys = builtin.config_keys();
    let meant = closest(key.text(), keys.iter().copied());
    let help = match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("it takes {}", all_of(keys)),
    };
    key.finding(&RULE, format!("the `{builtin}` tool has no setting {}", code(key.text())))
        .with_help(help)
        .with_fix(meant.and_then(|meant| rename_key(key, meant)))
}

/// Null stands for the default.
fn mistyped(value: Node<'_>, expected: &str) -> Option<Diagnostic> {
    let fits = match (value.kind(), expected) {
        (Kind::Null, _)
        | (Kind::Map, "object")
        | (Kind::List, "array")
        | (Kind::String, "string")
        | (Kind::Bool, "boolean") => true,
        (Kind::Number, "integer") => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        _ => false,
    };
    (!fits).then(|| as_own(value, expected))
}

fn as_own(value: Node<'_>, expected: &str) -> Diagnostic {
    let mut finding = adl_schema::mistyped(value, expected);
    finding.rule = RULE.id().into();
    finding
}
