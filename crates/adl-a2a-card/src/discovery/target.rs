//! From what the user typed to the URLs to fetch.

use std::net::IpAddr;

use url::Url;

use super::address::is_loopback;

const CURRENT: &str = "/.well-known/agent-card.json";
const LEGACY: &str = "/.well-known/agent.json";

/// Why a check could not start. It never repeats the target, which may hold a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TargetError(pub(super) String);

/// The URLs for one target.
#[derive(Debug)]
pub(super) struct Target {
    pub(super) first: Url,
    pub(super) legacy: Option<Url>,
}

impl Target {
    pub(super) fn parse(text: &str) -> Result<Self, TargetError> {
        let url = to_url(text.trim())?;
        let path = url.path();
        let base = match path.strip_suffix(CURRENT).or_else(|| path.strip_suffix(LEGACY)) {
            Some(base) => base,
            None if has_card_extension(path) => return Ok(Self { first: url, legacy: None }),
            None => path.trim_end_matches('/').trim_end_matches("/.well-known"),
        };
        let below = |name| {
            let mut url = url.clone();
            url.set_path(&format!("{base}{name}"));
            url
        };
        Ok(Self { first: below(CURRENT), legacy: Some(below(LEGACY)) })
    }
}

fn to_url(text: &str) -> Result<Url, TargetError> {
    let parse =
        |text: &str| Url::parse(text).map_err(|error| TargetError(format!("not a domain or URL: {error}")));
    let mut url = if has_scheme(text) {
        parse(text)?
    } else if text.starts_with(['/', '\\', '.']) {
        return Err(TargetError("not a domain or URL: it has no host".to_owned()));
    } else {
        let plain = parse(&format!("http://{text}"))?;
        if is_loopback(&plain) { plain } else { parse(&format!("https://{text}"))? }
    };
    if !matches!(url.scheme(), "http" | "https") {
        return Err(TargetError(format!("only http and https URLs can be fetched, not {}", url.scheme())));
    }
    url.set_fragment(None);
    Ok(url)
}

fn has_scheme(text: &str) -> bool {
    text.split_once("://")
        .is_some_and(|(scheme, _)| scheme.chars().all(|c| c.is_ascii_alphanumeric() || c == '+'))
}

fn has_card_extension(path: &str) -> bool {
    [".json", ".yaml", ".yml"].iter().any(|end| path.to_ascii_lowercase().ends_with(end))
}

/// Whether `text` reads as a URL or a domain, and not as the name of a file.
///
/// In doubt it is a file, so that a mistyped `card.json` never causes a DNS query.
pub fn looks_like_target(text: &str) -> bool {
    if has_scheme(text) {
        return true;
    }
    let Ok(url) = to_url(text) else { return false };
    let (typed, path) = text.split_at(text.find(['/', '?']).unwrap_or(text.len()));
    let host = url.host_str().unwrap_or_default();
    let is_address = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    if typed.contains('\\') || is_address && !host.starts_with('[') && !typed.contains(host) {
        // The URL parser reads a name such as `2024` as an address.
        return false;
    }
    let has_port = typed.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    if is_address || is_loopback(&url) {
        return true;
    }
    let labels: Vec<&str> = host.trim_end_matches('.').split('.').collect();
    let [_, .., last] = labels[..] else { return has_port };
    let is_top_level =
        last.starts_with("xn--") || last.len() > 1 && last.bytes().all(|b| b.is_ascii_alphabetic());
    let names_a_file = is_file_extension(last)
        || labels.len() > 2
            && matches!(labels[labels.len() - 2], "json" | "yaml" | "yml")
            && !matches!(last, "com" | "org")
        || has_card_extension(path) && !path.contains("/.well-known/") && !has_port;
    is_top_level && !names_a_file
}

/// An extension, or a slip of the fingers for `json` or `yaml`.
fn is_file_extension(label: &str) -> bool {
    const OTHERS: &[&str] = &[
        "a2a", "bak", "card", "cfg", "conf", "csv", "gz", "htm", "html", "jason", "jws", "key", "log", "md",
        "old", "orig", "out", "pem", "tmp", "toml", "txt", "xml", "yam", "yml", "zip",
    ];
    let resembles = |extension: &str| {
        label.len() <= 5
            && extension.chars().filter(|&letter| label.contains(letter)).count() >= 3 + label.len() / 5
    };
    OTHERS.contains(&label)
        || label.starts_with("js")
        || resembles("json")
        || label.starts_with('y') && resembles("yaml")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_become_urls() {
        for (text, base) in [
            ("example.com", "https://example.com"),
            ("example.com:80/a/", "https://example.com:80/a"),
            ("localhost:8080", "http://localhost:8080"),
            ("[::1]:81", "http://[::1]:81"),
            ("https://127.0.0.1/.well-known/#top", "https://127.0.0.1"),
            ("http://example.com/a/.well-known/agent.json", "http://example.com/a"),
        ] {
            let Target { first, legacy } = Target::parse(text).unwrap();
            assert_eq!(first.as_str(), format!("{base}{CURRENT}"));
            assert_eq!(legacy.unwrap().as_str(), format!("{base}{LEGACY}"));
        }
        let file = Target::parse("https://example.com/tides.json?v=2").unwrap();
        assert_eq!((file.first.as_str(), file.legacy), ("https://example.com/tides.json?v=2", None));
        for text in ["", "ftp://example.com", "file:///card.json", "/card.json", "two words", "https://"] {
            assert!(Target::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn file_names_are_not_domains() {
        let files = "card.json CARD.JSON card.jsn card.josn card.yaml card.ymal card.json.new card cards/a.json \
                     ./example.com v1.2 2024 notes.txt my.cards/a.json .well-known/agent.json C:\\a.b -";
        for text in files.split(' ') {
            assert!(!looks_like_target(text), "{text}");
        }
        let targets = "example.com a.example.ai/x localhost:80 127.0.0.1:9/a.json [::1]:9 agent:8080 \
                       https://card.json example.com/.well-known/agent.json example.email";
        for text in targets.split(' ') {
            assert!(looks_like_target(text), "{text}");
        }
    }
}
