use adl_diagnostics::wording::{closest, code};
use adl_diagnostics::{Severity, declare_rule};
use adl_source::{Kind, Node};

use super::context::{Context, Object, member};
use crate::layout::Presence;
use crate::legacy::EXTENDED_CARD_FLAGS;
use crate::legacy::interfaces::ROOT_KEYS;
use crate::legacy::security::wrapper_of;
use crate::{AgentCapabilities, AgentCard, AgentInterface};

declare_rule! {
    /// A member that A2A v1.0 doesn't define, or spells otherwise.
    ///
    /// Clients drop it, and a strict ProtoJSON parser refuses the whole card. Data of your own belongs in
    /// an extension's `params`. A member that starts with `x-` or `x_` is only noted.
    ///
    /// ```json
    /// {"defaultOutputMode": ["text/plain"], "icon_url": "…"}
    /// ```
    pub(crate) RULE = "card-unknown-field", Warning
}

pub(super) fn check(cx: &mut Context<'_>) {
    for object in cx.objects.clone() {
        let is_unrecognised_choice = object.message.fields[0].presence == Presence::OneOf
            && super::invalid_security_scheme::chosen(object).is_empty();
        if is_unrecognised_choice {
            continue;
        }
        for (key, _) in object.node.entries().filter(|&(key, _)| !is_reported_elsewhere(object, key)) {
            let name = key.text();
            let finding = match object.message.field(name) {
                Some(field) if field.name == name => continue,
                Some(field) if object.node.get(field.name).is_some() => key
                    .finding(&RULE, format!("`{name}` and `{}` are the same field, set twice", field.name))
                    .with_help(format!("keep `{}`", field.name))
                    .with_severity(Severity::Error),
                Some(field) => key
                    .finding(
                        &RULE,
                        format!("`{name}` is the proto's name, which only ProtoJSON readers take"),
                    )
                    .with_help(format!("write `{}`", field.name)),
                None => {
                    let is_extension = name.starts_with("x-") || name.starts_with("x_") || name == "$schema";
                    let finding = key.finding(
                        &RULE,
                        format!("{} is no field of {}, so clients drop it", code(name), object.message.name),
                    );
                    finding.with_help(help(object, name)).with_severity(if is_extension {
                        Severity::Info
                    } else {
                        Severity::Warning
                    })
                }
            };
            cx.report(finding);
        }
    }
}

fn help(object: Object<'_>, name: &str) -> String {
    if let Some(meant) = closest(name, object.message.fields.iter().map(|field| field.name)) {
        format!("did you mean `{meant}`?")
    } else if object.is::<AgentCard>() && AgentCapabilities::MESSAGE.field(name).is_some() {
        "move it into `capabilities`".to_owned()
    } else if object.is::<AgentCard>() && AgentInterface::MESSAGE.field(name).is_some() {
        "move it into each entry of `supportedInterfaces`".to_owned()
    } else {
        "remove it, or move it into the `params` of an extension".to_owned()
    }
}

fn is_reported_elsewhere(object: Object<'_>, key: Node<'_>) -> bool {
    let name = key.text();
    let is_old = match object.message.name {
        "AgentCard" => {
            ROOT_KEYS.contains(&name)
                || EXTENDED_CARD_FLAGS.contains(&name)
                || matches!(name, "security" | "authentication")
        }
        "AgentCapabilities" => name == "stateTransitionHistory",
        "AgentInterface" => name == "transport",
        "AgentProvider" => name == "name",
        "AgentSkill" => name == "security",
        "SecurityRequirement" => object.node.get(name).is_some_and(|scopes| scopes.kind() == Kind::List),
        "SecurityScheme" => {
            object.message.field(name).is_none()
                && object.node.get("type").is_some_and(|kind| wrapper_of(kind.text()).is_some())
        }
        _ => object.is_old && matches!(name, "type" | "in"),
    };
    let mut lacking =
        object.message.fields.iter().filter(|field| {
            field.presence == Presence::Required && member(object.node, field.name).is_none()
        });
    is_old
        || object.message.field(name).is_none() && lacking.any(|field| closest(name, [field.name]).is_some())
}
