use std::collections::{HashMap, HashSet};
use std::ops::Range;

use adl_diagnostics::{Fix, declare_rule, secrets};
use adl_model::placeholder::{Piece, parse};
use adl_source::{LiteralSecret, Node};

use super::support::set_placeholder;
use crate::Context;

declare_rule! {
    /// A key, token or password written into the manifest.
    ///
    /// Manifests are committed, and copied into generated files. Refer to an environment variable, and
    /// revoke the secret if the file was ever shared. Secrets are told by their form (vendors' prefixes,
    /// JWTs, private keys, passwords in URLs) or by the name that they stand under. No report shows
    /// one, whether this rule is on or off.
    ///
    /// ```yaml
    /// headers:
    ///   Authorization: Bearer ${DOCS_TOKEN}
    /// ```
    pub(crate) RULE = "literal-secret", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    // These blocks hold the names of repository secrets, under keys that end in `secret`.
    let secret_names = [cx.at("/spec/scm"), cx.at("/spec/development/ai")];
    let names_a_secret = |node: Node<'_>| {
        std::iter::successors(node.parent(), |outer| outer.parent())
            .any(|outer| secret_names.contains(&Some(outer)))
    };
    let mut variables = None;
    for secret in
        cx.root().secrets().into_iter().filter(|secret| secret.by_form || !names_a_secret(secret.node))
    {
        let finding = secret.node.finding(&RULE, format!("{} holds {}", secret.node.label(), secret.kind));
        let help = "refer to a variable as `${NAME}`, and revoke the secret if this file was shared";
        let fix = variables.get_or_insert_with(|| Variables::of(cx.root())).replace(&secret);
        cx.report(finding.at(secret.span).with_help(help).with_fix(fix));
    }
}

/// Hands out names, so that no variable stands for two things.
struct Variables<'a> {
    taken: HashSet<String>,
    last_number: HashMap<String, usize>,
    by_secret: HashMap<&'a str, String>,
}

impl<'a> Variables<'a> {
    fn of(root: Node<'a>) -> Self {
        let mut taken = HashSet::new();
        root.walk(&mut |node| {
            for piece in parse(node.text()) {
                if let Piece::Variable(name) = piece {
                    taken.insert(name.to_owned());
                }
            }
        });
        Self { taken, last_number: HashMap::new(), by_secret: HashMap::new() }
    }

    fn replace(&mut self, secret: &LiteralSecret<'a>) -> Option<Fix> {
        let mut wanted = variable_for(secret.node)?;
        if !secrets::is_secret_name(&wanted) {
            wanted.push_str(if secret.kind.contains("password") { "_PASSWORD" } else { "_SECRET" });
        }
        let part = secret_part(secret)?;
        let name = self.by_secret.entry(&secret.node.text()[part.clone()]).or_insert_with(|| {
            let number = self.last_number.entry(wanted.clone()).or_insert(1);
            let mut name = wanted.clone();
            while !self.taken.insert(name.clone()) {
                *number += 1;
                name = format!("{wanted}_{number}");
            }
            name
        });
        let description = format!("drop the secret for the variable `{name}`, which you must set");
        Some(Fix::guess(description, [set_placeholder(secret.node, part, name)?]))
    }
}

/// The secret within the value's text, without a `Bearer` before it.
fn secret_part(secret: &LiteralSecret<'_>) -> Option<Range<usize>> {
    let (node, text) = (secret.node, secret.node.text());
    let parts = if secret.by_form { secrets::find(text) } else { secrets::find_assigned(text) };
    let part =
        parts.iter().map(|part| part.span.range()).find(|part| node.span_of(part.clone()) == secret.span);
    let part = part.or_else(|| (secret.span == node.highlight()).then_some(0..text.len()))?;
    let written = &text[part.clone()];
    let scheme = written.split_inclusive(' ').next().filter(|word| {
        ["bearer ", "basic ", "token "].iter().any(|scheme| word.eq_ignore_ascii_case(scheme))
    });
    (!written.contains("${")).then(|| part.start + scheme.map_or(0, str::len)..part.end)
}

/// A name for the value, if it stands where placeholders are resolved.
fn variable_for(node: Node<'_>) -> Option<String> {
    let pointer = node.pointer();
    let segments: Vec<_> = pointer.segments().collect();
    let words = match segments.iter().map(|segment| &**segment).collect::<Vec<_>>()[..] {
        ["spec", "agent", "mcp", "servers", _, "env", key]
        | ["spec", "deployment", _, "environment", key] => key.to_owned(),
        ["spec", "agent", "mcp", "servers", _, "headers", header] => {
            let server = node.parent()?.parent()?.get("name").map_or("mcp", Node::text);
            let header = if header.eq_ignore_ascii_case("authorization") { "token" } else { header };
            format!("{server} {}", header.strip_prefix("X-").or(header.strip_prefix("x-")).unwrap_or(header))
        }
        ["spec", "config", ref path @ ..] => path.join(" "),
        _ => return None,
    };
    // A key may itself be a token.
    let name = upper_snake_case(Some(&words).filter(|words| secrets::find(words).is_empty())?);
    Some(if name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        name
    } else {
        format!("AGENT_{name}")
    })
}

fn upper_snake_case(words: &str) -> String {
    let mut name = String::new();
    let mut previous = ' ';
    for character in words.chars() {
        let starts_a_word = !previous.is_ascii_alphanumeric()
            || previous.is_ascii_lowercase() && character.is_ascii_uppercase();
        if character.is_ascii_alphanumeric() {
            if starts_a_word && !name.is_empty() {
                name.push('_');
            }
            name.push(character.to_ascii_uppercase());
        }
        previous = character;
    }
    name
}
