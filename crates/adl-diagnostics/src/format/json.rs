//! The JSON report, version 1. Scripts rely on these fields: add to them, never change them.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::Http;
use super::text::json_items;
use crate::{Diagnostic, Edit, Position, Report};

pub(super) const OPENING: &str = r#"{"version":1,"files":["#;
pub(super) const ENDING: &str = "\n]}\n";

#[derive(Serialize)]
struct File<'a> {
    path: Cow<'a, str>,
    valid: bool,
    diagnostics: Vec<Finding<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    http: Option<&'a Http>,
}

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'a str,
    severity: &'a str,
    message: &'a str,
    pointer: &'a str,
    #[serde(flatten)]
    range: Range,
    help: Option<&'a str>,
    fixable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Fix<'a>>,
    related: Vec<Related<'a>>,
}

#[derive(Serialize)]
struct Fix<'a> {
    description: &'a str,
    safe: bool,
    edits: Vec<Value>,
}

#[derive(Serialize)]
struct Related<'a> {
    message: &'a str,
    #[serde(flatten)]
    range: Range,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Range {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

pub(super) fn file(path: &Path, report: &Report, http: Option<&Http>) -> String {
    json_items([File {
        path: path.to_string_lossy(),
        valid: report.is_valid(),
        diagnostics: report.diagnostics().iter().map(finding).collect(),
        http,
    }])
}

fn finding(found: &Diagnostic) -> Finding<'_> {
    let related = found.related.iter();
    Finding {
        rule: &found.rule,
        severity: found.severity.as_str(),
        message: &found.message,
        pointer: found.pointer.as_str(),
        range: range(found.start, found.end),
        help: found.help.as_deref(),
        fixable: found.is_fixable(),
        fix: found.fix.as_ref().map(|fix| Fix {
            description: &fix.description,
            safe: fix.is_safe,
            edits: fix.edits.iter().map(edit).collect(),
        }),
        related: related
            .map(|place| Related { message: &place.message, range: range(place.start, place.end) })
            .collect(),
    }
}

fn range(start: Position, end: Position) -> Range {
    Range { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
}

fn edit(edit: &Edit) -> Value {
    let value = |json: &str| serde_json::from_str::<Value>(json).unwrap_or_default();
    match edit {
        Edit::Set { pointer, json } => {
            json!({"op": "set", "pointer": pointer.as_str(), "value": value(json)})
        }
        Edit::Insert { pointer, json } => {
            json!({"op": "insert", "pointer": pointer.as_str(), "value": value(json)})
        }
        Edit::Quote { pointer } => json!({"op": "quote", "pointer": pointer.as_str()}),
        Edit::Rename { pointer, key } => json!({"op": "rename", "pointer": pointer.as_str(), "key": key}),
        Edit::Move { from, to } => json!({"op": "move", "pointer": from.as_str(), "to": to.as_str()}),
        Edit::Remove { pointer } => json!({"op": "remove", "pointer": pointer.as_str()}),
    }
}
