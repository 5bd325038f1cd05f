//! Values of the wrong type, and the YAML habits that cause them.

use adl_diagnostics::wording::{all_of, code, one_of};
use adl_diagnostics::{Diagnostic, Edit, Fix};
use adl_source::{Kind, Node, Style};
use jsonschema::JsonType;
use jsonschema::error::TypeKind;

use super::{choices, formats, set};
use crate::rules::{WRONG_TYPE, YAML_TRAP};
use crate::shape::Shape;

pub(super) fn names(kind: &TypeKind) -> Vec<&'static str> {
    match kind {
        TypeKind::Single(only) => vec![only.as_str()],
        TypeKind::Multiple(several) => several.iter().map(JsonType::as_str).collect(),
    }
}

/// The error for a `node` that should have the JSON Schema type `expected`, such as `integer`.
#[doc(hidden)]
pub fn mistyped(node: Node<'_>, expected: &str) -> Diagnostic {
    explain(node, &[expected], None)
}

pub(super) fn explain(node: Node<'_>, expected: &[&str], shape: Option<&Shape>) -> Diagnostic {
    let wants = |name| expected.contains(&name);
    let (label, text) = (node.label(), node.text());
    let is_unquoted_scalar = node.style() == Style::Plain && matches!(node.kind(), Kind::Number | Kind::Bool);
    if wants("string") && is_unquoted_scalar && shape.is_none_or(|shape| shape.choices.is_empty()) {
        let repaired = shape.and_then(|shape| formats::repair(text, shape.pattern.as_ref()?));
        let message =
            format!("{label} must be a string, but YAML reads {} as {}", code(text), node.kind().describe());
        let help = format!("write {}", code(&format!("\"{}\"", repaired.as_deref().unwrap_or(text))));
        let fix = shape.and_then(|shape| formats::version_fix(node, shape.pattern.as_ref()?)).unwrap_or_else(
            || Fix::safe(format!("put {} in quotes", code(text)), [Edit::Quote { pointer: node.pointer() }]),
        );
        return node.finding(&YAML_TRAP, message).with_help(help).with_fix(fix);
    }
    if let (true, Some(meant)) = (wants("boolean"), old_boolean(node)) {
        let message = format!("{label} must be a boolean, but YAML 1.2 reads {} as a string", code(text));
        return node
            .finding(&YAML_TRAP, message)
            .with_help(format!("write `{meant}`"))
            .with_fix(Fix::safe(format!("write `{meant}` for {}", code(text)), [set(node, meant)]));
    }
    let wanted = describe(expected);
    let message = match node.kind() {
        Kind::Null => format!("{label} has no value, and must be {wanted}"),
        Kind::Number if wants("integer") => format!("{label} must be {wanted}, not {}", code(text)),
        found => format!("{label} must be {wanted}, not {}", found.describe()),
    };
    node.finding(&WRONG_TYPE, message)
        .with_help(help(node, expected, shape))
        .with_fix(unquote(node, expected))
}

/// The fix for a number or a boolean that is written as a string.
fn unquote(node: Node<'_>, expected: &[&str]) -> Option<Fix> {
    let wants = |name| expected.contains(&name);
    // JSON has no leading zeros, so nothing that might be octal gets through.
    let json = node.as_str()?.trim().to_lowercase();
    let fits = match serde_json::from_str(&json).ok()? {
        serde_json::Value::Bool(_) => wants("boolean"),
        serde_json::Value::Number(number) => wants("number") || wants("integer") && !number.is_f64(),
        _ => false,
    };
    fits.then(|| {
        Fix::safe(
            format!("write {} without quotes", code(&json)),
            [Edit::Set { pointer: node.pointer(), json }],
        )
    })
}

