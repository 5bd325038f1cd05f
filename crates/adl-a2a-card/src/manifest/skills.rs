//! The card's skills, from the manifest's skills and tools.

use std::collections::{HashMap, HashSet};

use adl_model::{Builtin, Manifest, Spec, Value};

use super::{Origins, non_empty};
use crate::AgentSkill;

/// A skill or a tool, as the manifest declares it.
struct Declared<'a> {
    place: String,
    id: &'a str,
    name: Option<String>,
    description: Option<String>,
    tags: &'a [String],
}

pub(super) fn collect(manifest: &Manifest, origins: &mut Origins) -> Vec<AgentSkill> {
    let declared = declared(manifest);
    let mut taken: HashSet<String> = declared.iter().map(|it| it.id.to_owned()).collect();
    let mut uses: HashMap<&str, usize> = HashMap::new();
    let mut skills = Vec::new();
    for (index, Declared { place, id, name, description, tags }) in declared.into_iter().enumerate() {
        let count = uses.entry(id).or_default();
        let unique_id = loop {
            *count += 1;
            let numbered = format!("{id}-{count}");
            if *count == 1 {
                break id.to_owned();
            } else if taken.insert(numbered.clone()) {
                break numbered;
            }
        };
        let has_text = |tag: &&String| !tag.trim().is_empty();
        let (tags, tags_place) = if tags.iter().any(|tag| has_text(&tag)) {
            (tags, format!("{place}/tags"))
        } else {
            (manifest.metadata.tags(), "/metadata/tags".to_owned())
        };
        let mut kept = Vec::new();
        for (position, tag) in tags.iter().enumerate().filter(|(_, tag)| has_text(tag)) {
            origins.note(format!("/skills/{index}/tags/{}", kept.len()), format!("{tags_place}/{position}"));
            kept.push(tag.clone());
        }
        origins.note(format!("/skills/{index}"), place);
        skills.push(AgentSkill {
            id: unique_id,
            name: name.unwrap_or_else(|| id.to_owned()),
            description: description.unwrap_or_else(|| id.to_owned()),
            tags: if kept.is_empty() { vec![id.to_owned()] } else { kept },
            ..Default::default()
        });
    }
    skills
}

fn declared(manifest: &Manifest) -> Vec<Declared<'_>> {
    let Manifest { metadata, spec, .. } = manifest;
    let skills = spec.skills().iter().enumerate().map(|(index, skill)| Declared {
        place: format!("/spec/skills/{index}"),
        id: &skill.id,
        name: non_empty(&skill.name),
        description: non_empty(&skill.description),
        tags: skill.tags(),
    });
    let tools = spec.tools().iter().enumerate();
    let usable = tools.filter(|(_, tool)| tool.builtin().is_none_or(|builtin| is_enabled(spec, builtin)));
    let tools = usable.map(|(index, tool)| Declared {
        place: format!("/spec/tools/{index}"),
        id: &tool.id,
        name: non_empty(&tool.name),
        description: non_empty(&tool.description).or_else(|| describe(tool.builtin()?).map(str::to_owned)),
        tags: tool.tags(),
    });
    let mut declared: Vec<Declared<'_>> = skills.chain(tools).collect();
    if declared.is_empty() {
        declared.push(Declared {
            place: "/metadata".to_owned(),
            id: &metadata.name,
            name: None,
            description: Some(metadata.description.clone()),
            tags: metadata.tags(),
        });
    }
    declared
}

fn is_enabled(spec: &Spec, builtin: Builtin) -> bool {
    let enabled = || spec.config_section("tools")?.get(builtin.id())?.get("enabled");
    enabled() == Some(&Value::Bool(true))
}

fn describe(builtin: Builtin) -> Option<&'static str> {
    Some(match builtin {
        Builtin::Read => "Reads a text file in the agent's workspace.",
        Builtin::Bash => "Runs a shell command in the agent's workspace.",
        Builtin::Write => "Creates or replaces a file in the agent's workspace.",
        Builtin::Edit => "Replaces a piece of text in a file in the agent's workspace.",
        Builtin::Fetch => "Requests a URL and returns what it serves.",
        _ => return None,
    })
}
