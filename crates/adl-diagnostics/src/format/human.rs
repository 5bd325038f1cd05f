//! Findings in the style of rustc.

use std::fmt::Write;
use std::path::Path;

use annotate_snippets::renderer::{
    AnsiColor, DEFAULT_ERROR_STYLE, DEFAULT_INFO_STYLE, DEFAULT_WARNING_STYLE, Style,
};
use annotate_snippets::{AnnotationKind, Level, Origin, Snippet};

use super::Renderer;
use super::reporter::Totals;
use super::snippet::{self, Excerpt};
use super::text::printable;
use crate::{Diagnostic, LineIndex, Report, Severity, Span};

/// Stands in for the path. annotate-snippets would count the column within the excerpt, so each
/// `-->` line is completed afterwards. `printable` keeps this character out of all other text.
const ORIGIN: &str = "\u{FEFF}";

pub(super) fn file(renderer: &Renderer, path: &Path, report: &Report, is_fetched: bool) -> String {
    let mut text = String::new();
    if report.diagnostics().is_empty() {
        return text;
    }
    let path = path.to_string_lossy();
    let path = printable(&path);
    let lines = LineIndex::new(report.masked_text());
    for found in report.diagnostics() {
        // A finding about the response has no place in the text.
        let has_place = !is_fetched || found.span != Span::default();
        let excerpts =
            if has_place { snippet::excerpts(report.masked_text(), &lines, found) } else { Vec::new() };
        let mut origins = excerpts.iter().map(|excerpt| excerpt.origin);
        for line in draw(renderer, found, &excerpts).lines() {
            let _ = match line.split_once(ORIGIN) {
                Some((arrow, _)) if !has_place => writeln!(text, "{arrow}{path}"),
                Some((arrow, _)) => writeln!(text, "{arrow}{path}:{}", origins.next().unwrap_or(found.start)),
                None => writeln!(text, "{line}"),
            };
        }
        text.push('\n');
    }
    text
}

fn draw(renderer: &Renderer, found: &Diagnostic, excerpts: &[Excerpt<'_>]) -> String {
    let level = match found.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let title = level.primary_title(printable(&found.message)).id(printable(&found.rule));
    let help = found.help.iter().map(|help| Level::HELP.message(printable(help)));
    let bare_origin = excerpts.is_empty().then(|| Origin::path(ORIGIN));
    let group = title.elements(excerpts.iter().map(annotated)).elements(bare_origin).elements(help);
    let painter = if renderer.color {
        annotate_snippets::Renderer::styled()
    } else {
        annotate_snippets::Renderer::plain()
    };
    painter.render(&[group])
}

fn annotated<'a>(excerpt: &'a Excerpt<'_>) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let marks = excerpt.marks.iter().map(|(range, label)| match label {
        Some(label) => AnnotationKind::Context.span(range.clone()).label(printable(label)),
        None => AnnotationKind::Primary.span(range.clone()),
    });
    Snippet::source(&excerpt.text).line_start(excerpt.first_line).path(ORIGIN).annotations(marks)
}

/// The colour of a severity, or of success.
pub(super) fn style(renderer: &Renderer, severity: Option<Severity>) -> Style {
    match severity {
        _ if !renderer.color => Style::new(),
        Some(Severity::Error) => DEFAULT_ERROR_STYLE,
        Some(Severity::Warning) => DEFAULT_WARNING_STYLE,
        Some(Severity::Info) => DEFAULT_INFO_STYLE,
        None => AnsiColor::BrightGreen.on_default().bold(),
    }
}

pub(super) fn summary(renderer: &Renderer, totals: &Totals) -> String {
    let paint = |severity, words: &str| {
        let style = style(renderer, severity);
        format!("{style}{words}{style:#}")
    };
    let counts = [
        (totals.errors, Severity::Error, "error"),
        (totals.warnings, Severity::Warning, "warning"),
        (totals.infos, Severity::Info, "note"),
    ];
    let found: Vec<String> = counts
        .into_iter()
        .filter(|&(count, ..)| count > 0)
        .map(|(count, severity, noun)| paint(Some(severity), &counted(count, noun)))
        .collect();
    let found = if found.is_empty() { paint(None, "no problems") } else { found.join(", ") };
    let mut summary = format!("Checked {}: {found}", counted(totals.files, "file"));
    if totals.silenced > 0 {
        let _ = write!(summary, " ({} silenced)", totals.silenced);
    }
    summary.push_str(".\n");
    // Another tool's users may have no `adl`, and it wouldn't know their rules.
    if renderer.tool_name != "adl" {
        return summary;
    }
    let _ = match (totals.safe_fixes, totals.guesses) {
        (0, 0) => Ok(()),
        (safe, 0) => writeln!(summary, "`adl fix` can mend {}.", counted(safe, "finding")),
        (0, guesses) => writeln!(summary, "`adl fix --unsafe` can mend {}.", counted(guesses, "finding")),
        (safe, guesses) => writeln!(
            summary,
            "`adl fix` can mend {}, and {guesses} more with `--unsafe`.",
            counted(safe, "finding")
        ),
    };
    if let Some(rule) = totals.example_rule {
        let _ = writeln!(summary, "For more about a rule, try `adl explain {rule}`.");
    }
    summary
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
