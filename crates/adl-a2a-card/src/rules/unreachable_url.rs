use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::code;

use super::addresses;
use super::context::Context;

declare_rule! {
    /// A URL at which no client will find the agent: a placeholder, localhost, or a listen address.
    ///
    /// `0.0.0.0` and `[::]` are what a server binds to. `example.com` and its kin are reserved for
    /// documentation. Publish the address that clients use.
    pub(crate) RULE = "card-unreachable-url", Warning
}

const RESERVED: &[&str] = &["example.com", "example.org", "example.net", "example", "invalid", "test"];
const STAND_INS: &[&str] =
    &["your-", "your_", "yourdomain", "yourcompany", "changeme", "placeholder", "my-domain", "mydomain"];

pub(super) fn check(cx: &mut Context<'_>) {
    for address in addresses::all(cx) {
        let Some(host) = address.url.as_ref().and_then(|url| url.host_str()).map(code) else { continue };
        let is_placeholder = RESERVED.iter().any(|name| address.is_under(name))
            || STAND_INS.iter().any(|word| address.domain().contains(word));
        let message = if address.is_listen_address() {
            format!("{host} is an address to listen on, not one to connect to")
        } else if address.is_loopback() {
            format!("{host} is each client's own machine")
        } else if address.has_template() {
            format!("{} holds a placeholder that was not filled in", address.node.label())
        } else if is_placeholder {
            format!("{host} is a placeholder")
        } else {
            continue;
        };
        cx.report(
            address.node.finding(&RULE, message).with_help("write the public address that clients use"),
        );
    }
}
