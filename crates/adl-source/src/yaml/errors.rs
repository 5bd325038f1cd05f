//! The parser's faults, put as their likely cause.

use adl_diagnostics::Span;
use adl_diagnostics::wording::code;
use granit_parser::{ErrorKind, ScanError};

use crate::builder::{Fatal, syntax_error, too_deep};

const SMART_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

pub(super) fn explain(error: &ScanError, text: &str) -> Fatal {
    let at = error.marker().byte_offset().filter(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    let here = character_at(text, at);
    if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) {
        return too_deep(here);
    }
    if let Some(fault) = by_appearance(text, at) {
        return fault;
    }
    if matches!(
        error.kind(),
        ErrorKind::InvalidTrailingDoubleQuotedScalar | ErrorKind::InvalidTrailingSingleQuotedScalar
    ) && let Some(quote) = opening_quote_on_an_earlier_line(text, at)
    {
        return syntax_error(
            character_at(text, quote),
            "a quoted string is not closed",
            "add the closing quote",
        );
    }
    let (message, help) = match error.kind() {
        ErrorKind::UnknownAnchor => return unknown_anchor(here),
        ErrorKind::TabNotAllowed
        | ErrorKind::TabInBlockIndentation
        | ErrorKind::TabInIndentation
        | ErrorKind::TabInPlainScalar
        | ErrorKind::TabAtBlockScalarStart => {
            // The parser may still stand at the value before the tab.
            return tab_indent(text[at..].find('\t').map_or(here, |offset| character_at(text, at + offset)));
        }
        ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement => {
            return misplaced_colon(text, at);
        }
        ErrorKind::SimpleKeyExpected | ErrorKind::InvalidSimpleKey => (
            "expected `key: value` on this line".to_owned(),
            "add the colon and a space; if the line continues the text above, indent it as far as that text",
        ),
        ErrorKind::ExpectedBlockMappingKey | ErrorKind::ExpectedBlockSequenceEntry
            if text[..at].trim_end_matches(' ').ends_with([']', '}']) =>
        {
            ("text follows a closing bracket".to_owned(), "put a value that starts with a bracket in quotes")
        }
        ErrorKind::ExpectedBlockMappingKey
        | ErrorKind::ExpectedBlockSequenceEntry
        | ErrorKind::InvalidIndentation => (
            "this does not line up with the entries above it".to_owned(),
            "indent the keys of one mapping, or the dashes of one list, equally",
        ),
        ErrorKind::BlockSequenceEntryNotAllowed => (
            "a list cannot start here".to_owned(),
            "put each `- ` on its own line, or quote text that starts with a dash",
        ),
        ErrorKind::UnclosedQuotedScalar
        | ErrorKind::InvalidQuotedScalarIndent
        | ErrorKind::DocumentIndicatorInQuotedScalar => {
            ("a quoted string is not closed".to_owned(), "add the closing quote, here or on a line above")
        }
        ErrorKind::InvalidTrailingSingleQuotedScalar | ErrorKind::InvalidTrailingDoubleQuotedScalar => (
            "text follows a closing quote".to_owned(),
            "quote the whole value; write a quote inside as `\\\"` or `''`, and check for an unclosed quote above",
        ),
        ErrorKind::UnknownQuotedScalarEscape | ErrorKind::InvalidQuotedScalarHexEscape => (
            "this string holds a backslash that starts no valid escape".to_owned(),
            "write a backslash as `\\\\`, or use single quotes",
        ),
        ErrorKind::UnclosedFlowCollection { open, .. } => {
            (format!("this `{open}` is never closed"), "close it, or quote text that starts with a bracket")
        }
        ErrorKind::ExpectedFlowSequenceSeparator | ErrorKind::ExpectedFlowMappingSeparator => (
            "expected a comma or a closing bracket".to_owned(),
            "close the bracket above; inside brackets, quote text that holds `{`, `}`, `[`, `]` or `,`",
        ),
        ErrorKind::UnexpectedCharacter { character, .. } => (
            format!("an unquoted value cannot start with {}", code(&character.to_string())),
            "put the value in quotes",
        ),
        ErrorKind::BomInsideDocument => (
            "a byte order mark stands inside the document".to_owned(),
            "remove it; it is left where files were joined",
        ),
        _ => {
            (format!("not valid YAML: {}", error.info()), "check the indentation and the quotes around here")
        }
    };
    syntax_error(here, message, help)
}

