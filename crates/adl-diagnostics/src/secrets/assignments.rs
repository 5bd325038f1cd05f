//! Values under a secret's name, found in raw text so that a file that doesn't parse is masked too.

use super::names::{is_secret_name, without_auth_scheme};
use super::tokens::{is_token_byte, run_end};
use crate::Span;

/// The names and values of `name: value`, `name=value` and `--name value` in YAML, JSON, TOML or a command.
pub(super) fn find(text: &str) -> Vec<(&str, Span)> {
    let mut found = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let end = run_end(text, at, is_token_byte);
        let name = text.get(at..end).filter(|name| name.len() >= 3 && is_secret_name(name));
        let value = name.and_then(|name| value_after(text, name, at));
        at = value.map_or(end, |value| value.end).max(at + 1);
        if let Some(assigned) = name.zip(value).filter(|(_, value)| !is_harmless(&text[value.range()])) {
            found.push(assigned);
        }
    }
    found
}

/// Whether [`find`] could find anything, told from the signs alone, which are rare in prose.
pub(super) fn may_have_one(text: &str) -> bool {
    let bytes = text.as_bytes();
    let run_start = |end: usize, accepts: fn(u8) -> bool| {
        bytes[..end].iter().rposition(|&byte| !accepts(byte)).map_or(0, |other| other + 1)
    };
    memchr::memchr3_iter(b':', b'=', b'-', bytes).any(|sign| {
        if bytes[sign] == b'-' {
            return bytes.get(sign + 1) == Some(&b'-');
        }
        let name_end = run_start(sign, |byte| is_blank(byte) || matches!(byte, b'"' | b'\'' | b'\\'));
        is_secret_name(&text[run_start(name_end, is_token_byte)..name_end])
    })
}

fn value_after(text: &str, name: &str, name_start: usize) -> Option<Span> {
    let bytes = text.as_bytes();
    if text[..name_start].ends_with("${") {
        return None;
    }
    let name_end = run_end(text, name_start + name.len(), |byte| matches!(byte, b'"' | b'\'' | b'\\'));
    let separator = run_end(text, name_end, is_blank);
    match bytes.get(separator)? {
        b':' => {
            let start = run_end(text, separator + 1, is_blank);
            let is_in_flow = text[..name_start].trim_end_matches(' ').ends_with(['{', ','])
                && !text[start..].starts_with('$');
            Some(value_at(text, start, if is_in_flow { b",}" } else { b"" }))
        }
        b'=' => Some(value_at(text, run_end(text, separator + 1, is_blank), b" &;`\"'")),
        _ if name.starts_with("--") => {
            let mut start = run_end(text, name_end, |byte| byte.is_ascii_whitespace() || byte == b',');
            if text[start..].starts_with("- ") {
                start = run_end(text, start + 1, is_blank);
            }
            (!text[start..].starts_with('-')).then(|| value_at(text, start, b" ,]\"'"))
        }
        _ => None,
    }
}

/// The quoted or bare value at `start`. A bare one ends at one of `stops`, a comment or the line's end.
fn value_at(text: &str, start: usize, stops: &[u8]) -> Span {
    let bytes = text.as_bytes();
    let (start, quote) = match bytes.get(start) {
        Some(&quote @ (b'"' | b'\'')) => (start + 1, Some(quote)),
        Some(b'{' | b'[') => return Span::new(start, start),
        _ => (start, None),
    };
    let mut end = start;
    while let Some(&byte) = bytes.get(end) {
        let stop = match quote {
            Some(b'\'') if bytes[end..].starts_with(b"''") => {
                end += 1;
                false
            }
            Some(b'"') if byte == b'\\' && matches!(bytes.get(end + 1), Some(b'"' | b'\\')) => {
                end += 1;
                false
            }
            Some(quote) => byte == quote,
            None => stops.contains(&byte) || (byte == b' ' && bytes.get(end + 1) == Some(&b'#')),
        };
        if stop || matches!(byte, b'\n' | b'\r') {
            break;
        }
        end += 1;
    }
    Span::new(start, end)
}

/// Whether the value is a plain reference, a switch, a comment or a block's header.
fn is_harmless(value: &str) -> bool {
    let value = without_auth_scheme(value.trim()).trim_end_matches([',', ' ']);
    let reference =
        value.strip_prefix('$').map(|name| name.trim_start_matches(['{', ' ']).trim_end_matches(['}', ' ']));
    reference.is_some_and(|name| {
        value.starts_with("${") && name.bytes().all(|byte| is_token_byte(byte) || byte == b'.')
    }) || reference.is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_'))
        || value.starts_with("# ")
        || matches!(value, "" | "true" | "false" | "null" | "|" | "|-" | "|+" | ">" | ">-" | ">+")
}

fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}
