//! Numbers, lengths and counts outside their bounds.

use adl_diagnostics::Diagnostic;
use adl_diagnostics::wording::{excerpt, one_of};
use adl_source::Node;
use jsonschema::error::ValidationErrorKind as ErrorKind;
use serde_json::Value;

use super::subject;
use crate::rules::OUT_OF_RANGE;
use crate::shape::Shape;

pub(super) fn explain(node: Node<'_>, kind: &ErrorKind, shape: Option<&Shape>) -> Option<Diagnostic> {
    let (message, help) = match kind {
        ErrorKind::Maximum { limit } => number(node, "is above", limit, "at most", shape),
        ErrorKind::Minimum { limit } => number(node, "is below", limit, "at least", shape),
        ErrorKind::ExclusiveMaximum { limit } => number(node, "is not below", limit, "less than", None),
        ErrorKind::ExclusiveMinimum { limit } => number(node, "is not above", limit, "more than", None),
        ErrorKind::MinProperties { limit: 1 } => {
            let keys = shape.filter(|shape| shape.has_fixed_keys()).map(|shape| one_of(shape.keys()));
            (format!("{} is empty", node.label()), format!("add {}", keys.as_deref().unwrap_or("a key")))
        }
        ErrorKind::MinItems { limit: 1 } => {
            (format!("{} is empty", node.label()), "add at least one item".to_owned())
        }
        ErrorKind::MinLength { limit } => count(node, "at least", *limit, "characters"),
        ErrorKind::MaxLength { limit } => count(node, "at most", *limit, "characters"),
        ErrorKind::MinItems { limit } => count(node, "at least", *limit, "items"),
        ErrorKind::MaxItems { limit } => count(node, "at most", *limit, "items"),
        ErrorKind::MinProperties { limit } => count(node, "at least", *limit, "keys"),
        ErrorKind::MaxProperties { limit } => count(node, "at most", *limit, "keys"),
        _ => return None,
    };
    Some(node.finding(&OUT_OF_RANGE, message).with_help(help))
}

fn number(
    node: Node<'_>,
    relation: &str,
    limit: &Value,
    bound: &str,
    shape: Option<&Shape>,
) -> (String, String) {
    let subject = subject(node);
    let help = match shape.and_then(|shape| shape.minimum.zip(shape.maximum)) {
        Some((least, most)) => format!("use a {subject} from {least} to {most}"),
        None => format!("use {bound} {limit}"),
    };
    (format!("{subject} {} {relation} {limit}", excerpt(node.text())), help)
}

fn count(node: Node<'_>, bound: &str, limit: u64, unit: &str) -> (String, String) {
    let found = node.text().chars().count() + node.items().len() + node.entries().len();
    (format!("{} has {found} {unit}", node.label()), format!("give it {bound} {limit}"))
}
