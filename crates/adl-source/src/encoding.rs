//! Bytes to text.

use std::borrow::Cow;

use adl_diagnostics::{Diagnostic, Report, Span};

use crate::rules::{ENCODING, LIMIT_EXCEEDED};
use crate::{MAX_BYTES, ReadError};

/// Decodes UTF-8, with or without a byte order mark, or UTF-16 with one. The mark is left out.
///
/// # Errors
/// For any other encoding, binary data, and more than [`MAX_BYTES`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    decode_within(bytes, MAX_BYTES)
}

/// As [`decode`], for a kind of file with a limit of its own, in whole MiB.
#[doc(hidden)]
pub fn decode_within(bytes: &[u8], limit: usize) -> Result<Cow<'_, str>, ReadError> {
    let (text, problem) = decode_lossy(bytes, limit);
    match ReadError::first_of(&Report::builder(&text).diagnostics(problem).build()) {
        Some(error) => Err(error),
        None => Ok(text),
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => Self::Utf8WithMark,
            [0xFF, 0xFE, ..] => Self::Utf16LittleEndian,
            [0xFE, 0xFF, ..] => Self::Utf16BigEndian,
            _ => Self::Utf8,
        }
    }

    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let units = || "\u{FEFF}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithMark => format!("\u{FEFF}{text}").into(),
            Self::Utf16LittleEndian => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16BigEndian => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// On a fault, the text is as much as helps to show where it is.
pub(crate) fn decode_lossy(bytes: &[u8], limit: usize) -> (Cow<'_, str>, Option<Diagnostic>) {
    let refused = |message: &str, help: &str| {
        (Cow::Borrowed(""), Some(Diagnostic::new(&ENCODING, message).with_help(help)))
    };
    if bytes.len() > limit {
        let message = format!("the file is larger than the limit of {} MiB", limit >> 20);
        let problem = Diagnostic::new(&LIMIT_EXCEEDED, message)
            .with_help("check that it is the right file, or make it smaller");
        return (Cow::Borrowed(""), Some(problem));
    }
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => refused("the file is UTF-32", "save it as UTF-8"),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
            refused("the file looks like UTF-16 without a byte order mark", "save it as UTF-8")
        }
        _ => match binary_format(bytes) {
            Some(format) => refused(&format!("this is {format}, not text"), "give a YAML or JSON file"),
            None => utf8(bytes),
        },
    }
}

fn binary_format(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: &[(&[u8], &str)] = &[
        (b"PK\x03\x04", "a ZIP archive or an Office document"),
        (b"\x1f\x8b", "a gzip archive"),
        (b"%PDF-", "a PDF document"),
        (b"\x89PNG", "a PNG image"),
        (b"{\\rtf", "a rich text (RTF) document"),
    ];
    let by_signature =
        SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|&(_, format)| format);
    by_signature.or_else(|| bytes.iter().take(64).any(|&byte| byte == 0).then_some("binary data"))
}

fn utf8(mut bytes: &[u8]) -> (Cow<'_, str>, Option<Diagnostic>) {
    while let Some(rest) = bytes.strip_prefix(b"\xEF\xBB\xBF") {
        bytes = rest;
    }
    match std::str::from_utf8(bytes) {
        Ok(text) => (Cow::Borrowed(text), None),
        Err(error) => {
            let at = error.valid_up_to();
            let problem = Diagnostic::new(&ENCODING, format!("byte 0x{:02X} is not UTF-8", bytes[at]))
                .at(Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8()))
                .with_help(
                    "the file seems to be in a legacy encoding such as Windows-1252; save it as UTF-8",
                );
            (String::from_utf8_lossy(bytes), Some(problem))
        }
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'_, str>, Option<Diagnostic>) {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    let mut whole = odd_byte.is_empty();
    for character in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        let Ok(character) = character else {
            whole = false;
            break;
        };
        text.push(character);
    }
    let problem = (!whole).then(|| {
        Diagnostic::new(&ENCODING, "the file starts as UTF-16, but is cut off or damaged here")
            .at(Span::new(text.len(), text.len()))
            .with_help("save it again as UTF-8")
    });
    (Cow::Owned(text), problem)
}
