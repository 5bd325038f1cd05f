//! Keeping the request's credentials out of everything that is reported.

use adl_diagnostics::{Diagnostic, Pointer, Span, secrets};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;
use ureq::http::HeaderMap;
use url::{Position, Url};

use super::exchange::DEFAULT_HEADERS;

/// A shorter value would match all over an honest card.
const SHORTEST_SECRET: usize = 4;
const HIDDEN: &str = "********";

/// The credentials of one check.
pub(super) struct Mask(Vec<Vec<u8>>);

impl Mask {
    pub(super) fn new(headers: &HeaderMap, url: &Url) -> Self {
        let mut values = Vec::new();
        for (name, value) in
            headers.iter().filter(|(name, _)| DEFAULT_HEADERS.iter().all(|(own, _)| name != own))
        {
            let value = String::from_utf8_lossy(value.as_bytes());
            // A server may repeat the token without its scheme, or one cookie's value.
            let separator = if name == "cookie" { '=' } else { ' ' };
            let parts = value.split(';').filter_map(|part| part.trim().split_once(separator));
            values.extend(parts.map(|(_, part)| part.trim().to_owned()));
            values.push(value.into_owned());
        }
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        if !url.username().is_empty() || url.password().is_some() {
            let pair = format!("{}:{}", url.username(), url.password().unwrap_or_default());
            values.extend([STANDARD.encode(decoded(&pair)), STANDARD.encode(pair)]);
            values.push(decoded(url.password().unwrap_or(url.username())));
        }
        let query = url.query().unwrap_or_default().split('&').filter_map(|pair| pair.split_once('='));
        values.extend(query.filter(|(name, _)| is_credential(name)).map(|(_, value)| decoded(value)));
        Self(
            values
                .into_iter()
                .filter(|value| value.len() >= SHORTEST_SECRET)
                .map(String::into_bytes)
                .collect(),
        )
    }

    /// Where `text` repeats a credential, as it is or escaped for a URL or for JSON.
    pub(super) fn spans(&self, text: &str) -> Vec<Span> {
        let mut spans = Vec::new();
        for secret in &self.0 {
            let mut start = 0;
            while start < text.len() {
                let length = repeat_length(&text.as_bytes()[start..], secret);
                spans.extend(length.map(|length| Span::new(start, start + length)));
                start += length.unwrap_or(1);
            }
        }
        spans
    }

    /// Overwrites the credentials byte for byte, so that spans stay true.
    pub(super) fn text(&self, text: &str) -> String {
        let mut bytes = text.as_bytes().to_vec();
        for span in self.spans(text) {
            bytes[span.range()].fill(b'*');
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Also hides anything else that looks like a secret.
    pub(super) fn words(&self, text: &str) -> String {
        secrets::mask(&self.text(text)).into_owned()
    }

    pub(super) fn url(&self, url: &Url) -> String {
        let user = match (url.username(), url.password()) {
            ("", None) => String::new(),
            (_, None) => format!("{HIDDEN}@"),
            (name, Some(_)) => format!("{name}:{HIDDEN}@"),
        };
        let mut shown =
            format!("{}://{user}{}", url.scheme(), &url[Position::BeforeHost..Position::AfterPath]);
        for (index, pair) in url.query().iter().flat_map(|query| query.split('&')).enumerate() {
            shown.push(if index == 0 { '?' } else { '&' });
            match pair.split_once('=') {
                Some((name, _)) if is_credential(name) => shown.extend([name, "=", HIDDEN]),
                _ => shown.push_str(pair),
            }
        }
        self.words(&shown)
    }

    pub(super) fn finding(&self, mut found: Diagnostic) -> Diagnostic {
        let related = found.related.iter_mut().map(|related| &mut related.message);
        for words in [&mut found.message].into_iter().chain(&mut found.help).chain(related) {
            *words = self.text(words);
        }
        found.pointer =
            found.pointer.segments().fold(Pointer::root(), |pointer, key| pointer.key(&self.text(&key)));
        found
    }
}

fn is_credential(parameter: &str) -> bool {
    let name = parameter.to_ascii_lowercase();
    secrets::is_secret_name(parameter)
        || matches!(name.as_str(), "auth" | "code" | "jwt" | "pass" | "pwd" | "session" | "sig")
        || ["key", "token", "signature", "credential"].iter().any(|end| name.ends_with(end))
}

/// How many bytes at the start of `text` spell `secret`. Case is ignored, since host names lose it.
fn repeat_length(text: &[u8], secret: &[u8]) -> Option<usize> {
    if text.get(..secret.len())?.eq_ignore_ascii_case(secret) {
        return Some(secret.len());
    }
    let hex = |high: u8, low: u8| Some(char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?);
    secret.iter().try_fold(0, |at, &wanted| {
        let length = match text[at..] {
            [b'%', high, low, ..] if hex(high, low) == Some(wanted.into()) => 3,
            [b'\\', b'u', b'0', b'0', high, low, ..] if hex(high, low) == Some(wanted.into()) => 6,
            [b'\\', escaped @ (b'/' | b'"' | b'\\'), ..] if escaped == wanted => 2,
            [b'+', ..] if wanted == b' ' => 1,
            [byte, ..] if byte.eq_ignore_ascii_case(&wanted) => 1,
            _ => return None,
        };
        Some(at + length)
    })
}
