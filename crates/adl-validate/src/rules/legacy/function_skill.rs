use std::collections::HashSet;

use adl_diagnostics::wording::{all_of, code};
use adl_diagnostics::{Edit, Fix, declare_rule};
use adl_model::{Builtin, Tool};
use adl_source::{Kind, Map, Node, Value, edit};

use super::migration::{covers, pointer};
use super::tool::{default_tags, free_id, ids, legal_id};
use crate::Context;

declare_rule! {
    /// A callable function under `spec.skills`.
    ///
    /// Skills are Markdown playbooks now, and functions are `spec.tools`. A tool keeps `id`, `name`,
    /// `description`, `tags`, `schema` and `inject`. It has no `examples`, `inputModes`, `outputModes` or
    /// `implementation`, and a `parameters` list becomes its `schema`.
    pub(crate) RULE = "legacy-function-skill", Error
}

/// What a function skill had, and a tool has no place for.
const DROPPED: &[&str] = &["examples", "inputModes", "outputModes", "implementation", "type", "output"];

pub(crate) fn check(cx: &mut Context<'_>) {
    let mut ids = ids(cx);
    let mut for_all = rename_list(cx);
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
        let fix = for_all.take().or_else(|| move_one(cx, skill, &mut ids));
        cx.report_instead(
            finding.with_help(help).with_fix(fix),
            skill.entries().map(|(_, value)| value),
            &[(skill, "id")],
        );
    }
}

pub(crate) fn is_function(skill: Node<'_>) -> bool {
    ["schema", "inject", "parameters"].iter().any(|key| skill.get(key).is_some())
        || skill.get("type").is_some_and(|kind| kind.text() == "function")
}

/// Where every skill is a function and there are no tools, the list only needs its new name.
fn rename_list(cx: &Context<'_>) -> Option<Fix> {
    let skills = cx.at("/spec/skills").filter(|_| cx.at("/spec/tools").is_none())?;
    let (mut change, mut ids) = (Change::default(), HashSet::new());
    for skill in skills.items() {
        change.reshape(Some(skill).filter(|&skill| is_function(skill))?, &mut ids)?;
    }
    change.edits.push(Edit::Rename { pointer: skills.pointer(), key: "tools".to_owned() });
    Some(change.into_fix("rename `spec.skills` to `spec.tools`, so the card no longer lists them"))
}

fn move_one(cx: &Context<'_>, skill: Node<'_>, ids: &mut HashSet<String>) -> Option<Fix> {
    if cx.at("/spec/tools").is_some_and(|tools| !matches!(tools.kind(), Kind::List | Kind::Null)) {
        return None;
    }
    let (skills, name) = (skill.parent()?, skill.get("id").or(skill.get("name"))?.as_str()?);
    let id = legal_id(name)?;
    let has_id = |tool: &Node<'_>| tool.get("id").is_some_and(|own| own.text() == id);
    let twin = ids.contains(&id).then(|| cx.items("/spec/tools").find(has_id)).flatten();
    let mut change = Change::default();
    let action = if let Some(tool) = twin {
        for (key, value) in skill.entries().filter(|(key, _)| key.text() != "id") {
            if !change.drops(key.text()) && !tool.get(key.text()).is_some_and(|own| covers(own, value)) {
                return None;
            }
        }
        change.edits.push(Edit::Remove { pointer: skill.pointer() });
        format!("remove skill {}, which `spec.tools` already has", code(name))
    } else {
        change.reshape(skill, ids)?;
        change.edits.push(Edit::Move { from: skill.pointer(), to: pointer("/spec/tools/-") });
        format!("move skill {} to `spec.tools`, so the card no longer lists it", code(name))
    };
    if skills.items().len() == 1 {
        change.edits.push(Edit::Remove { pointer: skills.pointer() });
    }
    Some(change.into_fix(&action))
}

