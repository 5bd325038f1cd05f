use adl_diagnostics::{Diagnostic, Report};
use adl_source::{Node, ReadError, Source, Syntax, Value};

use crate::rules::{self, Context, not_a_card, yaml_card};

/// Every finding about a card of any generation: JSON, or YAML that is to become JSON.
pub fn validate(bytes: impl AsRef<[u8]>) -> Report {
    let source = read(bytes.as_ref());
    if let Some(finding) = not_a_card::check_unparsed(&source) {
        return Report::builder(source.text()).diagnostics([finding]).build();
    }
    let findings = source.documents().flat_map(check).chain(yaml_card::check(&source));
    source.report(findings.collect()).build()
}

/// The findings about one card in a file that you have read yourself.
/// They are unsorted and unmasked until they pass through [`Source::report`].
pub fn check(root: Node<'_>) -> Vec<Diagnostic> {
    if let Some(finding) = not_a_card::check(root) {
        return vec![finding];
    }
    let mut cx = Context::new(root);
    rules::CHECKS.iter().for_each(|check| check(&mut cx));
    cx.findings
}

/// Reads a card of any generation as a value, for [`migrate`](crate::migrate).
///
/// # Errors
/// If the file doesn't parse, or is plainly no card.
pub fn read_value(bytes: impl AsRef<[u8]>) -> Result<Value, ReadError> {
    let source = read(bytes.as_ref());
    let root = source.document()?;
    not_a_card::check(root).map_or_else(|| Ok(root.to_value()), |finding| Err(source.error(finding)))
}

/// Whether a file is meant as an Agent Card, of any generation and however broken.
pub fn looks_like_card(bytes: impl AsRef<[u8]>) -> bool {
    let source = read(bytes.as_ref());
    let is_card = |has: &dyn Fn(&str) -> bool| {
        let has_modes = has("defaultInputModes") || has("default_input_modes");
        !has("apiVersion")
            && (has("supportedInterfaces")
                || has("skills") && (has_modes || has("url") && has("capabilities")))
    };
    source.documents().any(|root| is_card(&|key| root.get(key).is_some()))
        || source.documents().len() == 0 && is_card(&|key| source.text().contains(&format!("\"{key}\"")))
}

/// Text that starts as JSON is held to JSON, since no client forgives a trailing comma.
pub(crate) fn read(bytes: &[u8]) -> Source {
    let head = bytes.iter().find(|byte| byte.is_ascii_graphic());
    Source::parse_as(
        bytes,
        if matches!(head, Some(b'{' | b'[' | b'/')) { Syntax::Json } else { Syntax::Yaml },
    )
}
