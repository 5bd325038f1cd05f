//! Finding the secret parts of a string.
//!
//! A secret that is missed ends up in a committed file, while a harmless value that is replaced costs
//! one variable. So this takes more for a secret than `adl validate` does.

use std::ops::Range;

use adl_diagnostics::secrets::{self as strict, is_literal_credential};

use super::placeholders::{self, Marks, Placeholder};
use super::variables::shout;

/// A secret's place in a string, and the name that it is assigned to there, if any.
pub(super) struct Found {
    pub(super) range: Range<usize>,
    pub(super) label: Option<String>,
}

pub(super) fn is_secret_name(name: &str) -> bool {
    const ANYWHERE: &[&str] = &["APIKEY", "AUTHORIZATION", "CREDENTIALS", "PASSWORD", "SECRET", "TOKEN"];
    const LAST: &[&str] = &[
        "AUTH",
        "BEARER",
        "CREDS",
        "JWT",
        "KEY",
        "KEYS",
        "PASS",
        "PAT",
        "PW",
        "PWD",
        "SALT",
        "SESSION",
        "SIG",
        "SIGNATURE",
    ];
    const SWITCHES: &[&str] = &["ALLOW", "DISABLE", "ENABLE", "MAX", "NO", "REQUIRE", "SKIP", "USE"];
    const KINDS_OF_KEY: &[&str] = &["CACHE", "PARTITION", "PROJECT", "PUBLIC", "ROUTING", "SORT", "SPACE"];
    const ABOUT_ONE: &[&str] = &[
        "ARN", "BUDGET", "COMMAND", "COUNT", "DIR", "ENDPOINT", "ENV", "EXPIRY", "FILE", "HEADER", "ID",
        "LIMIT", "METHOD", "MODE", "NAME", "PATH", "SCOPE", "STDIN", "STORAGE", "STORE", "TTL", "TYPE",
        "URI", "URL", "VAR",
    ];
    let shouted = shout(name);
    let words: Vec<&str> = shouted.split('_').filter(|word| word.parse::<u32>().is_err()).collect();
    match words[..] {
        _ if name == "PWD" => false,
        [first, _, ..] if SWITCHES.contains(&first) => false,
        [.., kind, "KEY"] if KINDS_OF_KEY.contains(&kind) => false,
        [.., "AUTHORIZATION" | "AUTH", "HEADER"] => true,
        [.., last] if ABOUT_ONE.contains(&last) => false,
        [.., last] if LAST.contains(&last) => true,
        _ => {
            strict::is_secret_name(name)
                || words.iter().any(|word| ANYWHERE.contains(word))
                || words.windows(2).any(|pair| pair == ["API", "KEY"])
        }
    }
}

/// The secrets in `text`, which stands under `name` or after that flag, in order and apart.
/// `known` are secrets from elsewhere in the file.
pub(super) fn find(name: &str, text: &str, is_marked: bool, known: &[String]) -> Vec<Found> {
    let mut found = candidates(name, text, is_marked);
    for secret in known {
        found.extend(
            text.match_indices(secret).map(|(at, _)| Found { range: at..at + secret.len(), label: None }),
        );
    }
    found.sort_by_key(|found| (found.range.start, std::cmp::Reverse(found.range.end)));
    let mut merged: Vec<Found> = Vec::new();
    for next in found.into_iter().filter(|found| !found.range.is_empty()) {
        match merged.last_mut() {
            Some(last) if next.range.start < last.range.end => {
                last.range.end = last.range.end.max(next.range.end)
            }
            _ => merged.push(next),
        }
    }
    let mut references = placeholders::scan(text);
    references.retain(|placeholder| is_reference(text, placeholder));
    merged.into_iter().flat_map(|found| outside(text, found, &references)).collect()
}

