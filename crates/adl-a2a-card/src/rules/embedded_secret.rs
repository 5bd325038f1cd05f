use adl_diagnostics::declare_rule;

use super::context::Context;

declare_rule! {
    /// An API key, token or password in the card.
    ///
    /// A card is public. Remove the secret and revoke it; a security scheme says how to send a credential,
    /// and never holds one. The card's own signatures are no secret. No report shows the value.
    pub(crate) RULE = "card-embedded-secret", Error
}

pub(super) fn check(cx: &mut Context<'_>) {
    for secret in cx.root.secrets() {
        let pointer = secret.node.pointer();
        // Cards describe credentials under such names: a header's name, a scope, a sentence.
        let written = secret.node.source().text().get(secret.span.range()).unwrap_or_default();
        let is_a_value = written.contains(|c: char| c.is_ascii_digit())
            && !written.trim_start_matches(['"', '\'']).trim_start_matches("Bearer ").contains(' ');
        let is_signature = pointer.as_str().starts_with("/signatures/")
            && matches!(pointer.segments().nth(2).as_deref(), Some("protected" | "signature"));
        if (secret.by_form || is_a_value) && !is_signature {
            let finding =
                secret.node.finding(&RULE, format!("{} holds {}", secret.node.label(), secret.kind));
            cx.report(finding.at(secret.span).with_help("remove it and revoke it: anyone can read a card"));
        }
    }
}
