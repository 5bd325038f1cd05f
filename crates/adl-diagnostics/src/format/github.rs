//! GitHub Actions workflow commands.

use std::fmt::Write;
use std::path::Path;

use super::Renderer;
use super::text::{message_with_help, printable, repository_path};
use crate::{Report, Severity};

pub(super) fn file(renderer: &Renderer, path: &Path, report: &Report) -> String {
    let path = repository_path(path);
    let (file, shown_path) = (escape_property(&path), printable(&path));
    let mut text = String::new();
    for found in report.diagnostics() {
        let command = match found.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "notice",
        };
        let (start, end) = (found.start, found.end);
        let title = escape_property(&format!("{} ({})", renderer.tool_name, found.rule));
        let _ =
            write!(text, "::{command} title={title},file={file},line={},endLine={}", start.line, end.line);
        // GitHub takes columns only for an annotation on one line.
        if start.line == end.line {
            let _ = write!(text, ",col={},endColumn={}", start.column, end.column);
        }
        // The job's log shows the message alone, so it repeats the place.
        let message = format!("{shown_path}:{start}: {}", message_with_help(found, "\n"));
        let _ = writeln!(text, "::{}", escape_data(&message));
    }
    text
}

fn escape_data(text: &str) -> String {
    let escaped = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    printable(&escaped).into_owned()
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