/// Everything that may be a secret, placeholders included.
pub(super) fn candidates(name: &str, text: &str, is_marked: bool) -> Vec<Found> {
    let mut found = Vec::new();
    let is_next_flag =
        name.starts_with('-') && text.starts_with('-') && (text.len() <= 2 || text.starts_with("--"));
    let whole = credential(text, 0..text.len());
    let is_webhook = shout(name).contains("WEBHOOK") && text.starts_with("https://");
    if is_marked || is_webhook || is_literal_credential(name, text) && !is_next_flag {
        found.push(Found { range: whole.unwrap_or(0..text.len()), label: None });
    } else if is_secret_name(name) && !is_next_flag {
        found.extend(whole.map(|range| Found { range, label: None }));
    }
    assignments(text, matches!(name, "-H" | "--header" | "--headers"), &mut found);
    if matches!(name, "-u" | "--user") && !text.bytes().all(|byte| byte.is_ascii_digit() || byte == b':') {
        let password = text.find(':').filter(|_| !text.contains("://"));
        found.extend(
            password.map(|colon| Found { range: colon + 1..text.len(), label: Some("password".into()) }),
        );
    }
    in_urls(text, &mut found);
    let told = strict::find(text).into_iter().chain(strict::find_assigned(text));
    found.extend(told.map(|secret| Found { range: secret.span.range(), label: None }));
    found
}

/// In a password, `$` and `%` are only characters.
fn is_reference(text: &str, placeholder: &Placeholder<'_>) -> bool {
    let name = placeholder.body;
    match placeholder.marks {
        Marks::DollarBraces | Marks::Braces => true,
        Marks::Dollar | Marks::Percent => {
            !text[..placeholder.range.start].ends_with(|before: char| before.is_alphanumeric())
                && name == name.to_ascii_uppercase()
                && (name.contains('_') || !name.contains(|c: char| c.is_ascii_digit()))
        }
    }
}

/// Around a reference, only text that looks generated is a secret.
fn outside(text: &str, found: Found, references: &[Placeholder<'_>]) -> Vec<Found> {
    let first = references.partition_point(|reference| reference.range.end <= found.range.start);
    let inside = references[first..].iter().take_while(|reference| reference.range.start < found.range.end);
    let mut gaps = Vec::new();
    let mut at = found.range.start;
    for reference in inside {
        gaps.push(at..reference.range.start.max(at));
        at = reference.range.end.min(found.range.end);
    }
    if gaps.is_empty() {
        return vec![found];
    }
    gaps.push(at..found.range.end);
    gaps.retain(|gap| is_telling(&text[gap.clone()]) && !text[gap.clone()].starts_with(['/', '\\']));
    gaps.into_iter().map(|range| Found { range, label: found.label.clone() }).collect()
}

/// Whether a text is too particular to turn up twice by chance.
pub(super) fn is_telling(text: &str) -> bool {
    let has = |class: fn(&u8) -> bool| text.as_bytes().iter().any(class);
    text.len() >= 8 && has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic) || text.len() >= 20
}

fn looks_generated(text: &str) -> bool {
    let has = |class: fn(&u8) -> bool| text.as_bytes().iter().any(class);
    let has_long_run = text.split(['-', '_', '/']).any(|run| run.len() >= 20);
    has_long_run
        && !text.contains('.')
        && has(u8::is_ascii_digit)
        && has(u8::is_ascii_uppercase)
        && has(u8::is_ascii_lowercase)
}

/// The part of a value after its scheme, unless it is a switch or says where a secret is kept.
fn credential(text: &str, range: Range<usize>) -> Option<Range<usize>> {
    const SCHEMES: &[&str] = &["bearer", "basic", "token", "apikey", "api-key", "bot", "key"];
    const SWITCHES: &[&str] =
        &["", "0", "1", "true", "false", "yes", "no", "on", "off", "none", "null", "oauth", "oauth2"];
    let whole = text[range.clone()].trim_start();
    let value = match whole.split_once(' ') {
        Some((scheme, rest)) if SCHEMES.contains(&scheme.to_lowercase().as_str()) => rest.trim_start(),
        _ => whole,
    };
    let lower = value.trim_end().to_lowercase();
    let is_path = ["/", "./", "../", "~/"].iter().any(|start| value.starts_with(start))
        || value.get(1..3) == Some(":\\")
        || [".json", ".pem"].iter().any(|end| value.ends_with(end));
    let is_location = is_path && !looks_generated(value) && !value.contains('+')
        || lower.starts_with("http") && lower.contains("://");
    let is_word = SWITCHES.contains(&lower.as_str()) || SCHEMES.contains(&lower.as_str());
    (!is_location && !is_word).then(|| range.end - value.len()..range.end)
}

