//! Byte offsets to and from the protocol's positions, whose columns count UTF-16 units.

use adl_diagnostics::{LineIndex, Span};
use gen_lsp_types::{Position, Range};

pub(crate) struct Lines<'a> {
    text: &'a str,
    index: LineIndex<'a>,
    /// Where the characters stand that take two units.
    pairs: Vec<usize>,
    /// The editor counts a byte order mark that `text` lacks.
    has_bom: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str, has_bom: bool) -> Self {
        let pairs = text.char_indices().filter(|(_, c)| c.len_utf16() == 2).map(|(at, _)| at).collect();
        Self { text, index: LineIndex::new(text), pairs, has_bom }
    }

    fn position(&self, offset: usize) -> Position {
        let place = self.index.position(offset);
        let pairs_before = |offset: usize| self.pairs.partition_point(|&at| at < offset);
        let pairs = pairs_before(offset) - pairs_before(self.line_start(offset));
        let character = place.column - 1 + pairs + usize::from(self.has_bom && place.line == 1);
        Position { line: (place.line - 1) as u32, character: character as u32 }
    }

    pub(crate) fn line_start(&self, offset: usize) -> usize {
        self.index.line(self.index.position(offset).line).map_or(0, |line| line.start)
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    /// A position past the end of its line, or of the text, is that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let Some(line) = self.index.line(position.line as usize + 1) else { return self.text.len() };
        let mut units = usize::from(self.has_bom && position.line == 0);
        let reached = self.text[line.range()].char_indices().find(|(_, c)| {
            units += c.len_utf16();
            units > position.character as usize
        });
        reached.map_or(line.end, |(at, _)| line.start + at)
    }

    pub(crate) fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        Span::new(start, self.offset(range.end).max(start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_both_ways() {
        let text = "🙂é\r\na🙂🙂b\rc";
        for (has_bom, first) in [(false, 2), (true, 3)] {
            let lines = Lines::new(text, has_bom);
            for (needle, line, character) in [("é", 0, first), ("b", 1, 5), ("c", 2, 0)] {
                let (offset, position) = (text.find(needle).unwrap(), Position { line, character });
                assert_eq!((lines.position(offset), lines.offset(position)), (position, offset));
            }
        }
    }

    #[test]
    fn a_position_outside_the_text_or_inside_a_pair_is_brought_back() {
        let offset = |line, character| Lines::new("a🙂\nb", false).offset(Position { line, character });
        assert_eq!([offset(0, 2), offset(0, 99), offset(u32::MAX, u32::MAX)], [1, 5, 7]);
    }
}
