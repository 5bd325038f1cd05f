//! What generating did, or would do.

use std::fmt::Write;

use adl_codegen::disk::{Action, Change, Changes};
use adl_diagnostics::format::printable;
use adl_diagnostics::{Report, secrets};
use serde_json::json;

use crate::check::unified;

fn name(action: Action) -> &'static str {
    match action {
        Action::Create => "create",
        Action::Update => "update",
        Action::Unchanged => "unchanged",
        Action::Owned => "yours",
        Action::Edited => "edited",
        Action::Ignored => "ignored",
        _ => "leftover",
    }
}

fn line(change: &Change) -> Option<String> {
    let remark = match change.action {
        Action::Unchanged | Action::Owned => return None,
        Action::Edited => " (kept, though it differs from what the manifest gives)",
        Action::Ignored => " (listed in .adl-ignore)",
        Action::Leftover => " (no longer generated; remove it, as it may not build)",
        _ => "",
    };
    Some(format!("{:<9}{}{remark}\n", name(change.action), printable(&change.path)))
}

pub(super) fn actions(changes: &Changes, were_made: bool) -> String {
    let count = |action| changes.files().iter().filter(|change| change.action == action).count();
    let mut text: String = changes.files().iter().filter_map(line).collect();
    let verbs = if were_made { ["Created", "updated"] } else { ["Would create", "update"] };
    let _ = writeln!(
        text,
        "{} {} and {} {} of the project's files.",
        verbs[0],
        count(Action::Create),
        verbs[1],
        count(Action::Update)
    );
    if count(Action::Edited) > 0 {
        text += "To see the edits, add --check. To replace them, add --overwrite; to keep them for good, list them in .adl-ignore.\n";
    }
    text
}

pub(super) fn drift(changes: &Changes) -> String {
    let mut text = String::new();
    for change in
        changes.files().iter().filter(|change| change.is_drift() || change.action == Action::Leftover)
    {
        text.extend(line(change));
        if let Some(old) = &change.old {
            let [old, new] =
                [old, &change.new].map(|bytes| String::from_utf8_lossy(bytes).replace("\r\n", "\n"));
            text += &unified::diff(
                &printable(&change.path),
                [&old, &new],
                [&secrets::mask(&old), &secrets::mask(&new)],
            );
        }
    }
    let is_current = !changes.files().iter().any(Change::is_drift);
    let has_leftovers = changes.files().iter().any(|change| change.action == Action::Leftover);
    text + if is_current && has_leftovers {
        "The generated files are up to date, but the leftovers may break the build. Remove them, or list them in .adl-ignore.\n"
    } else if is_current {
        "The project is up to date.\n"
    } else if changes.files().iter().any(|change| change.action == Action::Edited) {
        "The project differs from its manifest. Run `adl generate --overwrite`, or list the edits to keep in .adl-ignore.\n"
    } else {
        "The project differs from its manifest. Run `adl generate`.\n"
    }
}

/// Without `changes`, an error kept the project from being made.
pub(super) fn json(changes: Option<&Changes>, report: &Report) -> String {
    let files = changes
        .iter()
        .flat_map(|changes| changes.files())
        .map(|change| json!({"path": change.path, "action": name(change.action)}));
    let findings = report.diagnostics().iter().map(|found| {
        json!({"rule": found.rule, "severity": found.severity.as_str(), "message": found.message, "help": found.help,
            "pointer": found.pointer.as_str(), "line": found.start.line, "column": found.start.column})
    });
    format!(
        "{:#}\n",
        json!({"version": 1, "files": files.collect::<Vec<_>>(), "diagnostics": findings.collect::<Vec<_>>()})
    )
}
