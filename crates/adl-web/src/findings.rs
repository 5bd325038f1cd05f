//! Findings as JSON: the fields of the command's report, and a group.

use adl_a2a_card::Group;
use adl_diagnostics::{Diagnostic, Position, Report, Severity};
use serde_json::{Value, json};

/// More than anyone reads, and few enough to draw at each keystroke.
const MOST_FINDINGS: usize = 500;

/// The verdict and the findings. Over the limit, the least severe are left out.
pub(crate) fn summary(report: &Report) -> Value {
    let mut kept: Vec<&Diagnostic> = report.diagnostics().iter().collect();
    kept.sort_by_key(|found| std::cmp::Reverse(found.severity));
    kept.truncate(MOST_FINDINGS);
    kept.sort_by_key(|found| found.span.start);
    json!({
        "valid": report.is_valid(),
        "counts": {
            "error": report.count(Severity::Error),
            "warning": report.count(Severity::Warning),
            "info": report.count(Severity::Info),
        },
        "omitted": report.diagnostics().len() - kept.len(),
        "diagnostics": kept.into_iter().map(finding).collect::<Value>(),
    })
}

/// `found` must come from a [`Report`], which masks it.
pub(crate) fn finding(found: &Diagnostic) -> Value {
    let related =
        found.related.iter().map(|place| located(json!({"message": place.message}), place.start, place.end));
    let fields = json!({
        "rule": found.rule,
        "severity": found.severity.as_str(),
        "group": Group::of(&found.rule).as_str(),
        "message": found.message,
        "pointer": found.pointer.as_str(),
        "help": found.help,
        "fixable": found.is_fixable(),
        "related": related.collect::<Value>(),
    });
    located(fields, found.start, found.end)
}

fn located(mut object: Value, start: Position, end: Position) -> Value {
    object["line"] = start.line.into();
    object["column"] = start.column.into();
    object["endLine"] = end.line.into();
    object["endColumn"] = end.column.into();
    object
}
