//! Values outside an `enum` or a `const`.

use adl_diagnostics::wording::{closest, code, one_of};
use adl_diagnostics::{Diagnostic, Fix};
use adl_model::License;
use adl_source::{Kind, Node};
use serde_json::Value;

use super::{guess_if, respell, set, subject};
use crate::rules::{INVALID_LICENSE, INVALID_VALUE};

/// What people write for a choice, by the names that neighbouring formats give it.
const SYNONYMS: &[(&str, &str)] = &[
    ("streamable-http", "http"),
    ("streamable_http", "http"),
    ("streamableHttp", "http"),
    ("https", "http"),
    ("local", "stdio"),
    ("k8s", "kubernetes"),
    ("gemini", "google"),
    ("claude", "anthropic"),
    ("mtls", "mutualTLS"),
    ("http", "http/protobuf"),
    ("int", "integer"),
    ("float", "number"),
    ("double", "number"),
    ("str", "string"),
    ("text", "string"),
    ("bool", "boolean"),
    ("list", "array"),
    ("dict", "object"),
    ("map", "object"),
];

pub(super) fn not_among(node: Node<'_>, options: &[Value]) -> Diagnostic {
    let spelt = spell(options);
    let names = || spelt.iter().map(String::as_str);
    if node.key().is_some_and(|key| key.text() == "license") && node.kind() == Kind::String {
        return license(node, &spelt);
    }
    let found = if matches!(node.kind(), Kind::List | Kind::Map | Kind::Null) {
        node.kind().describe().to_owned()
    } else {
        code(node.text())
    };
    if node.is_null() && options.contains(&Value::from("null")) {
        return node
            .finding(&INVALID_VALUE, "`null` without quotes is no value at all")
            .with_help("write `\"null\"`")
            .with_fix(
                (node.text() == "null").then(|| Fix::safe("put `null` in quotes", [set(node, "null")])),
            );
    }
    let synonym = SYNONYMS
        .iter()
        .find(|(typed, meant)| typed.eq_ignore_ascii_case(node.text()) && names().any(|name| name == *meant));
    let same_letters = || names().filter(|name| name.eq_ignore_ascii_case(node.text()));
    let meant = (same_letters().next().or(synonym.map(|&(_, meant)| meant)))
        .or_else(|| closest(node.text(), names()));
    let fix = meant
        .filter(|&meant| node.kind() == Kind::String && options.contains(&Value::from(meant)))
        .map(|meant| guess_if(same_letters().count() != 1, respell(node, meant)));
    if let [only] = spelt.as_slice() {
        let message = format!("{} must be {}, not {found}", node.label(), code(only));
        return node
            .finding(&INVALID_VALUE, message)
            .with_help(format!("write {}", code(only)))
            .with_fix(fix);
    }
    let help = match meant {
        Some(meant) => format!("did you mean {}?", code(meant)),
        None if node.text().contains("${") => {
            format!("a `${{VAR}}` cannot stand here; use {}", one_of(names()))
        }
        None => format!("use {}", one_of(names())),
    };
    node.finding(&INVALID_VALUE, format!("{found} is not a known {}", subject(node)))
        .with_help(help)
        .with_fix(fix)
}

fn license(node: Node<'_>, accepted: &[String]) -> Diagnostic {
    let typed = node.text();
    let suggested =
        License::suggest(typed).filter(|license| accepted.iter().any(|name| name == license.as_str()));
    let meant = suggested.as_ref().map(License::as_str);
    let is_expression = typed.contains('/')
        || typed.split(' ').any(|word| ["or", "and", "with"].contains(&&*word.to_lowercase()));
    let help = match meant {
        Some(meant) if is_expression => {
            format!("ADL takes one licence, not an expression; choose one, such as {}", code(meant))
        }
        Some(meant) => format!("write {}", code(meant)),
        None => format!("use {}", one_of(accepted)),
    };
    let has_version = |name: &str| name.contains(|c: char| c.is_ascii_digit());
    let changes_terms = is_expression || typed.contains(['+', ',']) || typed.to_lowercase().contains("later");
    let fix = meant.map(|meant| {
        let mut fix = respell(node, meant);
        if changes_terms {
            fix.description.push_str(", which drops the other terms");
        }
        guess_if(changes_terms || has_version(meant) && !has_version(typed), fix)
    });
    node.finding(&INVALID_LICENSE, format!("{} is not a licence that ADL accepts", code(typed)))
        .with_help(help)
        .with_fix(fix)
}

pub(super) fn spell(options: &[Value]) -> Vec<String> {
    options.iter().map(|option| option.as_str().map_or_else(|| option.to_string(), str::to_owned)).collect()
}