/// Causes that the faulty line shows better than the parser's state does.
fn by_appearance(text: &str, at: usize) -> Option<Fatal> {
    let (start, line) = line_at(text, at);
    let content = line.trim_start_matches([' ', '\t', '\u{A0}']);
    let indent = &line[..line.len() - content.len()];
    if let Some(tab) = indent.find('\t') {
        return Some(tab_indent(character_at(text, start + tab)));
    }
    if let Some(space) = indent.find('\u{A0}') {
        return Some(non_breaking_indent(start + space));
    }
    if let Some(colon) = text[..start + line.len()]
        .rfind(":\u{A0}")
        .filter(|&colon| text[colon..].find('\n').is_none_or(|end| colon + end + 1 >= start))
    {
        let help = "copying from a web page leaves these; replace it with an ordinary space";
        return Some(syntax_error(
            character_at(text, colon + 1),
            "a non-breaking space follows this colon",
            help,
        ));
    }
    if let Some(marker) =
        text.find("\n<<<<<<< ").map(|newline| newline + 1).or(text.starts_with("<<<<<<< ").then_some(0))
    {
        let span = Span::new(marker, marker + "<<<<<<<".len());
        return Some(syntax_error(
            span,
            "the file holds an unresolved merge conflict",
            "resolve the conflict",
        ));
    }
    if let Some(fence) = content.starts_with("```").then_some(start + indent.len()) {
        let help = "keep only the lines between the fences";
        return Some(syntax_error(
            Span::new(fence, fence + 3),
            "a Markdown code fence is no part of a document",
            help,
        ));
    }
    let key = content.trim_start_matches(['-', ' ']).split_once(':').map_or("", |(key, _)| key);
    if key.chars().count() > 1024 && !key.contains([' ', '"', '\'']) {
        return Some(syntax_error(
            character_at(text, start + line.len() - content.trim_start_matches(['-', ' ']).len()),
            "this key is longer than YAML's limit of 1,024 characters",
            "shorten it",
        ));
    }
    let opens_value =
        |&quote: &usize| line[..quote].trim_end().ends_with([':', '-', '[', ',']) || quote == indent.len();
    let quote = line.match_indices(SMART_QUOTES).map(|(quote, _)| quote).take(1).find(opens_value)?;
    let help = "word processors write these; type straight quotes (`\"`) around the value";
    Some(syntax_error(character_at(text, start + quote), "smart quotes do not quote anything in YAML", help))
}

/// Where the string that ends just before `at` starts, if it ran on into a later value's quote.
fn opening_quote_on_an_earlier_line(text: &str, at: usize) -> Option<usize> {
    let closing = text[..at].rfind(['"', '\''])?;
    let opening = text[..closing].rfind(&text[closing..=closing])?;
    text[opening..closing].contains('\n').then_some(opening)
}

fn misplaced_colon(text: &str, at: usize) -> Fatal {
    let (start, line) = line_at(text, at);
    if line[..(at - start).min(line.len())].contains(": ") {
        return syntax_error(
            character_at(text, at),
            "an unquoted value cannot hold `: `",
            "put the value in quotes",
        );
    }
    let key = start + line.len() - line.trim_start().len();
    syntax_error(
        Span::new(key.min(at), at),
        "this key continues the value on the line above",
        "indent it like its neighbours, or add the `: ` that the line above lacks",
    )
}

pub(super) fn refuse_control_characters(text: &str) -> Result<(), Fatal> {
    let Some(at) = text.bytes().position(|byte| byte < b' ' && !matches!(byte, b'\t' | b'\n' | b'\r')) else {
        return Ok(());
    };
    let message = format!("the control character U+{:04X} cannot stand in YAML", text.as_bytes()[at]);
    Err(syntax_error(Span::new(at, at + 1), message, "remove it, or write it as an escape in double quotes"))
}

pub(super) fn unknown_anchor(span: Span) -> Fatal {
    let help = "define `&name` before `*name`; text that starts with `*` needs quotes";
    syntax_error(span, "this alias names no anchor", help)
}

fn tab_indent(span: Span) -> Fatal {
    syntax_error(span, "YAML cannot be indented with tabs", "replace the tabs with spaces")
}

pub(super) fn non_breaking_indent(at: usize) -> Fatal {
    let help = "copying from a web page leaves these; replace them with ordinary spaces";
    syntax_error(
        Span::new(at, at + '\u{A0}'.len_utf8()),
        "this line is indented with non-breaking spaces",
        help,
    )
}

pub(super) fn starts_its_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches(' ');
    before.is_empty() || before.ends_with(['\n', '\r'])
}

fn line_at(text: &str, at: usize) -> (usize, &str) {
    let start = text[..at].rfind(['\n', '\r']).map_or(0, |newline| newline + 1);
    let end = text[at..].find(['\n', '\r']).map_or(text.len(), |length| at + length);
    (start, &text[start..end])
}

fn character_at(text: &str, at: usize) -> Span {
    let width = text[at..]
        .chars()
        .next()
        .filter(|character| !matches!(character, '\n' | '\r'))
        .map_or(0, char::len_utf8);
    Span::new(at, at + width)
}
