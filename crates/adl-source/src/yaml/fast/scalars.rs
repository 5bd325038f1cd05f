//! Keys, and scalars of each style.

use adl_diagnostics::Span;

use super::{Reader, ends_line, is_blank};
use crate::{Kind, Style, scalar};

/// YAML allows 1,024 characters.
const LONGEST_KEY: usize = 1000;

/// The bytes at which a plain scalar may end.
const MAY_END_PLAIN: [bool; 256] = {
    let (mut table, bytes, mut index) = ([false; 256], b"\n\r:#,[]{}", 0);
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

/// Goes eight bytes at a time to the first `:`, `#` or line end, or else to the text's last few bytes.
#[inline]
fn skip_ordinary_words(bytes: &[u8], mut at: usize) -> usize {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    // The lowest byte whose top bit this sets is the first one below `limit`.
    let below = |word: u64, limit: u8| word.wrapping_sub(each(limit)) & !word;
    while let Some(&chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(chunk);
        let stops =
            (below(word, b' ') | below(word ^ each(b':'), 1) | below(word ^ each(b'#'), 1)) & each(0x80);
        if stops != 0 {
            return at + stops.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at
}

fn style_of(quote: u8) -> Style {
    if quote == b'"' { Style::DoubleQuoted } else { Style::SingleQuoted }
}

impl Reader<'_, '_, '_> {
    /// Where the `:` stands, if a key on one line and without escapes starts here.
    #[inline(always)]
    pub(super) fn key_end(&self, in_flow: bool) -> Option<usize> {
        let end = match self.byte(self.at) {
            quote @ (b'"' | b'\'') => {
                let rest = &self.text.as_bytes()[self.at + 1..];
                let close = memchr::memchr3(quote, b'\\', b'\n', rest)?;
                (rest[close] == quote).then_some(self.at + close + 2)?
            }
            _ => self.plain_end(self.plain_start()?, in_flow),
        };
        (self.byte(end) == b':' && is_blank(self.byte(end + 1)) && end - self.at <= LONGEST_KEY)
            .then_some(end)
    }

    pub(super) fn key(&mut self, in_flow: bool) -> Option<()> {
        let (start, end) = (self.at, self.key_end(in_flow)?);
        let (style, quote) = match self.byte(start) {
            quote @ (b'"' | b'\'') => (style_of(quote), 1),
            _ => (Style::Plain, 0),
        };
        self.builder.verbatim(Kind::String, style, Span::new(start, end), quote);
        self.at = end + 1;
        Some(())
    }

    #[inline(always)]
    pub(super) fn plain_start(&self) -> Option<usize> {
        let is_start = match self.byte(self.at) {
            b'a'..=b'z'
            | b'A'..=b'Z'
            | b'0'..=b'9'
            | 0x80..
            | b'$'
            | b'/'
            | b'_'
            | b'('
            | b'~'
            | b'+'
            | b'^'
            | b'<'
            | b'=' => true,
            // `---` and `...` mark a document.
            b'-' | b'.' => {
                self.at > self.line_start
                    && self.byte(self.at + 1) > b','
                    && !MAY_END_PLAIN[usize::from(self.byte(self.at + 1))]
            }
            _ => false,
        };
        is_start.then_some(self.at)
    }

    /// The end of this line's part of a plain scalar, without trailing spaces.
    #[inline(always)]
    pub(super) fn plain_end(&self, start: usize, in_flow: bool) -> usize {
        let (bytes, mut at) = (self.text.as_bytes(), start);
        loop {
            if !in_flow {
                at = skip_ordinary_words(bytes, at);
            }
            at += bytes[at..]
                .iter()
                .position(|&byte| MAY_END_PLAIN[usize::from(byte)])
                .unwrap_or(bytes.len() - at);
            let ends = match self.byte(at) {
                b':' => is_blank(self.byte(at + 1)) || in_flow && b",[]{}".contains(&self.byte(at + 1)),
                b'#' => self.byte(at - 1) == b' ',
                other => in_flow || ends_line(other),
            };
            if ends {
                break;
            }
            at += 1;
        }
        while at > start && bytes[at - 1] == b' ' {
            at -= 1;
        }
        at
    }

    #[inline(always)]
    pub(super) fn add_plain(&mut self, end: usize) -> Option<()> {
        let value = &self.text[self.at..end];
        let kind = scalar::kind_of(value);
        (kind != Kind::Number || scalar::number(value).is_some()).then_some(())?;
        self.builder.verbatim(kind, Style::Plain, Span::new(self.at, end), 0);
        self.at = end;
        Some(())
    }

    /// The first text on a later line, if only spaces follow `at` and it is indented past `indent`;
    /// and how many empty lines lie between.
    #[inline(always)]
    fn continuation(&self, at: usize, indent: usize) -> Option<(usize, usize)> {
        let (mut at, mut line, mut breaks) = (self.past_spaces(at), 0, 0);
        while matches!(self.byte(at), b'\n' | b'\r') {
            line = self.next_line(at);
            (at, breaks) = (self.past_spaces(line), breaks + 1);
        }
        (breaks > 0 && at - line > indent && at < self.text.len()).then(|| (at, breaks - 1))
    }

    fn fold(&mut self, empty_lines: usize) {
        if empty_lines == 0 {
            self.scratch.push(' ');
        }
        self.scratch.extend(std::iter::repeat_n('\n', empty_lines));
    }

    fn add_scratch(&mut self, style: Style, span: Span) -> Option<()> {
        self.at = span.end;
        self.builder.scalar(Kind::String, style, span, &self.scratch).ok().map(drop)
    }

    pub(super) fn plain(&mut self, indent: usize) -> Option<()> {
        let start = self.plain_start()?;
        let (mut part, mut end) = (start, self.plain_end(start, false));
        self.scratch.clear();
        while let Some((next, empty_lines)) =
            self.continuation(end, indent).filter(|&(next, _)| self.byte(next) != b'#')
        {
            self.scratch += &self.text[part..end];
            self.fold(empty_lines);
            (part, end) = (next, self.plain_end(next, false));
        }
        if part == start {
            return self.add_plain(end);
        }
        self.scratch += &self.text[part..end];
        self.add_scratch(Style::Plain, Span::new(start, end))
    }

    pub(super) fn quoted(&mut self, indent: usize) -> Option<()> {
        let (start, quote) = (self.at, self.byte(self.at));
        let escape = if quote == b'"' { b'\\' } else { quote };
        let mut part = start + 1;
        self.scratch.clear();
        loop {
            let at = part + memchr::memchr3(quote, escape, b'\n', &self.text.as_bytes()[part..])?;
            let written = &self.text[part..at];
            let escaped = match (self.byte(at), self.byte(at + 1)) {
                (b'\n', _) => {
                    self.scratch += written.trim_end_matches([' ', '\r']);
                    let (next, empty_lines) = self.continuation(at, indent)?;
                    self.fold(empty_lines);
                    part = next;
                    continue;
                }
                (b'\'', b'\'') => '\'',
                (b'\\', b'n') => '\n',
                (b'\\', b't') => '\t',
                (b'\\', same @ (b'"' | b'\\' | b'/')) => char::from(same),
                (b'\\', _) => return None,
                _ if part == start + 1 => {
                    self.at = at + 1;
                    self.builder.verbatim(Kind::String, style_of(quote), Span::new(start, self.at), 1);
                    return Some(());
                }
                _ => {
                    self.scratch += written;
                    return self.add_scratch(style_of(quote), Span::new(start, at + 1));
                }
            };
            self.scratch += written;
            self.scratch.push(escaped);
            part = at + 2;
        }
    }

    /// `|` or `>`, with or without `-`, whose first line has text and whose last one has its line end.
    pub(super) fn block_scalar(&mut self, indent: usize) -> Option<()> {
        let (start, folds, strips) = (self.at, self.byte(self.at) == b'>', self.byte(self.at + 1) == b'-');
        self.at += 1 + usize::from(strips);
        self.is_rest_of_line_empty().then_some(())?;
        let mut line = self.next_line(self.at);
        let own_indent = self.past_spaces(line) - line;
        (own_indent > indent && !ends_line(self.byte(line + own_indent))).then_some(())?;
        let (mut end, mut breaks, mut was_foldable) = (line, 0, false);
        self.scratch.clear();
        while line < self.text.len() {
            let first = self.past_spaces(line);
            if ends_line(self.byte(first)) {
                (first - line <= own_indent).then_some(())?;
                (line, breaks) = (self.next_line(first), breaks + 1);
                continue;
            } else if first - line < own_indent {
                break;
            }
            let next = self.next_line(first);
            let content = self.text[line + own_indent..next].strip_suffix('\n')?.trim_end_matches('\r');
            let is_foldable = folds && !content.starts_with(' ');
            if was_foldable && is_foldable {
                self.fold(breaks - 1);
            } else {
                self.scratch.extend(std::iter::repeat_n('\n', breaks));
            }
            self.scratch += content;
            (end, line, breaks, was_foldable) = (line + own_indent + content.len(), next, 1, is_foldable);
        }
        self.scratch.extend((!strips).then_some('\n'));
        self.add_scratch(Style::Block, Span::new(start, end))?;
        self.at = line;
        self.skip_empty_lines();
        Some(())
    }
}
