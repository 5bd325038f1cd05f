//! What holds for any report.

use adl_diagnostics::Report;
use adl_diagnostics::format::{Format, Renderer, Reporter};

/// Findings are in order and inside the text, and every format gives a well-formed document.
pub fn check_report(report: &Report) {
    assert!(report.diagnostics().is_sorted_by_key(|found| found.start), "findings are out of order");
    for found in report.diagnostics() {
        for span in found.related.iter().map(|related| related.span).chain([found.span]) {
            assert!(report.masked_text().get(span.range()).is_some(), "outside the text: {found:?}");
        }
    }
    for &format in Format::ALL {
        let renderer = Renderer::new(format);
        let mut reporter = Reporter::new(&renderer, Vec::new());
        reporter.report("agent.yaml", report).unwrap();
        let output = String::from_utf8(reporter.finish().unwrap()).unwrap();
        match format {
            Format::Json | Format::Sarif | Format::Gitlab => {
                serde_json::from_str::<serde_json::Value>(&output).expect(&output);
            }
            Format::Junit => drop(roxmltree::Document::parse(&output).expect(&output)),
            // A file must not be able to steer the terminal that shows its findings.
            _ => assert!(!output.contains(['\x1b', '\r', '\u{9b}']), "{format}: {output:?}"),
        }
    }
}
