//! Comments that silence a warning in place.

use crate::wording::{closest, code};
use crate::{Diagnostic, LineIndex, Severity, Span, declare_rule};

declare_rule! {
    /// A suppression that silences nothing.
    ///
    /// A stale `# adl: ignore[rule]` comment or `[[ignore]]` entry hides the next real mistake in
    /// that place. Remove it. A comment silences warnings only, never errors.
    ///
    /// ```yaml
    /// server:
    ///   port: 8080 # adl: ignore[unknown-key]
    /// ```
    pub UNUSED_SUPPRESSION = "unused-suppression", Warning
}

/// Applies the `adl: ignore[…]` directives among `comments` to `diagnostics`, which are in source
/// order, and adds a finding for each directive that does nothing. Returns what was silenced.
pub(crate) fn apply(
    text: &str,
    lines: &LineIndex<'_>,
    comments: &[Span],
    report_unused: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> usize {
    let mut by_rule: Vec<usize> = (0..diagnostics.len()).collect();
    by_rule.sort_by_key(|&index| &diagnostics[index].rule);
    let mut silenced_ranges = vec![0_isize; by_rule.len() + 1];
    let mut unused = Vec::new();
    let mut scopes = Scopes { text, lines, last: None };

    for &comment in comments {
        let mut parts =
            text[comment.range()].split('#').map(|part| part.trim_start_matches(['/', ' ', '\t']));
        let Some(directive) = parts.find_map(|part| part.strip_prefix("adl:")) else {
            continue;
        };
        let Some((whole_file, rules)) = parse(directive) else {
            if directive.trim_start().starts_with("ignore") {
                unused.push(
                    Diagnostic::new(
                        &UNUSED_SUPPRESSION,
                        "this comment names no rule, so it silences nothing",
                    )
                    .at(comment)
                    .with_help("write `# adl: ignore[rule-id]`"),
                );
            }
            continue;
        };
        let scope = if whole_file { Span::new(0, usize::MAX) } else { scopes.of(comment) };
        for rule in rules {
            let bound = |offset| {
                by_rule
                    .partition_point(|&i| (&*diagnostics[i].rule, diagnostics[i].span.start) < (rule, offset))
            };
            let (first, past) = (bound(scope.start), bound(scope.end));
            silenced_ranges[first] += 1;
            silenced_ranges[past] -= 1;
            if by_rule[first..past].iter().all(|&index| diagnostics[index].is_error()) {
                let nearby =
                    &diagnostics[diagnostics.partition_point(|found| found.span.start < scope.start)..];
                let nearby =
                    nearby.iter().take_while(|found| found.span.start < scope.end).map(|found| &*found.rule);
                unused.push(unused_finding(rule, first < past, closest(rule, nearby)).at(comment));
            }
        }
    }

    let mut keep = vec![true; diagnostics.len()];
    let mut open_ranges = 0;
    for (&index, change) in by_rule.iter().zip(silenced_ranges) {
        open_ranges += change;
        keep[index] = open_ranges == 0 || diagnostics[index].severity == Severity::Error;
    }
    let silenced = keep.iter().filter(|&&kept| !kept).count();
    let mut keep = keep.into_iter();
    diagnostics.retain(|_| keep.next().unwrap_or(true));
    if report_unused {
        diagnostics.extend(unused);
        diagnostics.sort_by_key(|found| found.span.start);
    }
    silenced
}

fn unused_finding(rule: &str, is_error: bool, meant: Option<&str>) -> Diagnostic {
    if is_error {
        return Diagnostic::new(
            &UNUSED_SUPPRESSION,
            format!("{} is an error here, which a comment cannot silence", code(rule)),
        )
        .with_help("mend the error and remove the comment");
    }
    Diagnostic::new(&UNUSED_SUPPRESSION, format!("no {} finding here to silence", code(rule))).with_help(
        meant.map_or_else(
            || "remove it from the comment".to_owned(),
            |meant| format!("did you mean {}?", code(meant)),
        ),
    )
}

/// Reads `ignore[a, b] reason` or `ignore-file[a]`.
fn parse(directive: &str) -> Option<(bool, impl Iterator<Item = &str>)> {
    let (verb, rest) = directive.split_once('[')?;
    let whole_file = match verb.trim() {
        "ignore" => false,
        "ignore-file" => true,
        _ => return None,
    };
    let (rules, _reason) = rest.split_once(']').filter(|(rules, _)| !rules.trim().is_empty())?;
    Some((whole_file, rules.split(',').map(str::trim).filter(|rule| !rule.is_empty())))
}

struct Scopes<'a> {
    text: &'a str,
    lines: &'a LineIndex<'a>,
    /// Saves a stack of comments above one line from each measuring the same block.
    last: Option<Span>,
}

impl Scopes<'_> {
    /// The comment's own line, or else the next one with content, and all that is nested below it.
    fn of(&mut self, comment: Span) -> Span {
        if let Some(scope) = self.last.filter(|scope| scope.start > comment.start) {
            return scope;
        }
        let mut content = (self.lines.position(comment.start).line..)
            .map_while(|number| self.lines.line(number))
            .map(|span| (span, self.text[span.range()].trim_start()))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//"))
            .map(|(span, line)| (span, span.end - span.start - line.len(), line.starts_with("- ")));
        let Some((first, indent, is_item)) = content.next() else {
            return Span::new(self.text.len(), self.text.len());
        };
        let nested = content.take_while(|&(_, own_indent, own_is_item)| {
            own_indent > indent || (own_indent == indent && own_is_item && !is_item)
        });
        let scope = Span::new(first.start, nested.last().map_or(first.end, |(span, ..)| span.end) + 1);
        self.last = Some(scope);
        scope
    }
}
