//! Text that fails a `pattern` or a `format`.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Fix};
use adl_source::Node;

use super::{guess_if, respell, subject};
use crate::rules::INVALID_FORMAT;

const VERSION: &str = r"^\d+\.\d+\.\d+$";

/// One of ADL's patterns: what it asks for in words, and a way to repair near misses.
struct Known {
    pattern: &'static str,
    requirement: &'static str,
    repair: fn(&str) -> Option<String>,
}

const KNOWN: &[Known] = &[
    Known {
        pattern: "^[a-z0-9-]+$",
        requirement: "may hold only lower-case letters, digits and `-`",
        repair: |text| join_words(&text.to_lowercase(), "", '-'),
    },
    Known { pattern: VERSION, requirement: "must be three numbers, such as `1.0.0`", repair: version },
    Known {
        pattern: "^[a-zA-Z0-9_-]+$",
        requirement: "may hold only letters, digits, `_` and `-`",
        repair: |text| join_words(text, "_", '-'),
    },
    Known {
        pattern: "^[a-zA-Z0-9_][a-zA-Z0-9_-]*$",
        requirement: "may hold only letters, digits, `_` and `-`, and cannot start with `-`",
        repair: |text| join_words(text, "_", '-'),
    },
    Known {
        pattern: "^[a-zA-Z][a-zA-Z0-9_]*$",
        requirement: "must start with a letter, and may hold only letters, digits and `_`",
        repair: identifier,
    },
    Known {
        pattern: "^[a-zA-Z_][a-zA-Z0-9_]*$",
        requirement: "may hold only letters, digits and `_`, and cannot start with a digit",
        repair: identifier,
    },
    Known {
        pattern: r"^[a-zA-Z_][a-zA-Z0-9_]*(\.[a-zA-Z_][a-zA-Z0-9_]*)*$",
        requirement: "must be a name such as `logger` or `config.mail`, of letters, digits and `_`",
        repair: |text| {
            text.split('.').map(identifier).collect::<Option<Vec<_>>>().map(|names| names.join("."))
        },
    },
    Known {
        pattern: r"^\S+@\S+$",
        requirement: "must be `<package>@<version>`, without spaces",
        repair: dependency,
    },
];

pub(super) fn pattern(node: Node<'_>, pattern: &str) -> Diagnostic {
    let found = format!("{} {}", subject(node), code(node.text()));
    let Some(known) = KNOWN.iter().find(|known| known.pattern == pattern) else {
        let message = format!("{found} does not have the required form");
        return node.finding(&INVALID_FORMAT, message).with_help(format!("it must match {}", code(pattern)));
    };
    let help = match (known.repair)(node.text()) {
        _ if node.text().contains("${") => "a `${VAR}` cannot stand here; write the value itself".to_owned(),
        Some(repaired) if pattern == VERSION && node.text().contains(['-', '+']) => {
            format!("ADL takes no pre-release or build suffix; write {}", code(&repaired))
        }
        Some(repaired) => format!("write {}", code(&repaired)),
        None => format!("it must match {}", code(pattern)),
    };
    node.finding(&INVALID_FORMAT, format!("{found} {}", known.requirement))
        .with_help(help)
        .with_fix(version_fix(node, pattern))
}

/// Completes a version to three numbers. Names have no such fix, since other files refer to them.
pub(super) fn version_fix(node: Node<'_>, pattern: &str) -> Option<Fix> {
    let mut fix = respell(node, &version(node.text()).filter(|_| pattern == VERSION)?);
    let has_suffix = node.text().contains(['-', '+']);
    fix.description.push_str(if has_suffix {
        ", which drops the suffix"
    } else {
        ", as a version is three numbers"
    });
    Some(guess_if(has_suffix, fix))
}

/// `text` as it would have to be to match `pattern`, if that is one of ADL's.
pub(super) fn repair(text: &str, pattern: &str) -> Option<String> {
    (KNOWN.iter().find(|known| known.pattern == pattern)?.repair)(text)
}

pub(super) fn format(node: Node<'_>, format: &str) -> Diagnostic {
    let text = node.text();
    let (what, help) = match format {
        "email" => ("an email address".to_owned(), "write it like `team@example.com`".to_owned()),
        "uri" if !text.contains([':', ' ']) && text.contains('.') => {
            ("an absolute URL".to_owned(), format!("write {}", code(&format!("https://{text}"))))
        }
        "uri" => (
            "an absolute URL".to_owned(),
            "start it with `https://`, and percent-encode spaces and non-ASCII characters".to_owned(),
        ),
        "regex" => (
            "a regular expression".to_owned(),
            "check its brackets and backslashes; inside `[]`, write a literal dash as `\\-`".to_owned(),
        ),
        other => (
            format!("a valid {}", code(other)),
            "see that format in the JSON Schema specification".to_owned(),
        ),
    };
    node.finding(&INVALID_FORMAT, format!("{} is not {what}", code(text))).with_help(help)
}

fn join_words(text: &str, also_allowed: &str, separator: char) -> Option<String> {
    // Dropping the letters of another script would leave a name that means nothing.
    if text.chars().any(|character| character.is_alphanumeric() && !character.is_ascii()) {
        return None;
    }
    let words = text
        .split(|c: char| !c.is_ascii_alphanumeric() && !also_allowed.contains(c))
        .filter(|word| !word.is_empty());
    Some(words.collect::<Vec<_>>().join(&separator.to_string())).filter(|joined| !joined.is_empty())
}

fn identifier(text: &str) -> Option<String> {
    join_words(text, "", '_').filter(|name| name.starts_with(|first: char| first.is_ascii_alphabetic()))
}

fn version(text: &str) -> Option<String> {
    let core = text.trim().trim_start_matches(['v', 'V']).split(['-', '+']).next()?;
    let mut numbers: Vec<&str> = core.split('.').collect();
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    (numbers.len() <= 3 && numbers.iter().all(is_number)).then(|| {
        numbers.resize(3, "0");
        numbers.join(".")
    })
}

fn dependency(text: &str) -> Option<String> {
    match text.split([' ', '=']).filter(|word| !word.is_empty() && *word != "@").collect::<Vec<_>>()[..] {
        [name, version] => {
            Some(format!("{}@{}", name.trim_end_matches('@'), version.trim_start_matches('@')))
        }
        [name] if !name.trim_start_matches('@').contains('@') => Some(format!("{name}@<version>")),
        _ => None,
    }
}
