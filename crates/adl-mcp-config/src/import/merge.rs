//! Putting imported servers into a manifest's text.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Pointer, Report};
use adl_model::{Mcp, McpServer};
use adl_source::edit::{self, EditError};
use adl_source::{DataError, Node, ReadError, Source, Value};

use super::rules::{REPLACED, SWITCHED_OFF};

/// A manifest with imported servers in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The new manifest. Validate it before writing its `to_bytes()`.
    pub source: Source,
    /// The names of the servers that are new.
    pub added: Vec<String>,
    /// The names of those that took the place of a different one.
    pub replaced: Vec<String>,
    /// The names of those that were there already.
    pub unchanged: Vec<String>,
    /// Findings on the lines of the manifest as it was.
    pub report: Report,
}

/// Why servers could not be put into a manifest.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// The file is not one faultless YAML or JSON document.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The document is something else.
    #[error("this is no manifest: it needs `kind: Agent` and a `spec`")]
    NotAManifest,
    /// A server could not be written as a value.
    #[error(transparent)]
    Unwritable(#[from] DataError),
    /// The text could not be changed without changing something else.
    #[error(transparent)]
    Edit(#[from] EditError),
}

/// Adds the servers of `mcp` to `manifest`, keeping its comments, its settings and its other servers.
///
/// A server of the same name is replaced if it differs. A new block is enabled, and one that is there
/// is never switched on. Merging the same servers again changes nothing.
///
/// # Errors
/// If `manifest` is none, or the place to change is shared through a YAML alias.
pub fn merge(manifest: &Source, mcp: &Mcp) -> Result<Merged, MergeError> {
    let root = manifest.document()?;
    if root.get("kind").map(Node::text) != Some("Agent") || root.get("spec").is_none() {
        return Err(MergeError::NotAManifest);
    }
    let pointer = Pointer::root().key("spec").key("agent").key("mcp");
    let list = pointer.clone().key("servers");
    let block = root.at(pointer.as_str()).filter(|block| !block.is_null());
    let present: Vec<Node<'_>> = root.at(list.as_str()).into_iter().flat_map(Node::items).collect();
    let (mut added, mut replaced, mut unchanged) = (Vec::new(), Vec::new(), Vec::new());
    let (mut edits, mut findings) = (Vec::new(), Vec::new());
    for server in mcp.servers() {
        let name = server.name.clone();
        let value = Value::from_serialize(server)?;
        match present.iter().find(|old| old.get("name").is_some_and(|old| old.text() == name)) {
            Some(&old) if is_same(old, server) => unchanged.push(name),
            Some(&old) => {
                let message =
                    format!("server {} differs from the imported one, which replaces it", code(&name));
                findings.push(old.get("name").unwrap_or(old).finding(&REPLACED, message));
                edits.push(edit::set(old.pointer(), value));
                replaced.push(name);
            }
            None => {
                edits.push(edit::insert(list.clone().key("-"), value));
                added.push(name);
            }
        }
    }
    match block {
        None if edits.is_empty() => {}
        None => edits = vec![edit::set(pointer, Value::from_serialize(mcp)?)],
        Some(block) if block.get("enabled").and_then(Node::as_bool) == Some(true) => {}
        Some(block) => {
            let finding =
                block.get("enabled").unwrap_or(block).finding(&SWITCHED_OFF, "MCP is not enabled here");
            findings.push(finding.with_help("set `enabled: true` to use the servers"));
        }
    }
    let source = if edits.is_empty() { manifest.clone() } else { manifest.edit(0, &edits)? };
    Ok(Merged { source, added, replaced, unchanged, report: manifest.report(findings).incomplete().build() })
}

/// An empty list or mapping means the same as none.
fn is_same(old: Node<'_>, new: &McpServer) -> bool {
    old.to_type::<McpServer>().is_ok_and(|mut old| {
        old.args.take_if(|args| args.is_empty());
        old.env.take_if(|env| env.is_empty());
        old.headers.take_if(|headers| headers.is_empty());
        Value::from_serialize(&old).ok() == Value::from_serialize(new).ok()
    })
}

/// The variables that `manifest` uses outside the servers called `names`.
pub(super) fn variables_beside(manifest: &Source, names: &[&str]) -> Vec<String> {
    let mut variables = Vec::new();
    for root in manifest.documents() {
        let servers = root.at("/spec/agent/mcp/servers").into_iter().flat_map(Node::items);
        let going: Vec<_> = servers
            .filter(|server| server.get("name").is_some_and(|name| names.contains(&name.text())))
            .collect();
        root.walk(&mut |node| {
            if node.text().contains("${")
                && !std::iter::successors(Some(node), |node| node.parent())
                    .any(|outer| going.contains(&outer))
            {
                variables.extend(super::variables_in(node.text()));
            }
        });
    }
    variables
}
