//! JSON (RFC 8259) into the tree, optionally with comments and trailing commas.

use std::borrow::Cow;

use adl_diagnostics::Span;
use adl_diagnostics::wording::code;

use crate::builder::{Builder, Fatal, syntax_error};
use crate::{Kind, Style};

pub(crate) const COMMENT_MESSAGE: &str = "JSON has no comments";

pub(crate) fn parse(text: &str, lenient: bool, builder: &mut Builder<'_>) -> Result<(), Fatal> {
    let mut parser = Parser { text, at: 0, lenient, builder };
    if parser.peek()?.is_some() {
        parser.value()?;
    }
    match parser.peek()? {
        None => Ok(()),
        Some(_) => Err(parser.unexpected("the end of the file")),
    }
}

struct Parser<'t, 'b, 's> {
    text: &'t str,
    at: usize,
    lenient: bool,
    builder: &'b mut Builder<'s>,
}

impl<'t> Parser<'t, '_, '_> {
    /// The next byte that is neither blank nor in a comment.
    fn peek(&mut self) -> Result<Option<u8>, Fatal> {
        loop {
            let rest = &self.text[self.at..];
            let skipped = match rest.as_bytes() {
                [b' ' | b'\t' | b'\n' | b'\r', ..] => {
                    rest.bytes().take_while(|byte| b" \t\n\r".contains(byte)).count()
                }
                [b'/', b'/' | b'*', ..] if !self.lenient => {
                    return Err(syntax_error(
                        Span::new(self.at, self.at + 2),
                        COMMENT_MESSAGE,
                        "remove the comment",
                    ));
                }
                [b'/', b'/', ..] => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                [b'/', b'*', ..] => match rest[2..].find("*/") {
                    Some(end) => end + 4,
                    None => {
                        return Err(syntax_error(
                            Span::new(self.at, self.at + 2),
                            "this comment never ends",
                            "add `*/`",
                        ));
                    }
                },
                bytes => return Ok(bytes.first().copied()),
            };
            self.at += skipped;
        }
    }

    fn value(&mut self) -> Result<(), Fatal> {
        match self.peek()? {
            Some(b'{') => self.container(Kind::Map, b'}'),
            Some(b'[') => self.container(Kind::List, b']'),
            Some(b'"') => self.string(),
            _ => self.literal(),
        }
    }

    fn container(&mut self, kind: Kind, closer: u8) -> Result<(), Fatal> {
        let opener = Span::new(self.at, self.at + 1);
        self.builder.open(kind, Style::Flow, self.at)?;
        self.at += 1;
        let mut comma = None;
        let mut expects_member = true;
        loop {
            match self.peek()? {
                None => {
                    let message = format!("this {} is never closed", code(&self.text[opener.range()]));
                    return Err(syntax_error(
                        opener,
                        message,
                        format!("add `{}`; the file may be cut off", closer as char),
                    ));
                }
                Some(byte) if byte == closer => break,
                Some(_) if expects_member => {
                    self.member(kind)?;
                    (comma, expects_member) = (None, false);
                }
                Some(b',') => {
                    (comma, expects_member) = (Some(Span::new(self.at, self.at + 1)), true);
                    self.at += 1;
                }
                Some(_) => return Err(self.unexpected(&format!("`,` or `{}`", closer as char))),
            }
        }
        if let Some(comma) = comma.filter(|_| !self.lenient) {
            return Err(syntax_error(comma, "JSON allows no trailing comma", "remove the comma"));
        }
        self.at += 1;
        self.builder.close(Some(self.at))
    }

    fn member(&mut self, container: Kind) -> Result<(), Fatal> {
        if container == Kind::Map {
            if self.peek()? != Some(b'"') {
                return Err(self.unexpected("a key in double quotes"));
            }
            self.string()?;
            if self.peek()? != Some(b':') {
                return Err(self.unexpected("`:`"));
            }
            self.at += 1;
        }
        self.value()
    }

    fn string(&mut self) -> Result<(), Fatal> {
        let start = self.at;
        let bytes = self.text.as_bytes();
        let mut end = start + 1;
        let mut escaped = false;
        loop {
            match bytes.get(end) {
                Some(b'"') => break,
                Some(b'\\') => (end, escaped) = (end + 2, true),
                None | Some(b'\n' | b'\r') => {
                    let help = "close it with `\"`; write a line break inside a string as `\\n`";
                    return Err(syntax_error(
                        Span::new(start, start + 1),
                        "this string is not closed on its line",
                        help,
                    ));
                }
                Some(&control @ ..0x20) => {
                    let help = format!("write it as `\\u{control:04x}`");
                    return Err(syntax_error(
                        Span::new(end, end + 1),
                        "a string holds a raw tab or control character",
                        help,
                    ));
                }
                Some(_) => end += 1,
            }
        }
        self.at = end + 1;
        let span = Span::new(start, self.at);
        let value = if escaped {
            Cow::Owned(self.unescape(span)?)
        } else {
            Cow::Borrowed(&self.text[start + 1..end])
        };
        self.builder.scalar(Kind::String, Style::DoubleQuoted, span, &value).map(drop)
    }

    fn unescape(&self, span: Span) -> Result<String, Fatal> {
        serde_json::from_str(&self.text[span.range()]).map_err(|error| {
            let fault = (span.start + error.column()).min(span.end);
            let backslash = self.text.as_bytes()[span.start..fault].iter().rposition(|&byte| byte == b'\\');
            let start = span.start + backslash.unwrap_or(0);
            syntax_error(
                Span::new(start, fault),
                "this is no valid escape in a JSON string",
                "write a backslash as `\\\\`",
            )
        })
    }

    fn literal(&mut self) -> Result<(), Fatal> {
        let word = self.word();
        let kind = match word {
            "null" => Kind::Null,
            "true" | "false" => Kind::Bool,
            _ if is_number(word) => Kind::Number,
            _ => return Err(self.unexpected("a value")),
        };
        let span = Span::new(self.at, self.at + word.len());
        self.at = span.end;
        self.builder.scalar(kind, Style::Plain, span, word).map(drop)
    }

    fn word(&self) -> &'t str {
        let rest = &self.text[self.at..];
        &rest
            [..rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-._".contains(byte)).count()]
    }

    fn unexpected(&self, expected: &str) -> Fatal {
        let rest = &self.text[self.at..];
        let Some(first) = rest.chars().next() else {
            let message = format!("expected {expected}, but the file ends");
            return syntax_error(Span::new(self.at, self.at), message, "the file may be cut off");
        };
        let found = &rest[..self.word().len().max(first.len_utf8())];
        let help = match first {
            '“' | '”' | '„' | '‘' | '’' => {
                "this is a smart quote, as word processors write them; type `\"`"
            }
            '\'' => "JSON strings take double quotes",
            '\u{A0}' => "this is a non-breaking space; type an ordinary one",
            '<' => "this looks like HTML or XML, not JSON",
            '"' if expected.starts_with("`,`") => "a comma is missing before this",
            _ if matches!(found, "True" | "False" | "None") => "JSON spells these `true`, `false` and `null`",
            _ if first.is_alphanumeric() && expected.starts_with("a ") => "text takes double quotes in JSON",
            _ => "check the commas, colons and brackets up to here",
        };
        syntax_error(
            Span::new(self.at, self.at + found.len()),
            format!("expected {expected}, found {}", code(found)),
            help,
        )
    }
}

fn is_number(word: &str) -> bool {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let exponent = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    digits(whole) && digits(fraction) && digits(exponent) && (whole == "0" || !whole.starts_with('0'))
}
