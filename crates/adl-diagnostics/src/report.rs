use std::collections::HashSet;
use std::fmt;

use crate::secrets::known::{self, Known};
use crate::{Diagnostic, LineIndex, Severity, Span, secrets, suppression};

/// One file's findings, in source order, with positions worked out and secrets masked.
///
/// Every output format reads from a report, so none of them can show a secret.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub(crate) diagnostics: Vec<Diagnostic>,
    masked_text: String,
    pub(crate) silenced: usize,
}

impl Report {
    /// Starts a report about `text`, the decoded document that the findings' spans refer to.
    pub fn builder(text: &str) -> ReportBuilder<'_> {
        ReportBuilder {
            text,
            diagnostics: Vec::new(),
            secrets: Vec::new(),
            comments: Vec::new(),
            complete: true,
        }
    }

    /// The findings, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether there is no error.
    pub fn is_valid(&self) -> bool {
        !self.reaches(Severity::Error)
    }

    /// Whether any finding is at least as severe as `threshold`.
    pub fn reaches(&self, threshold: Severity) -> bool {
        self.diagnostics.iter().any(|found| found.severity >= threshold)
    }

    /// How many findings have exactly this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|found| found.severity == severity).count()
    }

    /// How many findings comments and settings have taken out.
    pub fn silenced(&self) -> usize {
        self.silenced
    }

    /// Keeps the findings for which `is_wanted` holds, and counts the others as silenced.
    pub fn retain(&mut self, is_wanted: impl FnMut(&Diagnostic) -> bool) {
        let before = self.diagnostics.len();
        self.diagnostics.retain(is_wanted);
        self.silenced += before - self.diagnostics.len();
    }

    /// Takes the fix from each finding for which `is_futile` holds.
    #[doc(hidden)]
    pub fn drop_fixes(&mut self, is_futile: impl Fn(&Diagnostic) -> bool) {
        for found in self.diagnostics.iter_mut().filter(|found| is_futile(found)) {
            found.fix = None;
        }
    }

    /// The document with its secrets overwritten, byte for byte, for showing snippets.
    /// Empty when there is no finding.
    pub fn masked_text(&self) -> &str {
        &self.masked_text
    }
}

/// One finding a line.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(if lines.is_empty() { "no findings".into() } else { lines.join("\n") }.as_str())
    }
}

impl std::error::Error for Report {}

/// Collects what a [`Report`] is made from.
#[derive(Debug)]
#[must_use]
pub struct ReportBuilder<'a> {
    text: &'a str,
    diagnostics: Vec<Diagnostic>,
    secrets: Vec<Span>,
    comments: Vec<Span>,
    complete: bool,
}

impl ReportBuilder<'_> {
    /// Adds findings, in any order.
    pub fn diagnostics(mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Self {
        self.diagnostics.extend(diagnostics);
        self
    }

    /// Marks bytes as secret, beyond those that [`secrets::mask`] recognises in the text.
    pub fn secrets(mut self, spans: impl IntoIterator<Item = Span>) -> Self {
        self.secrets.extend(spans);
        self
    }

    /// Gives the document's comments, in order, so that `# adl: ignore[rule]` takes effect.
    pub fn comments(mut self, spans: impl IntoIterator<Item = Span>) -> Self {
        self.comments.extend(spans.into_iter().map(|span| span.clamp_to(self.text)));
        self
    }

    /// Says that some rules did not run, so a suppression that matches nothing isn't reported.
    pub fn incomplete(mut self) -> Self {
        self.complete = false;
        self
    }

    /// Masks two versions of a document for a diff. What is a secret in either is hidden in both.
    #[doc(hidden)]
    pub fn mask_with(self, other: Self) -> [String; 2] {
        let sides = [self, other].map(|Self { text, secrets: hidden, .. }| {
            let hidden = merge(secrets::in_document(text, hidden), text);
            let values: HashSet<&str> = hidden.iter().map(|span| known::bare(&text[span.range()])).collect();
            (text, hidden, values)
        });
        [0, 1].map(|side| {
            let (text, hidden, values) = &sides[side];
            let mut spans = known::carried_over(text, values, &sides[1 - side].2);
            spans.extend(hidden);
            secrets::overwrite(text, &spans).into_owned()
        })
    }

    /// Sorts, silences, locates and masks the findings.
    pub fn build(self) -> Report {
        let Self { text, mut diagnostics, secrets: hidden, comments, complete } = self;
        if diagnostics.is_empty() && comments.is_empty() {
            return Report::default();
        }
        let lines = LineIndex::new(text);
        diagnostics.sort_by_key(|found| found.span.start);
        drop_repeats(&mut diagnostics);
        let silenced = suppression::apply(text, &lines, &comments, complete, &mut diagnostics);
        if diagnostics.is_empty() {
            return Report { silenced, ..Report::default() };
        }

        let hidden = merge(secrets::in_document(text, hidden), text);
        let mut known = None;
        for found in &mut diagnostics {
            found.span = found.span.clamp_to(text);
            (found.start, found.end) = (lines.position(found.span.start), lines.position(found.span.end));
            for related in &mut found.related {
                related.span = related.span.clamp_to(text);
                (related.start, related.end) =
                    (lines.position(related.span.start), lines.position(related.span.end));
            }
            if let Some(fix) = &mut found.fix {
                for change in &mut fix.replacements {
                    change.span = change.span.clamp_to(text);
                    (change.start, change.end) =
                        (lines.position(change.span.start), lines.position(change.span.end));
                }
                known.get_or_insert_with(|| Known::new(text, &hidden)).withhold(fix, found.span);
            }
            secrets::echoes::mask(found, text, &hidden);
        }
        Report { diagnostics, masked_text: secrets::overwrite(text, &hidden).into_owned(), silenced }
    }
}

