//! Telling a manifest from the other files in a folder.

use adl_source::{MAX_BYTES, Node, Source};

/// Whether a file is meant as an ADL manifest, of any age and however broken.
///
/// It is, if a document's `apiVersion` is or resembles one of ADL's, or if it has `kind: Agent`
/// and a `spec` with ADL's keys. Kubernetes resources of that kind are not.
pub fn looks_like_manifest(bytes: impl AsRef<[u8]>) -> bool {
    let bytes = bytes.as_ref();
    let text = readable_start(bytes);
    // The usual case needs no parsing.
    if text.lines().take(50).filter_map(|line| line.strip_prefix("apiVersion:")).any(is_adl_version) {
        return true;
    }
    if !text.contains("apiVersion") && !text.contains("Agent") {
        return false;
    }
    let source = Source::parse(bytes);
    let is_malformed =
        source.problems().iter().any(|problem| problem.rule != adl_source::rules::DUPLICATE_KEY.id());
    source.documents().any(is_manifest) || is_malformed && declares_adl_version(&text)
}

/// The text, good enough to search for ASCII whatever the encoding.
fn readable_start(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let bytes = &bytes[..bytes.len().min(MAX_BYTES)];
    match std::str::from_utf8(bytes) {
        Ok(text) if !bytes.iter().take(4).any(|&byte| byte == 0) => {
            text.trim_start_matches('\u{FEFF}').into()
        }
        _ => {
            bytes.iter().filter(|&&byte| byte != 0 && byte.is_ascii()).map(|&byte| char::from(byte)).collect()
        }
    }
}

pub(crate) fn declares_adl_version(text: &str) -> bool {
    text.match_indices("apiVersion").any(|(at, key)| {
        let rest = text[at + key.len()..].trim_start_matches(['"', '\'', '”', ' ', '\t']);
        rest.strip_prefix([':', '=']).is_some_and(is_adl_version)
    })
}

fn is_adl_version(value: &str) -> bool {
    let value = value.trim_start_matches([' ', '\t', '"', '\'', '“']);
    ["adl.", "adl/", "a2a.dev/"]
        .iter()
        .any(|start| value.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start)))
}

pub(crate) fn is_manifest(root: Node<'_>) -> bool {
    let is_agent = root.get("kind").is_some_and(|kind| kind.text().eq_ignore_ascii_case("Agent"));
    let adl_keys =
        ["/spec/capabilities", "/spec/server", "/spec/language"].iter().filter(|key| root.at(key).is_some());
    root.get("apiVersion").is_some_and(|version| is_adl_version(version.text()))
        || is_agent && adl_keys.count() >= 2
}
