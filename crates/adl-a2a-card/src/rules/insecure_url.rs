use adl_diagnostics::declare_rule;

use super::addresses;
use super::context::Context;

declare_rule! {
    /// A URL without TLS.
    ///
    /// A2A asks for HTTPS in production. Over plain HTTP, messages and credentials can be read and changed
    /// on their way.
    pub(crate) RULE = "card-insecure-url", Warning
}

pub(super) fn check(cx: &mut Context<'_>) {
    for address in
        addresses::all(cx).iter().filter(|address| !address.is_loopback() && !address.is_listen_address())
    {
        if let Some(scheme @ ("http" | "ws")) = address.url.as_ref().map(|url| url.scheme()) {
            let finding = address.node.finding(&RULE, format!("{} is not encrypted", address.node.label()));
            cx.report(finding.with_help(format!("serve it over TLS, and write `{scheme}s://`")));
        }
    }
}
