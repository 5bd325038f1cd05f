//! Secrets that stand where no value of theirs is: moved by a slip of syntax, or repeated elsewhere.

use std::collections::HashSet;

use super::names::{is_literal_credential, is_secret_name};
use super::tokens::{is_token_byte, looks_random, run_end};
use crate::Span;

const BLANKS: [char; 2] = [' ', '\t'];
const QUOTES: [char; 2] = ['"', '\''];

/// The words between a secret's name and the next key that could be, or belong to, its value.
pub(super) fn after_names(text: &str) -> Vec<Span> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let end = run_end(text, at, is_token_byte);
        let name = text.get(at..end).filter(|name| name.len() >= 3 && is_secret_name(name));
        at = match name.and_then(|_| role(&text[..at], &text[end..])) {
            Some(role) => words_of_value(text, end, role, &mut found),
            None => end.max(at + 1),
        };
    }
    found
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Key,
    /// As in `name: API_KEY`, whose secret is under `value`.
    Named,
}

fn role(before: &str, after: &str) -> Option<Role> {
    let (lead, rest) = (before.trim_end_matches(QUOTES), after.trim_start_matches(QUOTES));
    let is_quoted = lead.len() < before.len() && rest.len() < after.len();
    let (lead, rest) = (lead.trim_end_matches(BLANKS), rest.trim_start_matches(BLANKS));
    let lacks_its_colon = is_quoted && lead.ends_with(['{', ',', '\n']) && !rest.starts_with([',', ']', '}']);
    if lead.strip_suffix(':').is_some_and(|key| key.trim_end_matches(QUOTES).ends_with("name")) {
        Some(Role::Named)
    } else {
        (rest.starts_with(':') && !before.ends_with("${") || lacks_its_colon).then_some(Role::Key)
    }
}

/// Gives the place of the next key.
fn words_of_value(text: &str, mut at: usize, mut role: Role, found: &mut Vec<Span>) -> usize {
    let is_in_word = |byte: u8| byte > b' ' && !b"\"'{}[],:".contains(&byte);
    let mut is_first = true;
    loop {
        let start = run_end(text, at, |byte| !is_in_word(byte));
        at = run_end(text, start, is_in_word);
        let (word, rest) = (&text[start..at], &text[at..]);
        let colon = rest.trim_start_matches(QUOTES).trim_start_matches(BLANKS).strip_prefix(':');
        let is_key = colon.is_some_and(|value| {
            rest.starts_with(QUOTES) || value.bytes().next().is_none_or(|byte| !is_in_word(byte))
        });
        match word {
            "" | "---" => return start,
            "value" if is_key && role == Role::Named => role = Role::Key,
            _ if is_key => return start,
            "#" => at = run_end(text, at, |byte| !matches!(byte, b'\n' | b'\r')),
            "$" if rest.starts_with('{') => {
                at = run_end(text, at, |byte| byte > b' ' && byte != b'}');
                is_first = false;
            }
            "-" | "|" | "|-" | ">" | ">-" | "Bearer" => {}
            _ if role == Role::Named => {}
            _ => {
                // Prose may follow a name, so a later word must look the part.
                if (is_first || is_no_plain_word(word)) && is_literal_credential("token", word) {
                    found.push(Span::new(start, at));
                }
                is_first = false;
            }
        }
    }
}

fn is_no_plain_word(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit()) || looks_random(word)
}

/// Every place of a word that is `hidden` somewhere, and too random to be there by chance.
pub(super) fn copies(text: &str, hidden: &[Span]) -> Vec<Span> {
    let hidden_words = hidden.iter().flat_map(|span| words(&text[span.clamp_to(text).range()]));
    let secrets: HashSet<&str> =
        hidden_words.map(|(_, word)| word).filter(|word| looks_random(word)).collect();
    if secrets.is_empty() {
        return Vec::new();
    }
    let copies = words(text).filter(|(_, word)| secrets.contains(word));
    copies.map(|(start, word)| Span::new(start, start + word.len())).collect()
}

fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = run_end(text, at, |byte| !byte.is_ascii_alphanumeric());
        at = run_end(text, start, |byte| byte.is_ascii_alphanumeric());
        (at > start).then(|| (start, &text[start..at]))
    })
}
