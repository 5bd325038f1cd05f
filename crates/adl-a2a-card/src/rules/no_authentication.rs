use adl_diagnostics::declare_rule;
use url::Host;

use super::addresses::{self, Address};
use super::context::{Context, has_content, member};
use crate::legacy::EXTENDED_CARD_FLAGS;

declare_rule! {
    /// A card that asks for no credentials, although its endpoint looks private.
    ///
    /// That is an address in a private range, or a name such as `*.internal` or `/admin`. An extended card
    /// must be served to authenticated callers only, so it needs a scheme too. A public agent needs none.
    pub(crate) RULE = "card-no-authentication", Warning
}

pub(super) fn check(cx: &mut Context<'_>) {
    let has = |key: &str| member(cx.root, key).is_some_and(has_content);
    let has_schemes = has("securitySchemes") || has("authentication");
    let has_requirements = has("securityRequirements") || has("security") || has("authentication");
    let private =
        addresses::all(cx).into_iter().find(|address| address.binding.is_some() && looks_private(address));
    if let Some(address) = private.filter(|_| !has_requirements) {
        let (lacks, help) = if has_schemes {
            ("requires none of its schemes", "name a scheme in `securityRequirements`")
        } else {
            ("declares no authentication", "add `securitySchemes` and `securityRequirements`")
        };
        cx.report(
            address
                .node
                .finding(&RULE, format!("this endpoint looks private, but the card {lacks}"))
                .with_help(help),
        );
    }
    let current =
        member(cx.root, "capabilities").and_then(|capabilities| member(capabilities, "extendedAgentCard"));
    let flag = current.or_else(|| EXTENDED_CARD_FLAGS.iter().find_map(|flag| cx.root.get(flag)));
    if let Some(flag) = flag.filter(|&flag| flag.as_bool() == Some(true) && !has_schemes) {
        let finding =
            flag.finding(&RULE, "an extended card needs authentication, and this card declares no scheme");
        cx.report(finding.with_help("add `securitySchemes`, or switch the extended card off"));
    }
}

fn looks_private(address: &Address<'_>) -> bool {
    let path = address.url.as_ref().map_or("", |url| url.path());
    let mut words = address.domain().split(['.', '-']).chain(path.split('/'));
    match address.host() {
        _ if address.is_loopback() || address.is_listen_address() => false,
        Some(Host::Ipv4(ip)) if ip.is_private() || ip.is_link_local() => true,
        Some(Host::Ipv6(ip)) if ip.is_unique_local() || ip.is_unicast_link_local() => true,
        Some(Host::Domain(name)) if !name.contains(['.', '{']) => true,
        _ => {
            ["local", "lan", "svc"].iter().any(|name| address.is_under(name))
                || words.any(|word| matches!(word, "internal" | "intranet" | "private" | "corp" | "admin"))
        }
    }
}
