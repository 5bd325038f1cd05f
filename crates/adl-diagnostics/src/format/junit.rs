//! JUnit XML: a suite for each file, and a case for each finding or for a clean file.

use std::fmt::Write;
use std::path::Path;

use super::Renderer;
use super::text::{repository_path, spell_out};
use crate::Report;
use crate::wording::is_invisible;

pub(super) const ENDING: &str = "</testsuites>\n";

pub(super) fn opening(renderer: &Renderer) -> String {
    let name = escape(&renderer.tool_name);
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{name}\">\n")
}

pub(super) fn file(renderer: &Renderer, path: &Path, report: &Report) -> String {
    let path = escape(&repository_path(path));
    let findings = report.diagnostics();
    let tests = findings.len().max(1);
    let failures = findings.iter().filter(|found| found.severity >= renderer.fail_on).count();
    let mut xml =
        format!("  <testsuite name=\"{path}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\">\n");
    if findings.is_empty() {
        let _ = writeln!(xml, "    <testcase name=\"valid\" classname=\"{path}\" file=\"{path}\"/>");
    }
    for found in findings {
        let (rule, start, severity) = (escape(&found.rule), found.start, found.severity);
        let mut details = format!("{path}:{}", escape(&found.to_string()));
        if let Some(help) = &found.help {
            let _ = write!(details, "\nhelp: {}", escape(help));
        }
        let outcome = if severity >= renderer.fail_on {
            format!("<failure type=\"{severity}\" message=\"{}\">{details}</failure>", escape(&found.message))
        } else {
            format!("<system-out>{details}</system-out>")
        };
        let _ = writeln!(
            xml,
            "    <testcase name=\"{rule} at {start}\" classname=\"{path}\" file=\"{path}\" line=\"{}\">",
            start.line
        );
        let _ = writeln!(xml, "      {outcome}\n    </testcase>");
    }
    xml + "  </testsuite>\n"
}

/// XML has no way to write most control characters, nor U+FFFE and U+FFFF.
fn escape(text: &str) -> String {
    spell_out(text, |character| is_invisible(character) || matches!(character, '\u{FFFE}' | '\u{FFFF}'))
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
