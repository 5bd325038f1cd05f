use adl_diagnostics::declare_rule;
use adl_source::Node;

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
    for secret in
        cx.root().secrets().into_iter().filter(|secret| secret.by_form || !names_a_secret(secret.node))
    {
        let finding = secret.node.finding(&RULE, format!("{} holds {}", secret.node.label(), secret.kind));
        let help = "refer to a variable as `${NAME}`, and revoke the secret if this file was shared";
        cx.report(finding.at(secret.span).with_help(help));
    }
}
