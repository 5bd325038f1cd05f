use adl_diagnostics::wording::code;
use adl_diagnostics::{Severity, declare_rule};
use adl_source::{Kind, Node};

use super::context::Context;
use super::replacement;
use crate::SecurityRequirement;
use crate::layout::Type;
use crate::legacy::security::{requirement, scopes_by_scheme};

declare_rule! {
    /// A shape that an official SDK reads as something else, without any error.
    ///
    /// The worst are requirements: `[{"k": ["read"]}]` reads as "anonymous use is allowed", and
    /// `{"schemes": {"k": ["read"]}}` loses its scopes. An integer above 2^53 in `params`, which comes
    /// back changed, draws a warning. Observed with the Python SDK 1.4.1 and the JS SDK 1.3.0.
    ///
    /// ```json
    /// {"securityRequirements": [{"schemes": {"k": {"list": ["read"]}}}]}
    /// ```
    pub(crate) RULE = "card-sdk-misread", Error
}

pub(super) const PYTHON: &str = "the Python SDK 1.4.1";
pub(super) const JS: &str = "the JS SDK 1.3.0";

pub(super) fn check(cx: &mut Context<'_>) {
    for entry in cx.all::<SecurityRequirement>() {
        let is_list =
            |(key, scopes): (Node<'_>, Node<'_>)| key.text() != "schemes" && scopes.kind() == Kind::List;
        let reading = if entry.entries().any(is_list) {
            "read this requirement as anonymous access"
        } else if entry
            .get("schemes")
            .is_some_and(|schemes| schemes.entries().any(|(_, scopes)| scopes.kind() == Kind::List))
        {
            "drop these scopes, and a strict parser refuses the card"
        } else {
            continue;
        };
        let right = scopes_by_scheme(&entry.to_value()).map(|scopes| replacement(&requirement(&scopes)));
        let help =
            format!("write {}", right.as_deref().unwrap_or(r#"`{"schemes":{"NAME":{"list":["SCOPE"]}}}`"#));
        cx.report(entry.finding(&RULE, format!("{PYTHON} and {JS} {reading}")).with_help(help));
    }
    for typed in cx.values.clone().into_iter().filter(|typed| matches!(typed.kind, Type::Free)) {
        typed.node.walk(&mut |node| {
            let whole =
                node.as_number().filter(|number| !number.is_f64()).and_then(|number| number.as_i128());
            if whole.is_some_and(|whole| whole as f64 as i128 != whole) {
                let finding = node.finding(
                    &RULE,
                    format!("{PYTHON} and {JS} round {} to the nearest double", code(node.text())),
                );
                cx.report(finding.with_help("write it as a string").with_severity(Severity::Warning));
            }
        });
    }
}
