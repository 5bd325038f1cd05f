//! Secrets told by their own form, wherever they stand.

use super::names::{is_literal_credential, is_stand_in};
use crate::Span;

/// A secret inside a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Secret {
    /// Its bytes in that text.
    pub span: Span,
    /// What it is, with its article: `a GitHub token`.
    pub kind: &'static str,
}

/// A vendor's prefix, the least number of characters after it, and what it marks.
const PREFIXES: &[(&str, usize, &str)] = &[
    ("sk-ant-", 16, "an Anthropic API key"),
    ("sk-", 16, "an API key"),
    ("sk_live_", 16, "a Stripe key"),
    ("sk_test_", 16, "a Stripe key"),
    ("rk_live_", 16, "a Stripe key"),
    ("ghp_", 20, "a GitHub token"),
    ("gho_", 20, "a GitHub token"),
    ("ghu_", 20, "a GitHub token"),
    ("ghs_", 20, "a GitHub token"),
    ("ghr_", 20, "a GitHub token"),
    ("github_pat_", 20, "a GitHub token"),
    ("glpat-", 20, "a GitLab token"),
    ("gsk_", 20, "a Groq API key"),
    ("xoxb-", 16, "a Slack token"),
    ("xoxp-", 16, "a Slack token"),
    ("xoxa-", 16, "a Slack token"),
    ("xapp-", 16, "a Slack token"),
    ("xai-", 32, "an xAI API key"),
    ("AKIA", 16, "an AWS access key"),
    ("ASIA", 16, "an AWS access key"),
    ("AIza", 30, "a Google API key"),
    ("hf_", 30, "a Hugging Face token"),
    ("npm_", 30, "an npm token"),
    ("nvapi-", 30, "an NVIDIA API key"),
];

/// The tokens, private keys and URL credentials in `text`, in order.
pub fn find(text: &str) -> Vec<Secret> {
    if may_hold_one(text.as_bytes()) { search(text) } else { Vec::new() }
}

/// Rules out most prose: each form has a sign, a flag's dash, or a long word that could be random.
fn may_hold_one(bytes: &[u8]) -> bool {
    let has_sign = memchr::memchr3_iter(b'@', b'=', b'-', bytes)
        .any(|at| bytes[at] != b'-' || matches!(bytes.get(at + 1), Some(b'-' | b'u')));
    has_sign || has_random_word(bytes)
}

#[inline]
pub(super) fn has_random_word(bytes: &[u8]) -> bool {
    // What `looks_random` passes has a piece of 8 bytes with a digit or a capital, or else one of 24.
    // A JWT is told by its start alone.
    let could_be_random = |piece: &[u8]| {
        piece.len() >= 24
            || piece.len() >= 8 && piece.iter().any(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'Z'))
            || piece.windows(3).any(|start| start == b"eyJ")
    };
    let is_separator = |byte: &u8| matches!(byte, b'-' | b'_' | b'.' | b'/');
    bytes.len() >= 16 && long_words(bytes).any(|word| word.split(is_separator).any(could_be_random))
}

/// The runs of 16 bytes or more without white space.
fn long_words(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_space = |byte: &u8| *byte <= b' ';
    std::iter::from_fn(move || {
        // A space near the end of the next 16 bytes lets the search skip all that lies before it.
        while let Some(space) = rest.first_chunk::<16>()?.iter().rposition(is_space) {
            rest = &rest[space + 1..];
        }
        let word;
        (word, rest) = rest.split_at(rest.iter().position(is_space).unwrap_or(rest.len()));
        Some(word)
    })
}

fn search(text: &str) -> Vec<Secret> {
    let bytes = text.as_bytes();
    let mut found = Vec::new();
    let mut at = 0;
    while at < bytes.len() {
        let word_end = run_end(text, at, is_token_byte);
        let secret = match bytes[at] {
            _ if word_end > at => starting_with_word(text, at, word_end),
            b':' => url_password(text, at).or_else(|| bare_password(text, at)),
            b'?' | b'&' => query_credential(text, at + 1),
            _ => None,
        };
        at = secret.map_or(word_end, |secret| secret.span.end).max(at + 1);
        found.extend(secret);
    }
    found
}

