//! The tools of one run, each with what the policy says of it.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use adl_model::Decision;
use globset::{Glob, GlobSet};
use jsonschema::Validator;
use serde_json::{Value, json};

use crate::agent::handles::Target;
use crate::{Definition, Error, ErrorKind, schemas};

pub(crate) const LOAD_SKILL: &str = "load_skill";
/// What OpenAI-style APIs take for a function's name.
const LONGEST_NAME: usize = 64;

/// A tool as its owner describes it.
pub(crate) struct Offer {
    pub(crate) target: Target,
    /// What the model is to call it, if that is free.
    pub(crate) wanted_name: String,
    pub(crate) description: String,
    pub(crate) schema: Value,
    validator: OnceLock<Option<Validator>>,
}

impl Offer {
    pub(crate) fn new(target: Target, wanted_name: String, description: String, schema: Value) -> Arc<Self> {
        Arc::new(Self { target, wanted_name, description, schema, validator: OnceLock::new() })
    }

    /// A schema that can't be compiled leaves the tool itself to judge.
    pub(crate) fn faults(&self, arguments: &Value) -> Option<String> {
        schemas::faults(
            self.validator.get_or_init(|| schemas::compile(&self.schema).ok()).as_ref()?,
            arguments,
        )
    }
}

pub(crate) struct Entry {
    pub(crate) offer: Arc<Offer>,
    pub(crate) name: String,
    pub(crate) needs_approval: bool,
    pub(crate) is_repeatable: bool,
}

pub(crate) struct Patterns {
    deny: GlobSet,
    ask: GlobSet,
    allow: GlobSet,
    repeatable: GlobSet,
    pub(crate) stop_on: GlobSet,
    /// In the order of `context.pin`.
    pub(crate) pins: GlobSet,
}

impl Patterns {
    pub(crate) fn new(definition: &Definition) -> Result<Self, Error> {
        fn set<'a>(patterns: impl IntoIterator<Item = &'a String>) -> Result<GlobSet, Error> {
            let globs = patterns.into_iter().map(|pattern| Glob::new(pattern)).collect::<Result<Vec<_>, _>>();
            globs.and_then(GlobSet::new).map_err(|error| ErrorKind::Invalid.because(error))
        }
        let policy = &definition.policy;
        Ok(Self {
            deny: set(policy.deny.iter().flatten())?,
            ask: set(policy.ask.iter().flatten())?,
            allow: set(policy.allow.iter().flatten())?,
            repeatable: set(policy.repeatable.iter().flatten())?,
            stop_on: set(definition.limits.stop_on.iter().flatten())?,
            pins: set(definition.context.pin.iter().flatten().map(|pin| &pin.tool))?,
        })
    }
}

/// A denied tool is not in it, so it is neither shown nor callable.
pub(crate) struct Catalog {
    entries: Vec<Entry>,
    pub(crate) patterns: Patterns,
}

impl Catalog {
    pub(crate) fn new(
        definition: &Definition,
        offers: impl IntoIterator<Item = Arc<Offer>>,
    ) -> Result<Self, Error> {
        let patterns = Patterns::new(definition)?;
        let mut taken = HashSet::new();
        taken.extend((!definition.skills.is_empty()).then(|| LOAD_SKILL.to_owned()));
        let mut entries = Vec::new();
        for offer in offers {
            let path = offer.target.to_string();
            let lists = [
                (&patterns.deny, Decision::Deny),
                (&patterns.ask, Decision::Ask),
                (&patterns.allow, Decision::Allow),
            ];
            let listed =
                lists.into_iter().find_map(|(list, decision)| list.is_match(&path).then_some(decision));
            let decision = listed.unwrap_or_else(|| definition.policy.default_decision());
            let name = model_name(&offer.wanted_name, &path, &taken);
            if matches!(decision, Decision::Allow | Decision::Ask) && taken.insert(name.clone()) {
                let is_repeatable = patterns.repeatable.is_match(&path);
                entries.push(Entry { offer, name, needs_approval: decision == Decision::Ask, is_repeatable });
            }
        }
        Ok(Self { entries, patterns })
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    pub(crate) fn find(&self, target: &Target) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.offer.target == *target)
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = &Target> {
        self.entries.iter().map(|entry| &entry.offer.target)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| &*entry.name)
    }

    /// The `tools` of a chat completion.
    pub(crate) fn functions(&self, definition: &Definition) -> Vec<Value> {
        let function = |name: &str, description: &str, schema: &Value| json!({"type": "function", "function": {"name": name, "description": description, "parameters": schema}});
        let mut all: Vec<Value> = self
            .entries
            .iter()
            .map(|entry| function(&entry.name, &entry.offer.description, &entry.offer.schema))
            .collect();
        if !definition.skills.is_empty() {
            let schema =
                json!({"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]});
            all.push(function(
                LOAD_SKILL,
                "Returns the instructions of one of the available skills.",
                &schema,
            ));
        }
        all
    }
}

/// A name that has to change gets a hash of the tool's path, so it is the same in every process.
fn model_name(wanted: &str, path: &str, taken: &HashSet<String>) -> String {
    let mut name = wanted.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    if name != wanted || name.is_empty() || name.len() > LONGEST_NAME || taken.contains(&name) {
        name.truncate(LONGEST_NAME - 9);
        name = format!("{name}_{}", &crate::digest(path)[..8]);
    }
    name
}
