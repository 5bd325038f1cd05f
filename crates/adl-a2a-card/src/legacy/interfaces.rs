//! `url`, `preferredTransport`, `additionalInterfaces` and `protocolVersion`.

use adl_source::Value;

use super::{items, object, text};

pub(crate) const ROOT_KEYS: [&str; 5] =
    ["url", "preferredTransport", "additionalInterfaces", "protocolVersion", "protocolVersions"];

/// The interfaces that the old fields describe, each once, the main one first.
pub(crate) fn described_by(card: &Value) -> Vec<Value> {
    let version = stated_version(card).unwrap_or_else(|| version_by_shape(card).to_owned());
    let main = text(card, "url").map(|url| (url, text(card, "preferredTransport").or(Some("JSONRPC"))));
    let binding = |entry| text(entry, "transport").or_else(|| text(entry, "protocolBinding"));
    let others = items(card, "additionalInterfaces")
        .iter()
        .filter_map(|entry| Some((text(entry, "url")?, binding(entry))));
    let mut seen = std::collections::HashSet::new();
    let interface = |(url, binding): (&str, Option<&str>)| match binding {
        Some(binding) => object([
            ("url", url.into()),
            ("protocolBinding", binding.into()),
            ("protocolVersion", version.as_str().into()),
        ]),
        None => object([("url", url.into()), ("protocolVersion", version.as_str().into())]),
    };
    main.into_iter().chain(others).filter(|&pair| seen.insert(pair)).map(interface).collect()
}

/// The version that the card's root states, as `Major.Minor`.
pub(crate) fn stated_version(card: &Value) -> Option<String> {
    let stated = text(card, "protocolVersion").or_else(|| items(card, "protocolVersions").first()?.as_str());
    // Written without quotes, `0.3` still says which version is meant.
    stated.map(major_minor).or_else(|| Some(card.get("protocolVersion")?.as_number()?.to_string()))
}

/// A version has been required since 0.2.5, so a card without one is older, unless its fields say otherwise.
pub(crate) fn version_by_shape(card: &Value) -> &'static str {
    let has = |key: &str| card.get(key).is_some();
    if has("signatures") || has("supportedInterfaces") {
        "0.3"
    } else if has("securitySchemes")
        || has("preferredTransport")
        || !has("authentication") && has("defaultInputModes")
    {
        "0.2"
    } else {
        "0.1"
    }
}

/// `0.3.0` as `0.3`. What is no version stays as it is.
pub(crate) fn major_minor(version: &str) -> String {
    numbers(version).map_or_else(|| version.to_owned(), |(major, minor)| format!("{major}.{minor}"))
}

/// Whether it is a 0.x version, the only kind that the old fields can state.
pub(crate) fn is_early(version: &str) -> bool {
    numbers(version).is_some_and(|(major, _)| major == 0)
}

pub(crate) fn numbers(version: &str) -> Option<(u32, u32)> {
    let mut parts = version.trim_start_matches('v').split('.');
    Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
}

/// What tells one endpoint from another.
pub(crate) fn address(interface: &Value) -> (String, String) {
    let binding =
        text(interface, "protocolBinding").or_else(|| text(interface, "transport")).unwrap_or_default();
    let letters =
        binding.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase());
    (text(interface, "url").unwrap_or_default().to_owned(), letters.collect())
}