/// A mistake inside a YAML anchor is found again at each alias, and is still one mistake.
fn drop_repeats(diagnostics: &mut Vec<Diagnostic>) {
    let mut seen = HashSet::new();
    diagnostics.retain(|found| seen.insert((found.span, found.rule.clone(), found.message.clone())));
}

fn merge(mut spans: Vec<Span>, text: &str) -> Vec<Span> {
    spans.sort_unstable();
    let mut merged: Vec<Span> = Vec::new();
    for span in spans.into_iter().map(|span| span.clamp_to(text)).filter(|span| span.start < span.end) {
        match merged.last_mut() {
            Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
            _ => merged.push(span),
        }
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::declare_rule! {
        /// A test rule.
        ODD = "odd", Warning
    }

    fn finding(text: &str, needle: &str) -> Diagnostic {
        let start = text.find(needle).unwrap();
        Diagnostic::new(&ODD, format!("found `{needle}`")).at(Span::new(start, start + needle.len()))
    }

    fn rendered(text: &str, findings: Vec<Diagnostic>) -> Vec<String> {
        let comments =
            text.match_indices('#').map(|(at, _)| Span::new(at, at + text[at..].find('\n').unwrap()));
        let report = Report::builder(text).diagnostics(findings).comments(comments).build();
        report.diagnostics().iter().map(ToString::to_string).collect()
    }

    #[test]
    fn findings_come_once_and_in_source_order() {
        let text = "é: one\nb: two\n";
        let findings = vec![finding(text, "two"), finding(text, "one"), finding(text, "two")];
        assert_eq!(
            rendered(text, findings),
            ["1:4: warning[odd]: found `one`", "2:4: warning[odd]: found `two`"]
        );
    }

    #[test]
    fn a_message_cannot_repeat_the_secret_it_points_at() {
        let text = "password: 73519284\n";
        let report = Report::builder(text)
            .diagnostics([finding(text, "73519284").with_help("write \"73519284\"")])
            .build();
        assert!(!format!("{report:?}").contains("7351"));
        assert_eq!(report.masked_text(), "password: ********\n");
    }

    #[test]
    fn a_fix_cannot_carry_a_secret_from_anywhere_in_the_file() {
        use crate::{Edit, Fix, Pointer, Replacement};
        let text = "old:\n  password: 73519284x\n";
        let reported = |json: &str, new_text: &str| {
            let mut fix = Fix::safe("mend", [Edit::Set { pointer: Pointer::root(), json: json.to_owned() }]);
            fix.replacements.push(Replacement::new(Span::new(5, 7), new_text));
            let report = Report::builder(text).diagnostics([finding(text, "old").with_fix(fix)]).build();
            assert!(!format!("{report:?}").contains("7351"));
            let fix = report.diagnostics()[0].fix.clone().unwrap();
            (fix.edits.len(), fix.replacements.first().map(|change| change.start.line))
        };
        assert_eq!(reported("1", "1"), (1, Some(2)));
        assert_eq!(reported("1", "a: 73519284x"), (1, None));
        assert_eq!(reported("\"73519284x\"", "1"), (0, None));
    }

    #[test]
    fn a_secret_of_either_version_is_hidden_in_both() {
        let masked = Report::builder("pasword: 73519284").mask_with(Report::builder("password: 73519284"));
        assert_eq!(masked, ["pasword: ********", "password: ********"]);
    }

    #[test]
    fn a_comment_silences_its_line_or_the_block_below() {
        let text = "a: one # ours # adl: ignore[odd] on purpose\n# adl: ignore[odd]\nb:\n- two\nc: three\n";
        let findings = ["one", "two", "three"].map(|needle| finding(text, needle)).to_vec();
        assert_eq!(rendered(text, findings), ["5:4: warning[odd]: found `three`"]);
    }

    #[test]
    fn a_file_wide_comment_reaches_earlier_lines() {
        let text = "a: one\n# adl: ignore-file[odd]\n";
        assert!(rendered(text, vec![finding(text, "one")]).is_empty());
    }

    #[test]
    fn idle_comments_are_reported_and_errors_stay() {
        let text = "a: one # adl: ignore[odd]\nb: 2 # adl: ignore[odd]\nc: 3 # adl: ignore\n";
        assert_eq!(
            rendered(text, vec![finding(text, "one").with_severity(Severity::Error)]),
            [
                "1:4: error[odd]: found `one`",
                "1:8: warning[unused-suppression]: `odd` is an error here, which a comment cannot silence",
                "2:6: warning[unused-suppression]: no `odd` finding here to silence",
                "3:6: warning[unused-suppression]: this comment names no rule, so it silences nothing",
            ]
        );
    }
}
