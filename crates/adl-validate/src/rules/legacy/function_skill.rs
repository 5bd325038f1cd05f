use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{all_of, code};
use adl_model::{Builtin, Tool};
use adl_source::Node;

use crate::Context;

declare_rule! {
    /// A callable function under `spec.skills`.
    ///
    /// Skills are Markdown playbooks now, and functions are `spec.tools`. A tool keeps `id`, `name`,
    /// `description`, `tags`, `schema` and `inject`. It has no `examples`, `inputModes`, `outputModes` or
    /// `implementation`, and a `parameters` list becomes its `schema`.
    pub(crate) RULE = "legacy-function-skill", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    for skill in cx.items("/spec/skills").filter(|&skill| is_function(skill)) {
        let id = skill.get("id").or(skill.get("name")).map_or("", Node::text);
        let keys = skill.entries().map(|(key, _)| key.text());
        let dropped: Vec<&str> =
            keys.filter(|key| !Tool::KEYS.contains(key) && *key != "parameters").collect();
        let mut help = "move it to `spec.tools`".to_owned();
        if skill.get("parameters").is_some() && skill.get("schema").is_none() {
            help.push_str(", with `parameters` written as a JSON Schema under `schema`");
        }
        if !dropped.is_empty() {
            help.push_str(&format!(", without {}", all_of(dropped)));
        }
        if Builtin::from_id(id).is_some() {
            help.push_str("; it needs a new id there, since this one is a built-in tool's");
        } else if id.contains('-') {
            help.push_str("; its id takes `_` for `-` there");
        }
        let finding =
            skill.finding(&RULE, format!("skill {} is a function, which ADL now calls a tool", code(id)));
        cx.report_instead(finding.with_help(help), skill.entries().map(|(_, value)| value), &[(skill, "id")]);
    }
}

pub(crate) fn is_function(skill: Node<'_>) -> bool {
    ["schema", "inject", "parameters"].iter().any(|key| skill.get(key).is_some())
        || skill.get("type").is_some_and(|kind| kind.text() == "function")
}
