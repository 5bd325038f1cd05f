//! The JSON report, version 1. Scripts rely on these fields: add to them, never change them.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use super::Http;
use super::text::json_items;
use crate::{Diagnostic, Position, Report};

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
    related: Vec<Related<'a>>,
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
        fixable: is_fixable(found),
        related: related
            .map(|place| Related { message: &place.message, range: range(place.start, place.end) })
            .collect(),
    }
}

fn range(start: Position, end: Position) -> Range {
    Range { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
}

/// A finding carries advice but no edit, so none can be applied by a program.
fn is_fixable(_found: &Diagnostic) -> bool {
    false
}
