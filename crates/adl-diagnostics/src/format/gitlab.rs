//! GitLab's Code Quality report.

use std::path::Path;

use serde_json::json;

use super::fingerprint::fingerprinted;
use super::text::{json_items, message_with_help, repository_path};
use crate::{Report, Severity};

pub(super) fn file(path: &Path, report: &Report) -> String {
    let file = repository_path(path);
    json_items(fingerprinted(path, report).map(|(found, fingerprint)| {
        let severity = match found.severity {
            Severity::Error => "major",
            Severity::Warning => "minor",
            Severity::Info => "info",
        };
        json!({
            "check_name": found.rule,
            "description": message_with_help(found, "; "),
            "fingerprint": fingerprint,
            "severity": severity,
            "location": {"path": file, "lines": {"begin": found.start.line, "end": found.end.line}},
        })
    }))
}
