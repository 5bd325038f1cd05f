use std::collections::HashSet;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Severity, declare_rule};
use adl_source::{Node, Value};

use super::context::{Context, member};
use super::replacement;
use crate::AgentInterface;
use crate::legacy::interfaces::{address, described_by, major_minor, stated_version};
use crate::legacy::{EXTENDED_CARD_FLAGS, items, text};

declare_rule! {
    /// A field from before A2A v1.0, with its replacement.
    ///
    /// A card is not wrong for its age, but v1.0 clients may not read these fields. `adl card migrate`
    /// rewrites them all. Old fields that agree with their v1.0 counterparts serve both generations of
    /// client, and are only noted; ones that disagree tell the two different things.
    ///
    /// | Old | v1.0 |
    /// |---|---|
    /// | `url`, `preferredTransport`, `additionalInterfaces`, `protocolVersion` | `supportedInterfaces` |
    /// | `supportsAuthenticatedExtendedCard` | `capabilities.extendedAgentCard` |
    /// | `capabilities.stateTransitionHistory` | nothing |
    /// | `provider.name`, which no version had | `provider.organization` |
    pub(crate) RULE = "card-legacy-field", Warning
}

pub(super) fn check(cx: &mut Context<'_>) {
    if cx.is_dual() {
        both_generations(cx);
    } else {
        old_endpoints(cx);
    }
    let capabilities = member(cx.root, "capabilities");
    for flag in EXTENDED_CARD_FLAGS
        .iter()
        .filter_map(|key| cx.root.get(key))
        .filter(|flag| flag.as_bool().is_some())
        .collect::<Vec<_>>()
    {
        let help = format!("write `\"extendedAgentCard\": {}` in `capabilities`", flag.text());
        match capabilities
            .and_then(|capabilities| member(capabilities, "extendedAgentCard"))
            .and_then(Node::as_bool)
        {
            current if cx.is_dual() && flag.as_bool() == Some(current.unwrap_or(false)) => {}
            Some(current) if flag.as_bool() != Some(current) => report(
                cx,
                flag,
                "disagrees with `capabilities.extendedAgentCard`",
                "make the two agree".to_owned(),
            ),
            _ => report(cx, flag, "has moved in A2A v1.0", help),
        }
    }
    if let Some(history) = capabilities
        .and_then(|capabilities| capabilities.get("stateTransitionHistory"))
        .filter(|_| !cx.is_dual())
    {
        report(cx, history, "was removed in A2A v1.0", "remove it; nothing takes its place".to_owned());
    }
    if let Some(name) = cx.root.at("/provider/name") {
        let has_successor = cx.root.at("/provider/organization").is_some();
        report(
            cx,
            name,
            "is no field of a provider",
            if has_successor {
                "remove it; `organization` is the name"
            } else {
                "rename it to `organization`"
            }
            .to_owned(),
        );
    }
    for transport in cx.all::<AgentInterface>().into_iter().filter_map(|interface| interface.get("transport"))
    {
        report(
            cx,
            transport,
            "has been renamed in A2A v1.0",
            "write `protocolBinding` in its place".to_owned(),
        );
    }
}

fn old_endpoints(cx: &mut Context<'_>) {
    let interfaces = described_by(&cx.value);
    let (main, others) = interfaces.split_at(usize::from(text(&cx.value, "url").is_some()));
    let version = stated_version(&cx.value).unwrap_or_default();
    let binding = text(&cx.value, "preferredTransport").unwrap_or("JSONRPC");
    let further = if others.is_empty() {
        "remove it; it only repeats `url`".to_owned()
    } else {
        format!("add these to `supportedInterfaces`: {}", replacement(&others.to_vec().into()))
    };
    let per_interface = format!(
        "write {} in each entry of `supportedInterfaces`",
        code(&format!("\"protocolVersion\": \"{version}\""))
    );
    let helps = [
        (
            "url",
            if main.is_empty() {
                "give the URL in `supportedInterfaces`".to_owned()
            } else {
                format!("write `supportedInterfaces` as {}", replacement(&main.to_vec().into()))
            },
        ),
        (
            "preferredTransport",
            format!(
                "write {} in the first entry of `supportedInterfaces`",
                code(&format!("\"protocolBinding\": \"{binding}\""))
            ),
        ),
        ("additionalInterfaces", further),
        ("protocolVersion", per_interface.clone()),
        ("protocolVersions", per_interface),
    ];
    for (key, help) in helps {
        if let Some(old) = cx.root.get(key) {
            report(cx, old, "has moved into `supportedInterfaces` in A2A v1.0", help);
        }
    }
}

fn both_generations(cx: &mut Context<'_>) {
    let Some(url) = cx.root.get("url") else { return };
    let current = items(&cx.value, "supportedInterfaces");
    let known: HashSet<_> = current.iter().map(address).collect();
    let urls: HashSet<&String> = known.iter().map(|(url, _)| url).collect();
    let old = described_by(&cx.value);
    let stray = old.iter().position(|interface| !known.contains(&address(interface)));
    let versions = || current.iter().map(|interface| text(interface, "protocolVersion").map(major_minor));
    let version_differs = stated_version(&cx.value)
        .is_some_and(|stated| versions().all(|own| own.is_some_and(|own| own != stated)));
    let relies_on_root = versions().any(|own| own.is_none());

    let culprit = match stray {
        Some(0) if urls.contains(&address(&old[0]).0) => cx.root.get("preferredTransport").or(Some(url)),
        Some(0) => Some(url),
        Some(_) => cx.root.get("additionalInterfaces"),
        None => cx.root.get("protocolVersion").filter(|_| version_differs),
    };
    if let Some(culprit) = culprit {
        let interface: &Value = old.get(stray.unwrap_or(0)).unwrap_or(&Value::Null);
        let help = format!("correct it, or add {} to `supportedInterfaces`", replacement(interface));
        report(
            cx,
            culprit,
            "disagrees with `supportedInterfaces`, so old and new clients are told different things",
            help,
        );
    } else if let Some(version) = cx.root.get("protocolVersion").filter(|_| relies_on_root) {
        let help = format!(
            "write {} in each entry of `supportedInterfaces`",
            code(&format!("\"protocolVersion\": \"{}\"", major_minor(version.text())))
        );
        report(cx, version, "has moved into `supportedInterfaces` in A2A v1.0", help);
    } else {
        let finding = url.key_finding(&RULE, "this card also serves clients from before A2A v1.0");
        cx.report(
            finding
                .with_help(
                    "strict v1.0 parsers refuse the old fields; remove them when no old client is left",
                )
                .with_severity(Severity::Info),
        );
    }
}

fn report(cx: &mut Context<'_>, value: Node<'_>, predicate: &str, help: String) {
    cx.report(value.key_finding(&RULE, format!("{} {predicate}", value.label())).with_help(help));
}
