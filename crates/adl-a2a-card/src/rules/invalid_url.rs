use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::code;

use super::addresses;
use super::context::Context;

declare_rule! {
    /// An address that is no absolute URL.
    ///
    /// A gRPC interface may also be `host:port`, a custom binding may use a scheme of its own, and an icon
    /// may be a `data:` URL. All else is `https:` or `http:`.
    pub(crate) RULE = "card-invalid-url", Error
}

pub(super) fn check(cx: &mut Context<'_>) {
    for address in addresses::all(cx) {
        let text = address.node.text();
        let is_icon = address.node.key().is_some_and(|key| key.text().starts_with("icon"));
        let is_custom = address.binding.is_some_and(|binding| !matches!(binding, "JSONRPC" | "HTTP+JSON"));
        let help = match address.url.as_ref().map(|url| url.scheme()) {
            Some("https" | "http") => continue,
            Some("data") if is_icon => continue,
            Some(_) if is_custom => continue,
            None if address.has_template() => {
                "fill in the placeholder before the card is published".to_owned()
            }
            None if text.contains(char::is_whitespace) => {
                "remove the spaces, or write them as `%20`".to_owned()
            }
            None if !text.contains(":/") && !text.starts_with(['/', '.']) && text.contains(['.', ':']) => {
                format!("write {}", code(&format!("https://{text}")))
            }
            _ => "write the whole address, starting with `https://`".to_owned(),
        };
        cx.report(address.node.finding(&RULE, format!("{} is no usable URL", code(text))).with_help(help));
    }
}
