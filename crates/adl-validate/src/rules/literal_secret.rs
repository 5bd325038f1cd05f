use adl_diagnostics::secrets::{find, is_literal_credential};
use adl_diagnostics::{Diagnostic, declare_rule};
use adl_source::{Kind, Node};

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
    let mut findings = Vec::new();
    cx.root().walk(&mut |container| {
        let mut previous = "";
        let items = container.items().map(|item| (std::mem::replace(&mut previous, item.text()), item));
        let flagged = items.map(|(flag, item)| (if flag.starts_with("--") { flag } else { "" }, item));
        for (name, value) in container.entries().map(|(key, value)| (key.text(), value)).chain(flagged) {
            if !matches!(value.kind(), Kind::String | Kind::Number) {
                continue;
            }
            let by_form = find(value.text());
            if by_form.is_empty() && is_credential(name, value.text()) && !names_a_secret(value) {
                findings.push(finding(value, "a literal secret"));
            }
            findings.extend(
                by_form
                    .iter()
                    .map(|secret| finding(value, secret.kind).at(value.span_of(secret.span.range()))),
            );
        }
    });
    findings.into_iter().for_each(|finding| cx.report(finding));
}

/// By the key or flag before it, or by a `NAME=` within it.
fn is_credential(name: &str, text: &str) -> bool {
    let assignment = text.split_once('=').filter(|(name, _)| name.len() <= 64 && !name.contains(' '));
    is_literal_credential(name, text) && text.split(' ').count() <= 4
        || assignment.is_some_and(|(name, value)| is_literal_credential(name, value))
}

fn finding(value: Node<'_>, kind: &str) -> Diagnostic {
    value
        .finding(&RULE, format!("{} holds {kind}", value.label()))
        .with_help("refer to a variable as `${NAME}`, and revoke the secret if this file was shared")
}
