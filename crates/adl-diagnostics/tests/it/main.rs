//! The report formats and the settings, through the public API.

mod human;
mod machine;
mod settings;

use adl_diagnostics::format::{Format, Renderer, Reporter};
use adl_diagnostics::{Diagnostic, Report, Span, declare_rule};

declare_rule! {
    /// Something odd.
    ///
    /// Make it even.
    ODD = "odd", Warning
}
declare_rule! {
    /// Something wrong.
    WRONG = "wrong", Error
}

fn span_of(text: &str, needle: &str) -> Span {
    let start = text.find(needle).unwrap();
    Span::new(start, start + needle.len())
}

fn report(text: &str, findings: impl IntoIterator<Item = Diagnostic>) -> Report {
    Report::builder(text).diagnostics(findings).build()
}

fn written(format: Format, files: &[(&str, &Report)]) -> String {
    let renderer = Renderer::new(format).rules([&WRONG, &ODD]);
    let mut reporter = Reporter::new(&renderer, Vec::new());
    for (path, report) in files {
        reporter.report(path, report).unwrap();
    }
    String::from_utf8(reporter.finish().unwrap()).unwrap()
}
