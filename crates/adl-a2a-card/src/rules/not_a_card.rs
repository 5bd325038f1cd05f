use adl_diagnostics::{Diagnostic, Span, declare_rule};
use adl_source::{Kind, Node, Source};

use crate::AgentCard;

declare_rule! {
    /// A file in another format, such as an ADL manifest, an OpenAPI document or an HTML page.
    ///
    /// Unrelated formats use the names `agent.json` and `agent-card.json` too.
    pub(crate) RULE = "not-a-card", Error
}

pub(crate) fn check(root: Node<'_>) -> Option<Diagnostic> {
    let has = |key: &str| root.get(key).is_some();
    let format = match root.kind() {
        Kind::Map if has("apiVersion") && has("kind") => return Some(manifest(root)),
        Kind::Map if has("openapi") || has("swagger") => "an OpenAPI document",
        Kind::Map
            if root.entries().len() == 0
                || root.entries().any(|(key, _)| AgentCard::MESSAGE.field(key.text()).is_some()) =>
        {
            return None;
        }
        Kind::Map if has("mcpServers") => "an MCP host's settings file",
        Kind::Map => "another kind of document",
        Kind::List => "a list",

        _ => "plain text",
    };
    Some(finding(format).at(root.highlight()))
}

pub(crate) fn check_unparsed(source: &Source) -> Option<Diagnostic> {
    let is_markup = source.text().trim_start().starts_with('<') && !source.text().starts_with("<<");
    is_markup.then(|| finding("HTML or XML").at(Span::new(0, 1)))
}

fn manifest(root: Node<'_>) -> Diagnostic {
    let is_adl = root.get("kind").is_some_and(|kind| kind.text() == "Agent");
    if is_adl {
        finding("an ADL manifest")
            .with_help("check it with `adl validate`, or make a card from it with `adl card generate`")
    } else {
        finding("a Kubernetes resource")
    }
    .at(root.highlight())
}

fn finding(format: &str) -> Diagnostic {
    Diagnostic::new(&RULE, format!("this is {format}, not an Agent Card"))
        .with_help("a card is a JSON object with `name`, `supportedInterfaces` and `skills`")
}
