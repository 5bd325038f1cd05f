//! Cutting out the little text that shows a finding, at a cost that doesn't depend on the file.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use super::text::spell_out;
use crate::wording::is_invisible;
use crate::{Diagnostic, LineIndex, Position, Span};

/// Bytes of a line that are shown whole.
const LONGEST_LINE: usize = 240;
/// Bytes of a longer line that are shown before and after the start of a mark.
const WINDOW: (usize, usize) = (40, 80);
/// A related place further off than this many lines gets an excerpt of its own.
const NEARBY: usize = 100;
const MOST_RELATED: usize = 8;

/// A run of lines, of which only those that will be shown are filled in.
pub(super) struct Excerpt<'a> {
    pub(super) text: String,
    pub(super) first_line: usize,
    /// The true position of the place that the excerpt is about.
    pub(super) origin: Position,
    /// What to underline in `text`. The finding's own place has no label.
    pub(super) marks: Vec<(Range<usize>, Option<&'a str>)>,
}

struct Place<'a> {
    span: Span,
    start: Position,
    label: Option<&'a str>,
}

/// The shown bytes of a line, with the places in them.
struct Row<'a> {
    line: Span,
    window: Span,
    places: Vec<Place<'a>>,
}

/// The excerpt with the finding's own place, then one for each related place that didn't fit in it.
pub(super) fn excerpts<'a>(text: &str, lines: &LineIndex<'_>, found: &'a Diagnostic) -> Vec<Excerpt<'a>> {
    let own = Place { span: found.span, start: found.start, label: None };
    let related = found.related.iter().take(MOST_RELATED).map(|related| Place {
        span: related.span,
        start: related.start,
        label: Some(related.message.as_str()),
    });
    let mut groups = vec![(found.start, BTreeMap::new())];
    for place in [own].into_iter().chain(related) {
        let Position { line, .. } = place.start;
        let fresh = || Row::around(text, lines, line, place.span.start);
        let main = &mut groups[0].1;
        let fits = line.abs_diff(found.start.line) <= NEARBY
            && main.get(&line).is_none_or(|row: &Row<'_>| row.shows(place.span.start));
        if fits {
            main.entry(line).or_insert_with(fresh).places.push(place);
        } else {
            let (origin, mut row) = (place.start, fresh());
            row.places.push(place);
            groups.push((origin, BTreeMap::from([(line, row)])));
        }
    }
    groups.into_iter().map(|(origin, rows)| join(text, lines, origin, rows)).collect()
}

fn join<'a>(
    text: &str,
    lines: &LineIndex<'_>,
    origin: Position,
    rows: BTreeMap<usize, Row<'a>>,
) -> Excerpt<'a> {
    let first_line = rows.keys().next().copied().unwrap_or(origin.line);
    let mut excerpt = Excerpt { text: String::new(), first_line, origin, marks: Vec::new() };
    let mut next_line = first_line;
    for (number, row) in rows {
        // A single line between two marked ones is shown; more are folded away unseen.
        match number - next_line {
            1 => Row::around(text, lines, next_line, 0).append_to(&mut excerpt, text),
            gap => excerpt.text.extend(std::iter::repeat_n('\n', gap)),
        }
        row.append_to(&mut excerpt, text);
        next_line = number + 1;
    }
    excerpt
}

impl<'a> Row<'a> {
    fn around(text: &str, lines: &LineIndex<'_>, number: usize, focus: usize) -> Self {
        let line = lines.line(number).unwrap_or(Span::new(text.len(), text.len()));
        let focus = focus.clamp(line.start, line.end);
        let window = if line.end - line.start <= LONGEST_LINE {
            line
        } else {
            let start = focus.saturating_sub(WINDOW.0).max(line.start);
            Span::new(start, (focus + WINDOW.1).min(line.end)).clamp_to(text)
        };
        Self { line, window, places: Vec::new() }
    }

    fn shows(&self, offset: usize) -> bool {
        offset >= self.window.start && (offset < self.window.end || self.window.end == self.line.end)
    }

    /// A span that runs on past the window, or onto later lines, is underlined as far as it shows.
    fn append_to(self, excerpt: &mut Excerpt<'a>, text: &str) {
        let Span { start, end } = self.window;
        if start > self.line.start {
            excerpt.text.push_str("...");
        }
        let base = excerpt.text.len();
        let moved = |offset: usize| {
            base + visible(&text[Span::new(start, offset.clamp(start, end)).clamp_to(text).range()]).len()
        };
        for place in self.places {
            excerpt.marks.push((moved(place.span.start)..moved(place.span.end), place.label));
        }
        excerpt.text.push_str(&visible(&text[start..end]));
        excerpt.text.push_str(if end < self.line.end { "...\n" } else { "\n" });
    }
}

/// Tabs stay: annotate-snippets widens them to spaces.
fn visible(source: &str) -> Cow<'_, str> {
    spell_out(source, |character| character != '\t' && is_invisible(character))
}
