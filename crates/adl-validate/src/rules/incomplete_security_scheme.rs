use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{all_of, closest, code};
use adl_source::Node;

use super::support::is_blank;
use crate::Context;

declare_rule! {
    /// A security scheme without the fields that its type needs.
    ///
    /// `apiKey` needs `name` and `in`, and `http` needs `scheme`. Without them the Agent Card is invalid.
    ///
    /// ```yaml
    /// key: {type: apiKey, name: X-API-Key, in: header}
    /// jwt: {type: http, scheme: Bearer}
    /// ```
    pub(crate) RULE = "incomplete-security-scheme", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    for (name, scheme) in cx.entries("/spec/card/securitySchemes") {
        let (needed, example): (&[&str], _) = match scheme.get("type").map(Node::text) {
            Some("apiKey") => (&["name", "in"], "`name: X-API-Key` and `in: header`"),
            Some("http") => (&["scheme"], "`scheme: Bearer`"),
            _ => continue,
        };
        let is_lacking =
            |key: &&str| scheme.get(key).is_none_or(|value| is_blank(value) && cx.is_sound(value));
        let lacks: Vec<&str> = needed.iter().copied().filter(is_lacking).collect();
        if lacks.is_empty() {
            continue;
        }
        let misspelt =
            scheme.entries().filter(|(key, _)| closest(key.text(), lacks.iter().copied()).is_some());
        let finding =
            name.finding(&RULE, format!("security scheme {} needs {}", code(name.text()), all_of(&lacks)));
        cx.report_instead(
            finding.with_help(format!("for example, {example}")),
            misspelt.map(|(_, value)| value),
            &[],
        );
    }
}
