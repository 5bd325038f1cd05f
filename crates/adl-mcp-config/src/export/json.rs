//! Editing a JSON host's file.

use adl_diagnostics::{Edit, Pointer};
use adl_source::{Kind, Node, Source, Syntax, Value, edit};

use super::Export;
use super::merge::{MergeError, Plan, Step, encode_like};
use crate::Host;

/// The edited file, unless nothing changes.
pub(super) fn merge<'a>(export: &'a Export, file: &[u8]) -> Result<(Option<Vec<u8>>, Plan<'a>), MergeError> {
    let source = Source::parse_as(file, Syntax::JsonWithComments);
    let decoded = adl_source::decode(file).map_err(MergeError::new)?;
    if source.documents().len() == 0 {
        // Only white space and comments may come before a whole new document.
        let separator = if decoded.trim().is_empty() || decoded.ends_with('\n') { "" } else { "\n" };
        let text = format!(
            "{}{separator}{}",
            if decoded.trim().is_empty() { "" } else { &decoded },
            export.document()
        );
        if Source::parse_as(&text, Syntax::JsonWithComments).document().is_ok() {
            let plan = export.plan(None)?;
            return Ok(((!plan.steps.is_empty()).then(|| encode_like(file, &decoded, &text)), plan));
        }
    }
    let root = source.document().map_err(MergeError::new)?;
    if root.kind() != Kind::Map {
        return Err(MergeError::new("the file does not hold a JSON object"));
    }
    let section = section(export, root);
    let plan = export.plan(root.at(section.as_str()).map(Node::to_value).as_ref())?;
    if plan.steps.is_empty() {
        return Ok((None, plan));
    }
    let at = |server: &str| section.clone().key(server);
    let edits = plan.steps.iter().map(|step| match *step {
        Step::Add { server, fields } => edit::set(at(server), Value::Object(fields.clone())),
        Step::Set { server, key, value } => edit::set(at(server).key(key), value.clone()),
        Step::Remove { server, key } => Edit::Remove { pointer: at(server).key(key) },
    });
    let edited = source.edit(0, &edits.collect::<Vec<_>>()).map_err(MergeError::new)?;
    Ok((Some(edited.to_bytes()), plan))
}

/// Where this file keeps its servers.
fn section(export: &Export, root: Node<'_>) -> Pointer {
    let is_server = |(_, value): (_, Node<'_>)| value.get("command").or(value.get("url")).is_some();
    let has_usual = root.get(export.dialect.section).is_some();
    match export.host {
        // VS Code's `settings.json`.
        Host::VsCode if !has_usual && root.get("mcp").is_some() => Pointer::root().key("mcp").key("servers"),
        // A plugin's file, which has no wrapper.
        Host::ClaudeCode
            if !has_usual && root.entries().next().is_some() && root.entries().all(is_server) =>
        {
            Pointer::root()
        }
        _ => Pointer::root().key(export.dialect.section),
    }
}
