//! `${NAME}` placeholders, which stand for environment variables.
//!
//! This is the only form that ADL has: there is no default value and no escape.

use indexmap::IndexSet;

use crate::{Manifest, Value};

/// A stretch of a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// Plain text.
    Text(&'a str),
    /// The name inside a `${NAME}`: letters, digits and `_`, not starting with a digit.
    Variable(&'a str),
    /// Anything else from `${` through the next `}`, or up to white space if no `}` follows.
    Malformed(&'a str),
}

/// Splits a string into text and placeholders, in linear time.
///
/// ```
/// use adl_model::placeholder::{Piece, parse};
///
/// assert_eq!(
///     parse("Bearer ${TOKEN}${PORT:-80}").collect::<Vec<_>>(),
///     [Piece::Text("Bearer "), Piece::Variable("TOKEN"), Piece::Malformed("${PORT:-80}")],
/// );
/// ```
pub fn parse(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = text;
    // Once a search for `}` has failed, repeating it for each later `${` would be quadratic.
    let mut may_close = true;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (piece, length) = if !rest.starts_with("${") {
            let end = rest.find("${").unwrap_or(rest.len());
            (Piece::Text(&rest[..end]), end)
        } else if let Some(close) = may_close.then(|| rest.find('}')).flatten() {
            match &rest[2..close] {
                name if is_name(name) => (Piece::Variable(name), close + 1),
                _ => (Piece::Malformed(&rest[..=close]), close + 1),
            }
        } else {
            may_close = false;
            let end = rest.find(char::is_whitespace).unwrap_or(rest.len());
            (Piece::Malformed(&rest[..end]), end)
        };
        rest = &rest[length..];
        Some(piece)
    })
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

impl Manifest {
    /// The name of every `${NAME}` in any string value, each once, in document order.
    pub fn variables(&self) -> Vec<String> {
        let value = self.to_value();
        let mut names = IndexSet::new();
        collect_names(&value, &mut names);
        names.into_iter().map(str::to_owned).collect()
    }
}

fn collect_names<'a>(value: &'a Value, names: &mut IndexSet<&'a str>) {
    match value {
        Value::String(text) => names.extend(parse(text).filter_map(|piece| match piece {
            Piece::Variable(name) => Some(name),
            Piece::Text(_) | Piece::Malformed(_) => None,
        })),
        Value::Array(items) => items.iter().for_each(|item| collect_names(item, names)),
        Value::Object(map) => map.values().for_each(|item| collect_names(item, names)),
        _ => {}
    }
}
