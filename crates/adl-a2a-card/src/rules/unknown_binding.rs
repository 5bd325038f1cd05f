use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{closest, code, one_of};
use adl_source::Node;

use super::context::{Context, member};
use super::sdk_misread::PYTHON;

declare_rule! {
    /// A protocol binding that clients won't recognise.
    ///
    /// The core bindings are `JSONRPC`, `HTTP+JSON` and `GRPC`, spelt exactly so. A custom one should be a URI.
    pub(crate) RULE = "card-unknown-binding", Warning
}

const CORE: [&str; 3] = ["JSONRPC", "HTTP+JSON", "GRPC"];

pub(super) fn check(cx: &mut Context<'_>) {
    let old = member(cx.root, "additionalInterfaces")
        .into_iter()
        .flat_map(Node::items)
        .filter_map(|entry| entry.get("transport"));
    let old = old.chain(member(cx.root, "preferredTransport")).filter(|_| !cx.is_dual());
    for binding in old.chain(cx.texts(|name| name == "protocolBinding")).collect::<Vec<_>>() {
        let Some(text) =
            binding.as_str().filter(|text| !text.is_empty() && !CORE.contains(text) && !text.contains(':'))
        else {
            continue;
        };
        let meant = match &*text.to_lowercase() {
            "rest" | "http" | "https" | "json" | "restful" | "http+rest" => Some("HTTP+JSON"),
            "rpc" | "jsonrpc2.0" | "json-rpc 2.0" | "json-rpc-2.0" => Some("JSONRPC"),
            _ => closest(text, CORE),
        };
        let help = meant.map_or_else(
            || format!("use {}, or a URI for a binding of your own", one_of(CORE)),
            |meant| format!("write `{meant}`"),
        );
        cx.report(
            binding
                .finding(
                    &RULE,
                    format!("{} is no core binding, so {PYTHON} skips this interface", code(text)),
                )
                .with_help(help),
        );
    }
}
