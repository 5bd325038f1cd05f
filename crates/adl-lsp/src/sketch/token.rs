//! One key or scalar, within one line.

use adl_diagnostics::Span;

#[derive(Debug)]
pub(crate) struct Token {
    /// With its quotes.
    pub(crate) span: Span,
    /// Without them.
    pub(crate) text: String,
    pub(crate) is_quoted: bool,
    /// Where the colon stands that makes it a key.
    pub(super) colon: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ends {
    Line,
    Colon,
    Punctuation,
}

pub(super) fn is_blank(byte: Option<&u8>) -> bool {
    byte.is_none_or(u8::is_ascii_whitespace)
}

pub(super) fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\n', '\r']).map_or(text.len(), |length| at + length)
}

pub(super) fn skip_spaces(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches([' ', '\t']).len()
}

/// Past any anchor and tag.
pub(super) fn skip_properties(text: &str, mut at: usize) -> usize {
    while text[at..].starts_with(['&', '!']) {
        let length = text[at..].find([' ', '\t', '\n', '\r', ',', ']', '}']).unwrap_or(text.len() - at);
        at = skip_spaces(text, at + length);
    }
    at
}

impl Token {
    pub(super) fn read(text: &str, start: usize, ends: Ends) -> Self {
        let bytes = text.as_bytes();
        let is_quoted = matches!(bytes.get(start), Some(b'"' | b'\''));
        let (end, is_unclosed) =
            if is_quoted { quoted_end(bytes, start) } else { (plain_end(text, start, ends), false) };
        let written = &text[start..end];
        let unquoted = || &written[1..written.len() - usize::from(!is_unclosed)];
        let content = match bytes.get(start) {
            Some(b'"') => serde_json::from_str(written).unwrap_or_else(|_| unquoted().to_owned()),
            Some(b'\'') => unquoted().replace("''", "'"),
            _ => written.to_owned(),
        };
        let colon = Some(skip_spaces(text, end)).filter(|&at| bytes.get(at) == Some(&b':'));
        Self { span: Span::new(start, end), text: content, is_quoted, colon }
    }
}

fn quoted_end(bytes: &[u8], start: usize) -> (usize, bool) {
    let (quote, mut at) = (bytes[start], start + 1);
    loop {
        match (quote, &bytes[at..]) {
            (_, [] | [b'\n' | b'\r', ..]) => return (at, true),
            (b'"', [b'\\', b'"' | b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => at += 2,
            (_, [byte, ..]) if *byte == quote => return (at + 1, false),
            _ => at += 1,
        }
    }
}

fn plain_end(text: &str, start: usize, ends: Ends) -> usize {
    let bytes = text.as_bytes();
    let is_punctuation =
        |at| ends == Ends::Punctuation && bytes.get(at).is_some_and(|it| b",[]{}".contains(it));
    let end = (start..bytes.len()).find(|&at| match bytes[at] {
        b'\n' | b'\r' => true,
        b'#' => at > start && is_blank(bytes.get(at - 1)),
        b':' => ends != Ends::Line && (is_blank(bytes.get(at + 1)) || is_punctuation(at + 1)),
        // In JSON that lacks a comma, the next key starts here.
        b'"' => ends == Ends::Punctuation && at > start,
        _ => is_punctuation(at),
    });
    start + text[start..end.unwrap_or(bytes.len())].trim_end_matches([' ', '\t']).len()
}
