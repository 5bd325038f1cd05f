//! Making other people's text safe to write out.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::{MAIN_SEPARATOR, Path};

use serde::Serialize;

use crate::Diagnostic;
use crate::wording::is_invisible;

/// `text` on one line, with control and other invisible characters spelt out as `\u001B`, so that
/// it cannot steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    spell_out(text, is_invisible)
}

pub(super) fn spell_out(text: &str, is_unfit: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_unfit) {
        return Cow::Borrowed(text);
    }
    let mut spelt = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if is_unfit(character) {
            let _ = write!(spelt, "\\u{:04X}", u32::from(character));
        } else {
            spelt.push(character);
        }
    }
    Cow::Owned(spelt)
}

/// Compact JSON. Invisible characters can occur only inside its strings, where `\uXXXX` is an escape.
pub(super) fn to_json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("report types have string keys and cannot fail");
    printable(&json).into_owned()
}

/// The inside of a JSON array, with each item on a line of its own.
pub(super) fn json_items(items: impl IntoIterator<Item = impl Serialize>) -> String {
    let mut text = String::new();
    for item in items {
        text.push_str(if text.is_empty() { "\n" } else { ",\n" });
        text.push_str(&to_json(&item));
    }
    text
}

/// A path as CI systems match it against a repository: forward slashes, and no leading `./`.
pub(super) fn repository_path(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Message and help, for formats that have one field for both.
pub(super) fn message_with_help(found: &Diagnostic, separator: &str) -> String {
    match &found.help {
        Some(help) => format!("{}{separator}help: {}", printable(&found.message), printable(help)),
        None => printable(&found.message).into_owned(),
    }
}
