//! `$ref` within one document: pointers, `$id` anchors and embedded resources.

use std::collections::HashMap;

use adl_diagnostics::wording::code;
use adl_source::{Kind, Node, ReadError};
use percent_encoding::percent_decode_str;
use url::Url;

use super::document::refuse;

pub(super) struct References<'a> {
    by_uri: HashMap<Url, Node<'a>>,
}

impl<'a> References<'a> {
    pub(super) fn new(root: Node<'a>) -> Self {
        let mut by_uri = HashMap::new();
        by_uri.extend(base_of(root).map(|base| (base, root)));
        root.walk(&mut |node| {
            if let Some(uri) =
                id_of(node).and_then(|id| join(node.parent().and_then(base_of).or_else(unnamed)?, id))
            {
                by_uri.entry(uri).or_insert(node);
            }
        });
        Self { by_uri }
    }

    /// The schema that `reference`, the value of a `$ref`, names.
    pub(super) fn resolve(&self, reference: Node<'a>) -> Result<Node<'a>, ReadError> {
        let fail = |problem: &str| refuse(reference, format!("`$ref` {} {problem}", code(reference.text())));
        let uri = base_of(reference)
            .and_then(|base| join(base, reference.text()))
            .ok_or_else(|| fail("is no URI"))?;
        let resource = self.by_uri.get(&without_fragment(uri.clone()));
        let resource =
            resource.ok_or_else(|| fail("is outside this file, and references are never fetched"))?;
        let fragment = percent_decode_str(uri.fragment().unwrap_or_default()).decode_utf8_lossy();
        let target =
            if fragment.starts_with('/') { resource.at(&fragment) } else { self.by_uri.get(&uri).copied() };
        match target {
            Some(schema) if matches!(schema.kind(), Kind::Map | Kind::Bool) => Ok(schema),
            Some(other) => Err(fail(&format!("points at {}, not at a schema", other.kind().describe()))),
            None => Err(fail("points at nothing in this schema")),
        }
    }
}

/// Draft-07 ignores all that stands beside a `$ref`; the root's `$id` still names the file.
fn id_of(schema: Node<'_>) -> Option<&str> {
    schema.get("$id").filter(|_| schema.get("$ref").is_none() || schema.parent().is_none())?.as_str()
}

fn base_of(node: Node<'_>) -> Option<Url> {
    let outer = node.parent().map_or_else(unnamed, base_of)?;
    Some(id_of(node).and_then(|id| join(outer.clone(), id)).map_or(outer, without_fragment))
}

fn unnamed() -> Option<Url> {
    Url::parse("json-schema:///").ok()
}

fn join(base: Url, reference: &str) -> Option<Url> {
    let uri = if reference.is_empty() { base } else { base.join(reference).ok()? };
    Some(if uri.fragment() == Some("") { without_fragment(uri) } else { uri })
}

fn without_fragment(mut uri: Url) -> Url {
    uri.set_fragment(None);
    uri
}
