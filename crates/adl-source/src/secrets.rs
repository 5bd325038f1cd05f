//! Secrets that only the tree shows: in block scalars, behind escapes, aliases or a flag.

use adl_diagnostics::Span;
use adl_diagnostics::secrets::{find, is_literal_credential};

use crate::{Kind, Node, Source};

pub(crate) fn spans(source: &Source) -> Vec<Span> {
    let mut spans = Vec::new();
    for root in source.documents() {
        root.walk(&mut |node| {
            let named = node.entries().map(|(key, value)| (key.text(), value));
            let flags =
                node.items().zip(node.items().skip(1)).filter(|(flag, _)| flag.text().starts_with("--"));
            for (name, value) in named.chain(flags.map(|(flag, value)| (flag.text(), value))) {
                if is_literal_credential(name, value.text()) {
                    spans.push(text_span(value));
                }
            }
            let data = source.tree.node(node.id);
            if node.kind() == Kind::String && data.unescaped {
                // The raw text is searched as well; this catches a token that an escape or a fold splits.
                let written = &source.text()[node.span().range()];
                let secrets = find(node.text());
                if secrets.len() > find(written).len() {
                    spans.push(node.span());
                }
            }
        });
    }
    spans
}

/// Where a scalar's text stands; for an alias, that is at its anchor.
fn text_span(node: Node<'_>) -> Span {
    let data = node.source.tree.node(node.id);
    if data.unescaped { node.span() } else { data.content.span() }
}
