use adl_diagnostics::{Severity, declare_rule};
use adl_source::{Node, Value};

use super::context::{Context, member};
use super::replacement;
use super::sdk_misread::JS;
use crate::AgentSkill;
use crate::legacy::security::{alternatives, requirement, split_flows, upgrade_scheme};
use crate::legacy::{authentication, object};

declare_rule! {
    /// A security scheme or requirement in a shape from before A2A v1.0, with its replacement.
    ///
    /// This matters more than other old fields: a v1.0 client that ignores `security` or `authentication`
    /// takes the agent for a public one. `adl card migrate` rewrites them, and loses no scope or flow. Both
    /// shapes side by side are fine while they agree.
    pub(crate) RULE = "card-legacy-security", Warning
}

pub(super) fn check(cx: &mut Context<'_>) {
    for (_, scheme) in member(cx.root, "securitySchemes").into_iter().flat_map(Node::entries) {
        let value = scheme.to_value();
        let Some((wrapper, content)) = upgrade_scheme(&value) else { continue };
        let flows = split_flows(&content);
        let (message, help) = match value.get(wrapper) {
            Some(current) if *current == content || flows.iter().any(|(_, alone)| alone == current) => {
                continue;
            }
            Some(_) => (
                format!("the old members of {} disagree with `{wrapper}`", scheme.label()),
                "make the two agree".to_owned(),
            ),
            None => {
                let own = replacement(&object([(
                    wrapper,
                    flows.first().map_or(content.clone(), |(_, alone)| alone.clone()),
                )]));
                let help = if flows.len() > 1 {
                    format!("write a scheme for each flow, the first as {own}")
                } else {
                    format!("write {own}")
                };
                (format!("{} has the 0.3 shape, which {JS} reads as an empty scheme", scheme.label()), help)
            }
        };
        cx.report(scheme.key_finding(&RULE, message).with_help(help));
    }
    for owner in [cx.root].into_iter().chain(cx.all::<AgentSkill>()) {
        requirements(cx, owner);
    }
    if let Some(old) = cx.root.get("authentication") {
        let translation = authentication::translate(&old.to_value());
        let help = match (translation.lacking.is_empty(), translation.schemes.is_empty()) {
            (true, true) => "remove it; a public agent declares nothing".to_owned(),
            (true, false) => format!(
                "write `securitySchemes` as {}, and name them in `securityRequirements`",
                replacement(&translation.schemes.into())
            ),
            (false, _) => {
                "describe each scheme under `securitySchemes`, and name them in `securityRequirements`"
                    .to_owned()
            }
        };
        let is_replaced = cx.is_dual() && member(cx.root, "securitySchemes").is_some();
        let finding = old.key_finding(&RULE, "`authentication` is from A2A 0.1, and later clients ignore it");
        cx.report(finding.with_help(help).with_severity(if is_replaced {
            Severity::Info
        } else {
            Severity::Warning
        }));
    }
}

fn requirements<'a>(cx: &mut Context<'a>, owner: Node<'a>) {
    let Some(old) = owner.get("security") else { return };
    let Some(meaning) = alternatives(&old.to_value()) else {
        let finding =
            old.key_finding(&RULE, "`security` is from before A2A v1.0, and is no list of requirements");
        let help = r#"write `securityRequirements` as `[{"schemes":{"NAME":{"list":["SCOPE"]}}}]`"#;
        return cx.report(finding.with_help(help).with_severity(if old.is_null() {
            Severity::Warning
        } else {
            Severity::Error
        }));
    };
    let help = format!(
        "write `securityRequirements` as {}",
        replacement(&Value::Array(meaning.iter().map(requirement).collect()))
    );
    let (message, help) = match member(owner, "securityRequirements")
        .map(|current| alternatives(&current.to_value()))
    {
        Some(Some(current)) if current == meaning => return,
        Some(_) => {
            ("`security` disagrees with `securityRequirements`".to_owned(), "make the two agree".to_owned())
        }
        None if meaning.is_empty() => (
            "`security` has become `securityRequirements`".to_owned(),
            "remove it, since it is empty".to_owned(),
        ),
        None => (
            format!(
                "`security` has become `securityRequirements`; {JS} drops it, which leaves anonymous access"
            ),
            help,
        ),
    };
    cx.report(old.key_finding(&RULE, message).with_help(help));
}
