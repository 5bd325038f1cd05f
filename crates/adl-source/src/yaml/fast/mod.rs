//! A fast reader for ordinary block YAML.
//!
//! It gives `None` for all else, every error included, and the full parser starts over. So it may
//! refuse whatever is inconvenient, but what it takes must give the same tree and spans.

mod flow;
mod scalars;

use adl_diagnostics::Span;

use crate::builder::Builder;
use crate::{Kind, Style};

pub(crate) fn parse(text: &str, builder: &mut Builder<'_>) -> Option<()> {
    has_only_ordinary_characters(text).then_some(())?;
    let mut reader = Reader { text, builder, at: 0, line_start: 0, scratch: String::new() };
    reader.skip_empty_lines();
    if reader.column() == Some(0) && text[reader.at..].starts_with("---") {
        reader.at += "---".len();
        reader.finish_line()?;
    }
    (reader.column() == Some(0)).then_some(())?;
    reader.mapping(0)?;
    reader.column().is_none().then_some(())
}

/// Tabs, lone carriage returns and Unicode's own spaces and line ends have rules of their own.
fn has_only_ordinary_characters(text: &str) -> bool {
    let is_doubtful = |byte: u8| (byte < b' ') & (byte != b'\n') | (byte >= 0x7F);
    let is_ordinary = |at: usize| match text.get(at..).and_then(|rest| rest.chars().next()) {
        Some('\r') => text[at..].starts_with("\r\n"),
        Some(character) => {
            character == '\n'
                || !character.is_control()
                    && !"\u{A0}\u{2028}\u{2029}\u{FEFF}\u{FFFE}\u{FFFF}".contains(character)
        }
        None => true,
    };
    // Without an early exit, the first test of each chunk is vectorised.
    text.as_bytes().chunks(64).enumerate().all(|(index, chunk)| {
        !chunk.iter().fold(false, |any, &byte| any | is_doubtful(byte))
            || chunk
                .iter()
                .enumerate()
                .all(|(offset, &byte)| !is_doubtful(byte) || is_ordinary(index * 64 + offset))
    })
}

struct Reader<'t, 'b, 's> {
    text: &'t str,
    builder: &'b mut Builder<'s>,
    at: usize,
    line_start: usize,
    /// The value of a scalar that differs from its spelling.
    scratch: String,
}

/// The end of the text reads as 0, which no text that gets here holds.
fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | 0)
}

fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

impl Reader<'_, '_, '_> {
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    fn past_spaces(&self, mut at: usize) -> usize {
        // Indentation is much of a file, so eight bytes are compared at once.
        while let Some(&chunk) = self.text.as_bytes().get(at..).and_then(<[u8]>::first_chunk) {
            match u64::from_le_bytes(chunk) ^ u64::from_le_bytes([b' '; 8]) {
                0 => at += 8,
                others => return at + others.trailing_zeros() as usize / 8,
            }
        }
        while self.byte(at) == b' ' {
            at += 1;
        }
        at
    }

    fn next_line(&self, at: usize) -> usize {
        if self.byte(at) == b'\n' {
            return at + 1;
        }
        memchr::memchr(b'\n', &self.text.as_bytes()[at..]).map_or(self.text.len(), |offset| at + offset + 1)
    }

    /// `None` at the end of the text.
    fn column(&self) -> Option<usize> {
        (self.at < self.text.len()).then(|| self.at - self.line_start)
    }

    /// From a line's start to the next thing that is no comment.
    fn skip_empty_lines(&mut self) {
        loop {
            self.line_start = self.at;
            self.at = self.past_spaces(self.at);
            if !matches!(self.byte(self.at), b'\n' | b'\r' | b'#') {
                return;
            }
            self.at = self.next_line(self.at);
        }
    }

    #[inline(always)]
    fn is_rest_of_line_empty(&self) -> bool {
        let next = self.past_spaces(self.at);
        ends_line(self.byte(next)) || self.byte(next) == b'#' && next > self.at
    }

    fn finish_line(&mut self) -> Option<()> {
        (self.byte(self.at) == b'\n' || self.is_rest_of_line_empty()).then_some(())?;
        self.at = self.next_line(self.at);
        self.skip_empty_lines();
        Some(())
    }

    fn is_at_dash(&self) -> bool {
        self.byte(self.at) == b'-' && is_blank(self.byte(self.at + 1))
    }

    fn mapping(&mut self, indent: usize) -> Option<()> {
        self.builder.open(Kind::Map, Style::Block, self.at).ok()?;
        while self.column() == Some(indent) {
            self.key(false)?;
            self.value(indent, Kind::Map)?;
        }
        self.close(indent)
    }

    fn list(&mut self, indent: usize) -> Option<()> {
        self.builder.open(Kind::List, Style::Block, self.at).ok()?;
        while self.column() == Some(indent) && self.is_at_dash() {
            self.at += 1;
            self.value(indent, Kind::List)?;
        }
        self.close(indent)
    }

    fn close(&mut self, indent: usize) -> Option<()> {
        (self.column() <= Some(indent)).then(|| self.builder.close(None).ok())?
    }

    /// From just after a `:` or `-` in a container at `indent` to the next thing on a later line.
    fn value(&mut self, indent: usize, container: Kind) -> Option<()> {
        let after_indicator = self.at;
        let may_be_block = if self.is_rest_of_line_empty() {
            self.finish_line()?;
            if container == Kind::Map && self.column() == Some(indent) && self.is_at_dash() {
                return self.list(indent);
            } else if self.column() <= Some(indent) {
                let span = Span::new(after_indicator, after_indicator);
                return self.builder.scalar(Kind::Null, Style::Plain, span, "").ok().map(drop);
            }
            true
        } else {
            self.at = self.past_spaces(self.at);
            container == Kind::List
        };
        if may_be_block && self.is_at_dash() {
            return self.list(self.column()?);
        } else if may_be_block && self.key_end(false).is_some() {
            return self.mapping(self.column()?);
        }
        match self.byte(self.at) {
            b'|' | b'>' => return self.block_scalar(indent),
            b'[' | b'{' => self.flow(indent)?,
            b'"' | b'\'' => self.quoted(indent)?,
            _ => self.plain(indent)?,
        }
        self.finish_line()
    }
}
