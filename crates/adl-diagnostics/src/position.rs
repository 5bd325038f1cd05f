use std::fmt;
use std::ops::Range;

/// A range of bytes in a document's decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// Just past the last byte.
    pub end: usize,
}

impl Span {
    /// The bytes from `start` up to, and without, `end`.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The same bytes as a range, for slicing.
    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// The nearest span that lies inside `text` and splits no character.
    pub(crate) fn clamp_to(self, text: &str) -> Self {
        let start = floor_boundary(text, self.start);
        Self::new(start, floor_boundary(text, self.end).max(start))
    }
}

pub(crate) fn floor_boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// A line and a column. Both count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Position {
    pub(crate) const START: Self = Self { line: 1, column: 1 };
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Bytes between two character counts, so that a column on one huge line costs constant time.
const STRIDE: usize = 256;

/// Turns byte offsets into lines and columns. LF, CRLF and a lone CR each end a line.
#[derive(Debug)]
pub struct LineIndex<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    characters_before_stride: Vec<usize>,
}

impl<'a> LineIndex<'a> {
    /// Indexes `text`.
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let mut line_starts = vec![0];
        for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            if bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n') {
                line_starts.push(at + 1);
            }
        }
        let mut total = 0;
        let mut characters_before_stride = vec![0];
        for chunk in bytes.chunks(STRIDE) {
            total += count_characters(chunk);
            characters_before_stride.push(total);
        }
        Self { text, line_starts, characters_before_stride }
    }

    /// The position of the byte at `offset`.
    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.min(self.text.len());
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let column = self.characters_before(offset) - self.characters_before(self.line_starts[line - 1]);
        Position { line, column: column + 1 }
    }

    /// The bytes of line `number` (from 1), without its line end.
    pub fn line(&self, number: usize) -> Option<Span> {
        let start = *self.line_starts.get(number.checked_sub(1)?)?;
        let next = self.line_starts.get(number).copied().unwrap_or(self.text.len());
        let content = self.text[start..next].trim_end_matches(['\n', '\r']);
        Some(Span::new(start, start + content.len()))
    }

    fn characters_before(&self, offset: usize) -> usize {
        let stride = offset / STRIDE;
        self.characters_before_stride[stride]
            + count_characters(&self.text.as_bytes()[stride * STRIDE..offset])
    }
}

fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_under_every_line_end() {
        let text = format!("a\r\nb\rc\n{}x", "é🙂".repeat(300));
        let index = LineIndex::new(&text);
        assert_eq!(index.position(3).to_string(), "2:1");
        assert_eq!(index.position(5).to_string(), "3:1");
        assert_eq!(index.position(text.len() - 1).to_string(), "4:601");
        assert_eq!(index.line(1), Some(Span::new(0, 1)));
        assert_eq!(index.line(5), None);
    }
}
