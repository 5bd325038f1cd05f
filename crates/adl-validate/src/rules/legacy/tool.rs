use std::collections::HashSet;

use adl_diagnostics::wording::{closest, code};
use adl_diagnostics::{Edit, Fix, declare_rule};
use adl_model::Builtin;
use adl_source::{Node, Value, edit};

use crate::Context;
use crate::rules::support::is_blank;

declare_rule! {
    /// A tool in the first shape that ADL had: without an `id`, or with inline source code.
    ///
    /// Add `id` (the old `name`) and `tags`. `implementation` has no successor: that code belongs in
    /// the tool's own file in the generated project.
    ///
    /// ```yaml
    /// tools:
    ///   - id: get_tide
    ///     name: get_tide
    ///     description: Gives the next high tide.
    ///     tags: [tides]
    ///     schema: {type: object}
    /// ```
    pub(crate) RULE = "legacy-tool", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let mut known_ids = None;
    for tool in cx.items("/spec/tools") {
        let implementation = tool.get("implementation");
        if lacks_id(tool) {
            let name = tool.get("name").map_or("", Node::text);
            let mut help = format!("add {}", code(&format!("id: {}", name.replace(['-', ' '], "_"))));
            if tool.get("tags").is_none() {
                help.push_str(" and `tags`");
            }
            if implementation.is_some() {
                help.push_str(", and move `implementation` into the generated project");
            }
            let finding =
                tool.finding(&RULE, format!("tool {} has the old shape, without an `id`", code(name)));
            let fix = fix(tool, known_ids.get_or_insert_with(|| ids(cx)));
            cx.report_instead(finding.with_help(help).with_fix(fix), implementation, &[(tool, "id")]);
        } else if let Some(implementation) = implementation {
            let finding = implementation.key_finding(&RULE, "a tool no longer carries its `implementation`");
            cx.report_instead(
                finding
                    .with_help("move the code into the generated project, and remove the key")
                    .with_fix(fix(tool, known_ids.get_or_insert_with(|| ids(cx)))),
                [implementation],
                &[],
            );
        }
    }
}

fn lacks_id(tool: Node<'_>) -> bool {
    let has_some_id =
        tool.get("id").is_some() || tool.entries().any(|(key, _)| closest(key.text(), ["id"]).is_some());
    !has_some_id && tool.get("name").and_then(Node::as_str).is_some() && tool.get("schema").is_some()
}

fn fix(tool: Node<'_>, ids: &mut HashSet<String>) -> Option<Fix> {
    let (mut edits, mut notes) = (Vec::new(), Vec::new());
    let id = if lacks_id(tool) {
        let id = free_id(tool.get("name")?.text(), ids)?;
        edits.push(edit::insert(tool.pointer().key("id"), &*id));
        notes.push(format!("choose the id {}", code(&id)));
        id
    } else {
        tool.get("id")?.as_str()?.to_owned()
    };
    if let Some(tags) = default_tags(tool, &id).filter(|_| Builtin::from_id(&id).is_none()) {
        edits.push(tags);
        notes.push("choose the id as the only tag".to_owned());
    }
    if let Some(implementation) = tool.get("implementation") {
        edits.push(Edit::Remove { pointer: implementation.pointer() });
        notes.push("drop `implementation`, whose code belongs in the generated project".to_owned());
    }
    Some(Fix::safe(notes.join("; "), edits))
}

/// The ids under `spec.tools`.
pub(super) fn ids(cx: &Context<'_>) -> HashSet<String> {
    cx.items("/spec/tools").filter_map(|tool| Some(tool.get("id")?.text().to_owned())).collect()
}

/// `name` as a tool's id, which no built-in tool has.
pub(super) fn legal_id(name: &str) -> Option<String> {
    let id = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    match id.chars().next().filter(|_| name.is_ascii())? {
        '0'..='9' => Some(format!("tool_{id}")),
        _ if Builtin::from_id(&id).is_some() => Some(format!("{id}_tool")),
        _ => Some(id),
    }
}

/// A legal id that is not yet among `ids`, and is added to them.
pub(super) fn free_id(name: &str, ids: &mut HashSet<String>) -> Option<String> {
    let id = legal_id(name)?;
    let numbered = (2..100).map(|number| format!("{id}_{number}"));
    std::iter::once(id.clone()).chain(numbered).find(|id| ids.insert(id.clone()))
}

pub(super) fn default_tags(tool: Node<'_>, id: &str) -> Option<Edit> {
    tool.get("tags")
        .is_none_or(is_blank)
        .then(|| edit::set(tool.pointer().key("tags"), vec![Value::from(id)]))
}
