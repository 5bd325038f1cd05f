//! Writing YAML through serde_yaml.
//!
//! serde_yaml leaves `yes`, `2024-01-01` and `<<` without quotes, and can't be asked for them. Such
//! strings go through it as numbered stand-ins, which are then replaced by the quoted text.

use std::fmt::Write;

use super::Value;
use crate::scalar::is_retyped_when_plain;

pub(super) fn write(value: &Value) -> String {
    let json = value.to_string();
    // Longer than any run of `q` in the data, so that nothing else looks like a stand-in.
    let longest_run = json.split(|character| character != 'q').map(str::len).max().unwrap_or(0);
    let mut guard = Guard { marker: format!("Z{}Z", "q".repeat(longest_run + 1)), quoted: Vec::new() };
    // Only I/O and nested enums make serde_yaml fail; JSON is YAML too.
    let Ok(yaml) = serde_yaml::to_string(&guard.protect(value)) else { return json };
    let mut written = String::with_capacity(yaml.len());
    let mut quoted = guard.quoted.iter();
    for (index, piece) in yaml.split(&guard.marker).enumerate() {
        written.push_str(if index % 2 == 0 { piece } else { quoted.next().map_or("", String::as_str) });
    }
    written
}

struct Guard {
    marker: String,
    /// In the order in which they are written.
    quoted: Vec<String>,
}

impl Guard {
    fn protect(&mut self, value: &Value) -> Value {
        match value {
            Value::String(text) => Value::String(self.text(text, false)),
            Value::Number(number) if number.is_f64() => {
                Value::String(self.stand_in(float(&number.to_string()), 0))
            }
            Value::Array(items) => Value::Array(items.iter().map(|item| self.protect(item)).collect()),
            Value::Object(map) => Value::Object(
                map.iter().map(|(key, value)| (self.text(key, true), self.protect(value))).collect(),
            ),
            other => other.clone(),
        }
    }

    fn text(&mut self, text: &str, is_key: bool) -> String {
        if !is_retyped_when_plain(text)
            && !text.starts_with('\u{A0}')
            && !text.contains(is_line_break_to_old_readers)
        {
            return text.to_owned();
        }
        // A long key needs a long stand-in, for serde_yaml to write it after a `?`.
        let width = if is_key && text.len() > 128 { 128 } else { 0 };
        self.stand_in(double_quoted(text), width)
    }

    fn stand_in(&mut self, written: String, width: usize) -> String {
        self.quoted.push(written);
        format!("{0}{1:0width$}{0}", self.marker, self.quoted.len())
    }
}

/// YAML 1.1 takes a number with an exponent only with a point and a sign: `1.0e+30`.
pub(crate) fn float(number: &str) -> String {
    let Some((mantissa, exponent)) = number.split_once('e') else { return number.to_owned() };
    let point = if mantissa.contains('.') { "" } else { ".0" };
    let sign = if exponent.starts_with(['-', '+']) { "" } else { "+" };
    format!("{mantissa}{point}e{sign}{exponent}")
}

fn is_line_break_to_old_readers(character: char) -> bool {
    matches!(character, '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// `text` in double quotes, as both JSON and YAML read it.
pub(crate) fn double_quoted(text: &str) -> String {
    let mut quoted = String::new();
    for character in Value::from(text).to_string().chars() {
        if character.is_control()
            || is_line_break_to_old_readers(character)
            || matches!(character, '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
        {
            let _ = write!(quoted, "\\u{:04x}", u32::from(character));
        } else {
            quoted.push(character);
        }
    }
    quoted
}
