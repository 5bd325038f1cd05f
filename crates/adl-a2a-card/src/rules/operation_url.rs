use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::code;

use super::addresses;
use super::context::Context;

declare_rule! {
    /// An interface whose URL is one operation's path, or the card's own.
    ///
    /// A client adds `/message:send` and the like to an `HTTP+JSON` URL, and posts every JSON-RPC method
    /// to one URL.
    ///
    /// ```json
    /// {"url": "https://tides.dev/a2a/message:send"}
    /// ```
    pub(crate) RULE = "card-operation-url", Warning
}

const ENDINGS: &[&str] = &[
    "/message:send",
    "/message:stream",
    "/message/send",
    "/message/stream",
    "/tasks/send",
    "/tasks/sendSubscribe",
    "/tasks/get",
    "/SendMessage",
    "/SendStreamingMessage",
    "/extendedAgentCard",
    "/.well-known/agent-card.json",
    "/.well-known/agent.json",
];

pub(super) fn check(cx: &mut Context<'_>) {
    for address in addresses::all(cx).iter().filter(|address| address.binding.is_some()) {
        let Some(url) = &address.url else { continue };
        let rest_only = (address.binding == Some("HTTP+JSON")).then_some(&"/tasks");
        if let Some(ending) = ENDINGS
            .iter()
            .chain(rest_only)
            .find(|ending| url.path().trim_end_matches('/').ends_with(**ending))
        {
            let finding = address.node.finding(
                &RULE,
                format!("the endpoint ends in `{ending}`, which names one resource and not the agent"),
            );
            let base = address.node.text().rsplit_once(ending).map_or("", |(base, _)| base);
            cx.report(finding.with_help(format!("give the base URL, such as {}", code(base))));
        }
    }
}