fn starting_with_word(text: &str, start: usize, end: usize) -> Option<Secret> {
    match &text[start..end] {
        "Bearer" | "bearer" => authorization(text, end, "a bearer token"),
        "Basic" => authorization(text, end, "HTTP Basic credentials"),
        "-----BEGIN" => private_key(text, end),
        "-u" | "--user" => user_flag(text, end),
        "hooks" => webhook(text, end),
        word if word.len() < 16 => None,
        _ => by_form(text, start, end),
    }
}

fn by_form(text: &str, start: usize, end: usize) -> Option<Secret> {
    let word = &text[start..end];
    if word.starts_with("eyJ") {
        let end = run_end(text, start, |byte| is_token_byte(byte) || byte == b'.');
        let token = text[start..end].trim_end_matches('.');
        return (token.split('.').count() >= 3)
            .then(|| secret(start, start + token.len(), "a JSON Web Token"));
    }
    // In `${NAME:-token}` the dash belongs to the default's syntax.
    let token = word.trim_start_matches('-');
    let first = token.as_bytes().first();
    PREFIXES.iter().filter(|(prefix, ..)| prefix.as_bytes().first() == first).find_map(
        |&(prefix, least, kind)| {
            let body = token.strip_prefix(prefix)?;
            (body.len() >= least && looks_random(body)).then(|| secret(end - token.len(), end, kind))
        },
    )
}

fn authorization(text: &str, scheme_end: usize, kind: &'static str) -> Option<Secret> {
    let start = scheme_end + 1;
    text[scheme_end..].starts_with(' ').then_some(())?;
    let end = run_end(text, start, |byte| is_token_byte(byte) || b".~+/=".contains(&byte));
    let token = text[start..end].trim_end_matches('.');
    if token.len() < 16 {
        return None;
    }
    by_form(text, start, run_end(text, start, is_token_byte))
        .or_else(|| looks_random(token).then(|| secret(start, start + token.len(), kind)))
}

fn private_key(text: &str, begin_end: usize) -> Option<Secret> {
    let label_end = run_end(text, begin_end, |byte| byte.is_ascii_uppercase() || byte == b' ');
    if !text[begin_end..label_end].contains("PRIVATE KEY") || !text[label_end..].starts_with("-----") {
        return None;
    }
    let start = label_end + "-----".len();
    let end = run_end(text, start, |byte| byte.is_ascii_alphanumeric() || b"+/=\\ \t\r\n".contains(&byte));
    (text[start..end].trim().len() >= 16).then(|| secret(start, end, "a private key"))
}

fn url_password(text: &str, colon: usize) -> Option<Secret> {
    text[colon..].starts_with("://").then_some(())?;
    let start = colon + "://".len();
    let rest = word_at(text, start);
    let authority = &rest[..rest.find(['/', '?', '#']).unwrap_or(rest.len())];
    let user_info = match authority.rsplit_once('@') {
        Some((user_info, _)) => user_info,
        // What follows the colon is no port, so the password holds an unescaped `/`.
        None if authority.rsplit_once(':')?.1.contains(|c: char| c.is_ascii_alphabetic())
            && !authority.contains('[') =>
        {
            rest.split_once('@')?.0
        }
        None => return None,
    };
    let (user, password) = user_info.split_once(':')?;
    let start = start + user.len() + 1;
    let colon_is_in_a_placeholder = user.contains("${") && !user.ends_with('}');
    (!password.is_empty() && !is_stand_in(password) && !colon_is_in_a_placeholder)
        .then(|| secret(start, start + password.len(), "a password in a URL"))
}

/// `user:password@host`, without a scheme.
fn bare_password(text: &str, colon: usize) -> Option<Secret> {
    let (password, host) = word_at(text, colon + 1).split_once('@')?;
    let is_host = host.starts_with(|first: char| first.is_ascii_alphabetic()) && !host.starts_with("sha256:");
    let is_password = !password.contains([':', '/']) && looks_random(password);
    (is_host && is_password && !text[..colon].ends_with("mailto"))
        .then(|| secret(colon + 1, colon + 1 + password.len(), "a password in an address"))
}

