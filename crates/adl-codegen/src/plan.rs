//! What every language needs to know of a manifest, worked out once.

use std::collections::{HashMap, HashSet};

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Pointer};
use adl_model::{Builtin, Dependency, Manifest, Vendor};
use adl_source::Value;

use crate::arguments::{self, Field};
use crate::names::Names;
use crate::output::Output;
use crate::rules::{GENERATE_DEPENDENCY, GENERATE_NAME};
use crate::settings;

pub(crate) struct Plan<'a> {
    pub(crate) manifest: &'a Manifest,
    pub(crate) names: Names,
    pub(crate) tools: Vec<OwnTool<'a>>,
    /// Those that `spec.tools` lists.
    pub(crate) builtins: Vec<Builtin>,
    pub(crate) services: Vec<OwnService<'a>>,
    /// `spec.config`, without `tools`.
    pub(crate) sections: Vec<Section<'a>>,
    /// All of the manifest that the agent needs at run time, as data.
    pub(crate) settings: Value,
}

pub(crate) struct OwnTool<'a> {
    pub(crate) pointer: Pointer,
    pub(crate) id: &'a str,
    pub(crate) name: &'a str,
    pub(crate) description: &'a str,
    pub(crate) schema: Value,
    pub(crate) inject: Vec<Inject>,
    pub(crate) arguments: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Inject {
    Logger,
    Config,
    Section(String),
    Service(String),
}

pub(crate) struct OwnService<'a> {
    pub(crate) pointer: Pointer,
    pub(crate) key: &'a str,
    pub(crate) interface: &'a str,
    pub(crate) factory: &'a str,
    pub(crate) description: &'a str,
    pub(crate) is_injected: bool,
}

pub(crate) struct Section<'a> {
    pub(crate) pointer: Pointer,
    pub(crate) name: &'a str,
    pub(crate) entries: Vec<Setting<'a>>,
}

pub(crate) struct Setting<'a> {
    pub(crate) pointer: Pointer,
    pub(crate) key: &'a str,
    pub(crate) variable: String,
    pub(crate) value: &'a Value,
}

pub(crate) fn pointer(text: &str) -> Pointer {
    Pointer::parse(text).unwrap_or_default()
}

impl<'a> Plan<'a> {
    pub(crate) fn new(manifest: &'a Manifest, out: &mut Output) -> Self {
        let spec = &manifest.spec;
        let names = Names::new(spec.acronyms());
        let own_tools = spec.tools().iter().enumerate().filter(|(_, tool)| tool.builtin().is_none());
        let tools: Vec<OwnTool<'a>> = own_tools
            .map(|(index, tool)| {
                let schema = Value::Object(tool.schema.clone().unwrap_or_default());
                OwnTool {
                    pointer: pointer("/spec/tools").index(index),
                    id: &tool.id,
                    name: tool.name.as_deref().unwrap_or(&tool.id),
                    description: tool.description.as_deref().unwrap_or_default(),
                    arguments: arguments::fields(&schema),
                    schema,
                    inject: tool.inject().iter().map(|entry| Inject::new(entry)).collect(),
                }
            })
            .collect();
        let services = spec.services.iter().flatten().map(|(key, service)| OwnService {
            pointer: pointer("/spec/services").key(key),
            key,
            interface: &service.interface,
            factory: &service.factory,
            description: &service.description,
            is_injected: tools.iter().any(|tool| tool.inject.contains(&Inject::Service(key.clone()))),
        });
        let mut plan = Self {
            manifest,
            builtins: spec.tools().iter().filter_map(|tool| tool.builtin()).collect(),
            services: services.collect(),
            sections: sections(manifest, &names, out),
            tools,
            names,
            settings: Value::Null,
        };
        plan.settings = settings::build(&plan, out);
        plan
    }

    /// The `deps` and `devdeps` at `at`, each sorted by name, without repeats and without `ours`.
    pub(crate) fn vendor(
        &self,
        vendor: Option<&Vendor>,
        at: &str,
        ours: &[&str],
        out: &mut Output,
    ) -> (Vec<Dependency>, Vec<Dependency>) {
        let mut seen = HashSet::new();
        let mut list = |key: &str, entries: Option<&Vec<String>>| {
            let mut kept = Vec::new();
            for (index, entry) in entries.into_iter().flatten().enumerate() {
                let problem = match Dependency::parse(entry) {
                    Ok(dependency) if ours.contains(&dependency.name()) => {
                        "the project already depends on that package"
                    }
                    Ok(dependency) => {
                        // A repeat has its warning from validation.
                        kept.extend(seen.insert(dependency.name().to_owned()).then_some(dependency));
                        continue;
                    }
                    Err(_) => "it is not `<package>@<version>`",
                };
                let finding =
                    Diagnostic::new(&GENERATE_DEPENDENCY, format!("{} is left out: {problem}", code(entry)));
                out.report(
                    finding
                        .with_pointer(pointer(at).key(key).index(index))
                        .with_help("remove it from the manifest"),
                );
            }
            kept.sort_by(|a: &Dependency, b| a.name().cmp(b.name()));
            kept
        };
        (
            list("deps", vendor.and_then(|vendor| vendor.deps.as_ref())),
            list("devdeps", vendor.and_then(|vendor| vendor.devdeps.as_ref())),
        )
    }
}

impl Inject {
    fn new(entry: &str) -> Self {
        match (entry, entry.strip_prefix("config.")) {
            ("logger", _) => Self::Logger,
            ("config", _) => Self::Config,
            (_, Some(section)) => Self::Section(section.to_owned()),
            (service, None) => Self::Service(service.to_owned()),
        }
    }
}

fn sections<'a>(manifest: &'a Manifest, names: &Names, out: &mut Output) -> Vec<Section<'a>> {
    let mut owners: HashMap<String, Pointer> = HashMap::new();
    let mut sections = Vec::new();
    for (name, settings) in manifest.spec.config.iter().flatten().filter(|(name, _)| *name != "tools") {
        let at = pointer("/spec/config").key(name);
        let mut entries = Vec::new();
        for (key, value) in settings {
            let pointer = at.clone().key(key);
            let variable = format!("{}_{}", names.upper_snake(name), names.upper_snake(key))
                .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let problem = match owners.insert(variable.clone(), pointer.clone()) {
                Some(other) => Some(format!("as is {}", code(&other.dotted()))),
                None => (variable.starts_with("A2A_") || variable.starts_with("TOOLS_"))
                    .then(|| "among the agent's own variables".to_owned()),
            };
            if let Some(problem) = problem {
                let finding = Diagnostic::new(
                    &GENERATE_NAME,
                    format!("{} is read from {}, {problem}", code(key), code(&variable)),
                );
                out.report(finding.with_pointer(pointer.clone()).with_help("rename the key or its section"));
            }
            entries.push(Setting { pointer, key, variable, value });
        }
        sections.push(Section { pointer: at, name, entries });
    }
    sections
}