/// `name=value`, `Name: value`, `"name": "value"` and `--name value`, wherever they stand.
fn assignments(text: &str, is_header: bool, found: &mut Vec<Found>) {
    let in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let mut at = 0;
    while let Some(offset) = text[at..].find(in_name) {
        let start = at + offset;
        at = text[start..].find(|c| !in_name(c)).map_or(text.len(), |length| start + length);
        let (before, name, after) = (&text[..start], &text[start..at], &text[at..]);
        let is_header =
            start == 0 && (is_header || strict::is_secret_name(name)) && !after.starts_with("://");
        let separator = ["=", "\":", ": "].into_iter().find(|separator| after.starts_with(separator));
        let separator = separator.or((is_header && after.starts_with(':')).then_some(":")).or((name
            .starts_with("--")
            && after.starts_with(' ')
            && !after.starts_with(" -"))
        .then_some(" "));
        let is_password = name == "PWD" && before.ends_with(';');
        let Some(separator) = separator.filter(|_| is_password || is_secret_name(name)) else { continue };
        let rest = &after[separator.len()..];
        let rest = if separator == "=" { rest } else { rest.trim_start() };
        let quote = rest.chars().next().filter(|first| matches!(first, '"' | '\''));
        let value = &rest[quote.map_or(0, char::len_utf8)..];
        let length = match quote.or(before.chars().next_back().filter(|_| separator == ": ")) {
            Some(quote @ ('"' | '\'')) => value.find(quote),
            _ if separator == "\":" => value.find([',', '}', '{', '[']),
            _ if before.ends_with(['?', '&']) => value.find(['&', '#', ' ', '"', '\'']),
            _ if before.trim_end().ends_with(';') => value.find(';'),
            // An argument that is one assignment, unless it goes on as a command line.
            _ if start == 0 && (separator != "=" || name.starts_with('-')) && separator != " " => None,
            _ if separator == ": " => None,
            _ => value.find(' '),
        };
        let value_start = text.len() - value.len();
        at = value_start + length.unwrap_or(value.len());
        found.extend(
            credential(text, value_start..at).map(|range| Found { range, label: Some(name.to_owned()) }),
        );
    }
}

/// A URL's password, a token in the place of its user, and a generated segment of its path.
fn in_urls(text: &str, found: &mut Vec<Found>) {
    let mut at = 0;
    while let Some(offset) = text[at..].find("://") {
        let is_web = ["http", "https"].iter().any(|scheme| text[..at + offset].ends_with(scheme));
        let start = at + offset + "://".len();
        at = text[start..].find([' ', '"', '\'', '?', '#', ',']).map_or(text.len(), |length| start + length);
        let mut segments = text[start..at].split('/');
        let authority = segments.next().unwrap_or_default();
        if let Some((user_info, _)) = authority.rsplit_once('@') {
            let end = start + user_info.len();
            let (range, label) = match user_info.split_once(':') {
                Some((user, password)) if !password.is_empty() => (start + user.len() + 1..end, "password"),
                _ if is_web && is_telling(user_info) => {
                    (start..start + user_info.trim_end_matches(':').len(), "token")
                }
                _ => (end..end, ""),
            };
            found.push(Found { range, label: Some(label.to_owned()) });
        }
        let mut from = start + authority.len() + 1;
        for segment in segments {
            if is_web && looks_generated(segment) {
                found.push(Found { range: from..from + segment.len(), label: Some("token".to_owned()) });
            }
            from += segment.len() + 1;
        }
    }
}