/// curl's `-u user:password`.
fn user_flag(text: &str, flag_end: usize) -> Option<Secret> {
    let start = run_end(text, flag_end, |byte| b" =\"'".contains(&byte));
    let (user, password) = word_at(text, start).split_once(':')?;
    let start = start + user.len() + 1;
    looks_random(password).then(|| secret(start, start + password.len(), "a password"))
}

fn webhook(text: &str, hooks_end: usize) -> Option<Secret> {
    let path = word_at(text, hooks_end).strip_prefix(".slack.com/services/")?;
    let start = hooks_end + ".slack.com/services/".len();
    (looks_random(path.rsplit('/').next()?) && !is_stand_in(path))
        .then(|| secret(start, start + path.len(), "a Slack webhook"))
}

/// The text from `start` up to a space or a quote. It is cut at a length, so that a search stays linear.
fn word_at(text: &str, start: usize) -> &str {
    const LONGEST: usize = 512;
    let length = text[start..]
        .bytes()
        .take(LONGEST)
        .take_while(|byte| *byte > b' ' && !b"\"'`".contains(byte))
        .count();
    &text[start..crate::position::floor_boundary(text, start + length)]
}

fn query_credential(text: &str, start: usize) -> Option<Secret> {
    let name_end = run_end(text, start, is_token_byte);
    text[name_end..].starts_with('=').then_some(())?;
    let end = run_end(text, name_end + 1, |byte| byte > b' ' && !b"?&#\"'`".contains(&byte));
    let (name, value) = (&text[start..name_end], &text[name_end + 1..end]);
    let is_credential = match name {
        "key" | "sig" | "auth" => value.len() >= 16 && looks_random(value),
        _ => is_literal_credential(name, value),
    };
    is_credential.then(|| secret(name_end + 1, end, "a credential in a URL"))
}

/// Tells a generated token from words joined by dashes.
pub(super) fn looks_random(body: &str) -> bool {
    let is_random_piece = |piece: &str| {
        let has = |class: fn(&u8) -> bool| piece.as_bytes().iter().any(class);
        let capitals = piece.bytes().filter(u8::is_ascii_uppercase).count();
        let mixes_cases = has(u8::is_ascii_lowercase) && capitals * 4 >= piece.len();
        piece.len() >= 8 && (has(u8::is_ascii_digit) || mixes_cases) || piece.len() >= 24 || capitals >= 16
    };
    body.split(['-', '_', '.', '/']).any(is_random_piece) && !is_stand_in(body)
}

fn secret(start: usize, end: usize, kind: &'static str) -> Secret {
    Secret { span: Span::new(start, end), kind }
}

pub(super) fn is_token_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// Where the run of bytes that `accepts` takes, starting at `start`, ends.
pub(super) fn run_end(text: &str, start: usize, accepts: impl Fn(u8) -> bool) -> usize {
    start + text.as_bytes()[start..].iter().take_while(|&&byte| accepts(byte)).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::secrets::assignments;

    const PIECES: &[&str] = &[
        " ",
        " ",
        ":",
        "://",
        "@",
        "?",
        "&",
        "=",
        "-",
        ".",
        "\n",
        "-u ",
        "--user ",
        "a",
        "h",
        "token",
        "Bearer ",
        "eyJ",
        "sk-",
        "Zq8vKp3m",
        "x9Y8",
        "abcdefghijklm",
        "/",
        "-----BEGIN ",
        "PRIVATE KEY-----",
        "hooks.slack.com/services/",
        "é",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_quick_tests_rule_out_no_secret(pieces in prop::collection::vec(prop::sample::select(PIECES), 1..8)) {
            let text = pieces.concat();
            prop_assert_eq!(super::find(&text), super::search(&text));
            let is_empty = super::search(&text).is_empty() && assignments::find(&text).is_empty();
            prop_assert!(is_empty || !crate::secrets::is_plain_text(&text));
            prop_assert!(assignments::may_have_one(&text) || assignments::find(&text).is_empty());
        }
    }
}