fn help(node: Node<'_>, expected: &[&str], shape: Option<&Shape>) -> String {
    let wants = |name| expected.contains(&name);
    let text = node.text();
    let wants_number = wants("integer") || wants("number");
    let bare = text.trim().replace('_', "");
    let is_number =
        bare.parse::<i64>().is_ok() || wants("number") && bare.parse::<f64>().is_ok_and(f64::is_finite);
    match node.kind() {
        Kind::String if wants_number && is_number => format!("write {}, without quotes", code(&bare)),
        Kind::String if wants("boolean") && ["true", "false"].contains(&&*text.to_lowercase()) => {
            format!("write `{}`, without quotes", text.to_lowercase())
        }
        Kind::String if text.contains("${") && !wants("array") => {
            "a `${VAR}` is text, so it cannot stand here".to_owned()
        }
        Kind::String if wants("array") && !text.contains('\n') => {
            format!("write a list: {}", code(&format!("[{text}]")))
        }
        Kind::Bool if wants("array") && node.key().is_some_and(|key| key.text() == "required") => {
            "list the property's name in `required` of the schema around it".to_owned()
        }
        Kind::Bool if shape.is_some_and(|shape| shape.keys().any(|key| key == "enabled")) => {
            format!("write `{{enabled: {}}}`", text.to_lowercase())
        }
        Kind::Map if wants("array") => "start each item with `- `".to_owned(),
        Kind::Map if wants("string") && node.entries().len() == 1 && node.key().is_none() => {
            "text that holds `: ` needs quotes".to_owned()
        }
        Kind::List if wants("object") && node.key().is_some_and(|key| key.text() == "required") => {
            "`required` belongs beside `properties`, one level up".to_owned()
        }
        Kind::String
            if wants("object") && node.style() == Style::Plain && text.contains([':', '=', '：']) =>
        {
            "write `key: value`, with an ordinary colon and a space after it".to_owned()
        }
        Kind::List if wants("object") => "write `key: value` lines, without dashes".to_owned(),
        Kind::Null if is_cut_off_by_comment(node) => {
            "` #` starts a comment; put the value in quotes".to_owned()
        }
        Kind::Null if wants("array") => "add items below it, or write `[]`".to_owned(),
        _ => shape.and_then(what_it_takes).unwrap_or_else(|| format!("give it {}", describe(expected))),
    }
}

/// What to write for a value of this shape, where the schema says more than its type.
pub(super) fn what_it_takes(shape: &Shape) -> Option<String> {
    if !shape.choices.is_empty() {
        return Some(format!("use {}", one_of(choices::spell(&shape.choices))));
    }
    match (shape.required.as_slice(), shape.has_fixed_keys()) {
        ([], false) => {
            shape.types.iter().any(|name| name == "boolean").then(|| "use `true` or `false`".to_owned())
        }
        (required, true) if required.is_empty() || shape.has_alternatives => {
            Some(format!("indent {} below it", one_of(shape.keys())))
        }
        (required, _) => Some(format!("indent {} below it", all_of(required))),
    }
}

fn is_cut_off_by_comment(node: Node<'_>) -> bool {
    let rest = node.source().text().get(node.span().end..).unwrap_or_default().trim_start_matches(' ');
    rest.strip_prefix('#').is_some_and(|comment| comment.starts_with(|first: char| !first.is_whitespace()))
}

/// What an unquoted `yes`, `no`, `on` or `off` means to a YAML 1.1 reader.
fn old_boolean(node: Node<'_>) -> Option<bool> {
    match &*node.as_str().filter(|text| text.len() <= 3 && node.style() == Style::Plain)?.to_lowercase() {
        "yes" | "y" | "on" => Some(true),
        "no" | "n" | "off" => Some(false),
        _ => None,
    }
}

pub(super) fn describe(types: &[impl AsRef<str>]) -> String {
    let mut described: Vec<&str> = Vec::new();
    for name in types {
        let words = match name.as_ref() {
            "object" => "a mapping",
            "array" => "a list",
            "integer" => "a whole number",
            "number" => "a number",
            "boolean" => "a boolean",
            "null" => "null",
            _ => "a string",
        };
        if !described.contains(&words) {
            described.push(words);
        }
    }
    described.join(" or ")
}
