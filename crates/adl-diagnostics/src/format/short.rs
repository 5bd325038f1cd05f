//! `path:line:column: severity[rule]: message`, which editors and `grep` understand.

use std::fmt::Write;
use std::path::Path;

use super::Renderer;
use super::human::style;
use super::text::printable;
use crate::Report;

pub(super) fn file(renderer: &Renderer, path: &Path, report: &Report) -> String {
    let path = path.to_string_lossy();
    let path = printable(&path);
    let mut text = String::new();
    for found in report.diagnostics() {
        let (style, rule) = (style(renderer, Some(found.severity)), printable(&found.rule));
        let (start, severity, message) = (found.start, found.severity, printable(&found.message));
        let _ = writeln!(text, "{path}:{start}: {style}{severity}[{rule}]{style:#}: {message}");
    }
    text
}