/// The edits that give skills the shape of tools, and what there is to say of them.
#[derive(Default)]
struct Change {
    edits: Vec<Edit>,
    dropped: Vec<&'static str>,
    new_ids: Vec<String>,
    notes: Vec<&'static str>,
}

impl Change {
    fn reshape(&mut self, skill: Node<'_>, ids: &mut HashSet<String>) -> Option<()> {
        let name = skill.get("id").or(skill.get("name"))?.as_str()?;
        let id = free_id(name, ids)?;
        if id != name || skill.get("id").is_none() {
            self.edits.push(edit::set(skill.pointer().key("id"), &*id));
            self.new_ids.push(id.clone());
        }
        if skill.get("name").is_none() {
            self.edits.push(edit::insert(skill.pointer().key("name"), &*id));
            self.note("choose the id as the name");
        }
        if let Some(tags) = default_tags(skill, &id) {
            self.edits.push(tags);
            self.note("choose the id as the only tag");
        }
        self.give_schema(skill)?;
        for (key, value) in skill.entries() {
            if self.drops(key.text()) {
                self.edits.push(Edit::Remove { pointer: value.pointer() });
            }
        }
        Some(())
    }

    fn give_schema(&mut self, skill: Node<'_>) -> Option<()> {
        let schema = skill.pointer().key("schema");
        let object = || edit::insert(schema.clone(), Map::from([("type".to_owned(), Value::from("object"))]));
        let parameters = match (skill.get("schema"), skill.get("parameters")) {
            (Some(_), None) => return Some(()),
            // Two accounts of the arguments may disagree.
            (Some(_), Some(_)) => return None,
            (None, None) => {
                self.edits.push(object());
                self.note("choose a `schema` without arguments");
                return Some(());
            }
            (None, Some(parameters)) => parameters,
        };
        self.note("write `parameters` as `schema`");
        if parameters.get("type").is_some_and(|kind| kind.text() == "object") {
            self.edits.push(Edit::Rename { pointer: parameters.pointer(), key: "schema".to_owned() });
            return Some(());
        }
        if !matches!(parameters.kind(), Kind::List | Kind::Null) {
            return None;
        }
        self.edits.push(object());
        let (mut names, mut required) = (HashSet::new(), Vec::new());
        for parameter in parameters.items() {
            let name = parameter.get("name")?.as_str().filter(|&name| names.insert(name))?;
            let property = schema.clone().key("properties").key(name);
            self.edits.push(Edit::Move { from: parameters.pointer().index(0), to: property.clone() });
            self.edits.push(Edit::Remove { pointer: property.clone().key("name") });
            if let Some(is_required) = parameter.get("required") {
                required.extend(is_required.as_bool()?.then(|| Value::from(name)));
                self.edits.push(Edit::Remove { pointer: property.key("required") });
            }
        }
        if !required.is_empty() {
            self.edits.push(edit::insert(schema.key("required"), required));
        }
        self.edits.push(Edit::Remove { pointer: parameters.pointer() });
        Some(())
    }

    /// Whether `key` is to go, which is then noted.
    fn drops(&mut self, key: &str) -> bool {
        let Some(key) = DROPPED.iter().find(|&&dropped| dropped == key) else { return false };
        if !self.dropped.contains(key) {
            self.dropped.push(key);
        }
        true
    }

    fn note(&mut self, note: &'static str) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn into_fix(self, action: &str) -> Fix {
        let mut parts = vec![action.to_owned()];
        if !self.dropped.is_empty() {
            parts.push(format!("drop {}", all_of(self.dropped)));
        }
        if !self.new_ids.is_empty() {
            let noun = if self.new_ids.len() == 1 { "id" } else { "ids" };
            parts.push(format!("choose the {noun} {}", all_of(self.new_ids)));
        }
        parts.extend(self.notes.into_iter().map(str::to_owned));
        Fix::safe(parts.join("; "), self.edits)
    }
}
