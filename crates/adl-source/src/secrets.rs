//! The secrets in a tree, which shows what raw text doesn't: block scalars, escapes, aliases, names.

use adl_diagnostics::Span;
use adl_diagnostics::secrets::{find, find_assigned, is_literal_credential, is_plain_text, is_secret_name};

use crate::{Kind, Node, Source};

/// A secret that is written into a document.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LiteralSecret<'a> {
    /// The value that is, or holds, the secret.
    pub node: Node<'a>,
    /// What to underline.
    pub span: Span,
    /// What it is, with its article: `a GitHub token`.
    pub kind: &'static str,
    /// Whether its own form gave it away, and not only the name that it stands under.
    pub by_form: bool,
}

impl<'a> Node<'a> {
    /// The secrets in this value and below it, told by their form or by their name.
    pub fn secrets(self) -> Vec<LiteralSecret<'a>> {
        let mut found = Vec::new();
        self.walk_containers(&mut |container| {
            let sibling_name = || container.get("name").map_or("", Node::text);
            for (key, value) in container.entries().filter(|&(_, value)| could_hold_one(value)) {
                inspect(if key.text() == "value" { sibling_name() } else { key.text() }, value, &mut found);
            }
            let mut previous = "";
            for item in container.items() {
                if could_hold_one(item) {
                    let own_name = || container.key().map_or("", Node::text);
                    inspect(if previous.starts_with("--") { previous } else { own_name() }, item, &mut found);
                }
                previous = item.text();
            }
        });
        found
    }

    fn walk_containers(self, visit: &mut impl FnMut(Self)) {
        visit(self);
        for &id in self.source.tree.children_of(self.id) {
            if matches!(self.source.tree.node(id).kind, Kind::List | Kind::Map) {
                Self { id, ..self }.walk_containers(visit);
            }
        }
    }
}

#[inline]
fn could_hold_one(node: Node<'_>) -> bool {
    const SHORTEST: usize = 6;
    let data = node.source.tree.node(node.id);
    matches!(data.kind, Kind::String | Kind::Number) && data.content.len() >= SHORTEST
}

fn inspect<'a>(name: &str, node: Node<'a>, found: &mut Vec<LiteralSecret<'a>>) {
    let text = node.text();
    if is_plain_text(text) && !is_secret_name(name) {
        return;
    }
    let mut parts = find(text);
    let by_form = !parts.is_empty();
    if !by_form && is_literal_credential(name, text) && text.split(' ').count() <= 4 {
        return found.push(LiteralSecret { node, span: node.highlight(), kind: "a literal secret", by_form });
    }
    if !by_form {
        parts = find_assigned(text);
    }
    if parts.is_empty() {
        return;
    }
    found.extend(parts.into_iter().map(|part| LiteralSecret {
        node,
        span: node.span_of(part.span.range()),
        kind: part.kind,
        by_form,
    }));
}

/// What a report must hide, beyond what it finds in the raw text.
pub(crate) fn spans(source: &Source) -> Vec<Span> {
    let to_hide = |secret: LiteralSecret<'_>| {
        let data = source.tree.node(secret.node.id);
        match secret.span == secret.node.highlight() {
            true if data.unescaped => data.span.span(),
            // For an alias, the text stands at its anchor.
            true => data.content.span(),
            false => secret.span,
        }
    };
    source.documents().flat_map(Node::secrets).map(to_hide).collect()
}
