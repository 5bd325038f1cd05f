use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Fix, declare_rule};
use adl_model::placeholder::{Piece, parse};
use adl_source::Node;

use super::support::set_placeholder;
use crate::Context;

declare_rule! {
    /// Something that looks like a variable, and will stay plain text.
    ///
    /// ADL has one form, `${NAME}`, with letters, digits and `_`. It has no default value, no `env:`
    /// prefix and no `$NAME`. Prose (descriptions, the prompt), tool schemas and hooks are not checked.
    ///
    /// ```yaml
    /// env:
    ///   TOKEN: ${env:TOKEN}    # wrong
    ///   TOKEN: ${TOKEN}        # right
    /// ```
    pub(crate) RULE = "malformed-placeholder", Warning
}

const PLACES: &[&str] = &[
    "/spec/agent/mcp",
    "/spec/agent/model",
    "/spec/card",
    "/spec/config",
    "/spec/deployment",
    "/spec/telemetry",
];

pub(crate) fn check(cx: &mut Context<'_>) {
    let mut findings = Vec::new();
    for place in PLACES.iter().filter_map(|pointer| cx.at(pointer)) {
        place.walk(&mut |node| {
            let could_hold_one = node.text().bytes().any(|byte| matches!(byte, b'$' | b'{'))
                && node.key().is_none_or(|key| key.text() != "description");
            if let Some(text) = cx.sound_text(node).filter(|_| could_hold_one) {
                findings.extend(malformed(node, text).chain(foreign(node, text)));
            }
        });
    }
    findings.into_iter().for_each(|finding| cx.report(finding));
}

fn malformed<'a>(node: Node<'a>, text: &'a str) -> impl Iterator<Item = Diagnostic> + 'a {
    let mut end = 0;
    parse(text).filter_map(move |piece| {
        let start = end;
        end += match piece {
            Piece::Text(text) | Piece::Malformed(text) => text.len(),
            Piece::Variable(name) => name.len() + "${}".len(),
        };
        let Piece::Malformed(written) = piece else { return None };
        // A default value may be a secret, so the message doesn't repeat it.
        let (inner, default) = written.split_once(":-").map_or((written, false), |(head, _)| (head, true));
        let inner = inner.trim_matches(['$', '{', '}', ' ']);
        let name = ["env:", "env.", "process.env.", "input:", "secrets."]
            .iter()
            .find_map(|prefix| inner.strip_prefix(prefix));
        let name = name.unwrap_or(inner).split(['/', ':', '?']).next().unwrap_or_default();
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let message = match (written.ends_with('}'), default) {
            (false, _) => "this `${` is never closed".to_owned(),
            (true, true) => "a placeholder cannot have a default value".to_owned(),
            (true, false) => format!("{} is no placeholder", code(written)),
        };
        let is_name = name.starts_with(|first: char| !first.is_ascii_digit());
        let note = if default { ", which drops the default value" } else { "" };
        let fix = (is_name && written.ends_with('}') && written.matches('{').count() == 1)
            .then(|| fix(node, start..end, &name, note));
        let help = if is_name {
            format!("write {}", code(&format!("${{{name}}}")))
        } else {
            "write `${NAME}`, starting with a letter or `_`".to_owned()
        };
        Some(
            node.finding(&RULE, message).at(node.span_of(start..end)).with_help(help).with_fix(fix.flatten()),
        )
    })
}

/// Another tool's syntax as the whole value, or after `Bearer`.
fn foreign(node: Node<'_>, text: &str) -> Option<Diagnostic> {
    let text = text.trim_end();
    let written = text.strip_prefix("Bearer ").unwrap_or(text);
    let forms = [("$(", ")"), ("{{", "}}"), ("{env:", "}"), ("{$", "}"), ("$", "")];
    let name = forms.iter().find_map(|(open, close)| written.strip_prefix(open)?.strip_suffix(close))?.trim();
    let is_variable = name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_');
    is_variable.then(|| {
        node.finding(&RULE, format!("{} is no placeholder", code(written)))
            .at(node.span_of(text.len() - written.len()..text.len()))
            .with_help(format!("write {}", code(&format!("${{{name}}}"))))
            .with_fix(fix(node, text.len() - written.len()..text.len(), name, ""))
    })
}

fn fix(node: Node<'_>, part: std::ops::Range<usize>, name: &str, note: &str) -> Option<Fix> {
    let description = format!("write {}{note}", code(&format!("${{{name}}}")));
    Some(Fix::guess(description, [set_placeholder(node, part, name)?]))
}
