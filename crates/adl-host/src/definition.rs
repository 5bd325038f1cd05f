//! What an agent is, apart from any one run of it.

use std::path::PathBuf;

use adl_model::{Builtin, Context, Contract, Limits, Manifest, Map, Mcp, Policy, Transport};
use adl_skills::Fetched;
use adl_validate::Valid;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Error, ErrorKind};

/// The static half of an agent. It holds `${NAME}` placeholders, and never their values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Definition {
    /// What the agent is called.
    pub name: String,
    /// The instructions that open every request to the model.
    pub system_prompt: String,
    /// Instructions that the model loads when it needs them.
    pub skills: Vec<Skill>,
    /// The model.
    pub model: ModelChoice,
    /// The MCP servers.
    pub mcp: Option<Mcp>,
    /// The agent's own tools.
    pub tools: Vec<Tool>,
    /// Which tools may be called.
    pub policy: Policy,
    /// When a run stops.
    pub limits: Limits,
    /// What a run takes and gives.
    pub contract: Contract,
    /// How the history is kept short.
    pub context: Context,
    /// Where commands start and relative paths lead. If absent or gone, the current folder.
    pub folder: Option<PathBuf>,
}

/// A model, and how to sample from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct ModelChoice {
    /// One of ADL's providers, such as `openai`.
    pub provider: String,
    /// The model, as the provider names it.
    pub name: String,
    /// The most tokens that one reply may have.
    pub max_tokens: Option<u64>,
    /// How much replies vary.
    pub temperature: Option<f64>,
}

/// Instructions of which the prompt has only the name and description.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Skill {
    /// What the model asks for.
    pub name: String,
    /// When it is of use.
    pub description: String,
    /// The instructions.
    pub body: String,
}

/// A tool that no MCP server provides. A policy knows it as `local/<id>`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Tool {
    /// Its id in the manifest.
    pub id: String,
    /// What the model calls it.
    pub name: String,
    /// What the model is told of it.
    pub description: String,
    /// The JSON Schema of its arguments.
    pub schema: Value,
    /// What does its work.
    pub binding: Binding,
}

/// What does a [`Tool`]'s work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Binding {
    /// The function that [`Host::function`](crate::Host::function) has under the tool's id.
    Function,
    /// A program, which gets the arguments on its standard input.
    Program {
        /// The program and its arguments.
        command: Vec<String>,
        /// Variables for its environment.
        env: Map<String>,
    },
    /// The built-in tool of that id, with its block of `spec.config.tools`.
    Builtin(Value),
}

impl Skill {
    /// A skill with these texts.
    pub fn new(name: impl Into<String>, description: impl Into<String>, body: impl Into<String>) -> Self {
        Self { name: name.into(), description: description.into(), body: body.into() }
    }
}

impl Tool {
    /// A tool that is bound to a function.
    pub fn new(id: impl Into<String>, description: impl Into<String>, schema: Value) -> Self {
        let id = id.into();
        Self { name: id.clone(), id, description: description.into(), schema, binding: Binding::Function }
    }
}

impl ModelChoice {
    /// Takes over each `A2A_AGENT_CLIENT_{PROVIDER,MODEL,MAX_TOKENS,TEMPERATURE}` that `lookup` has.
    ///
    /// # Errors
    /// If one of the numbers is none.
    pub fn apply_variables(&mut self, lookup: impl Fn(&str) -> Option<String>) -> Result<(), Error> {
        let get =
            |key: &str| lookup(&format!("A2A_AGENT_CLIENT_{key}")).filter(|text| !text.trim().is_empty());
        let refuse =
            |key: &str| ErrorKind::Invalid.because(format!("A2A_AGENT_CLIENT_{key} must be a number"));
        for (key, field) in [("PROVIDER", &mut self.provider), ("MODEL", &mut self.name)] {
            if let Some(text) = get(key) {
                *field = text;
            }
        }
        if let Some(text) = get("MAX_TOKENS") {
            self.max_tokens = Some(text.trim().parse().map_err(|_| refuse("MAX_TOKENS"))?);
        }
        if let Some(text) = get("TEMPERATURE") {
            let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
            self.temperature = Some(number.ok_or_else(|| refuse("TEMPERATURE"))?);
        }
        Ok(())
    }
}

fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

impl Definition {
    /// An agent with no prompt, model or tools, and the default limits.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The agent that a manifest describes. A skill that `skills` lacks has only its description.
    ///
    /// # Errors
    /// If it holds a token or a key, which would be stored with every run.
    pub fn from_manifest(manifest: &Valid<Manifest>, skills: &[Fetched]) -> Result<Self, Error> {
        let spec = &manifest.spec;
        let (agent, host) = (spec.agent.clone().unwrap_or_default(), spec.host.clone().unwrap_or_default());
        let tool = |tool: &adl_model::Tool| match tool.builtin() {
            Some(builtin) => {
                let settings = to_json(&spec.config_section("tools").and_then(|tools| tools.get(&tool.id)));
                (settings["enabled"] == true).then(|| Tool {
                    id: tool.id.clone(),
                    name: builtin.name().to_owned(),
                    description: builtin.description().to_owned(),
                    schema: to_json(&builtin.schema()),
                    binding: Binding::Builtin(settings),
                })
            }
            None => Some(Tool {
                id: tool.id.clone(),
                name: tool.name.clone().unwrap_or_else(|| tool.id.clone()),
                description: tool.description.clone().unwrap_or_default(),
                schema: tool.schema.as_ref().map_or(json!({"type": "object"}), to_json),
                binding: host.tools.as_ref().and_then(|all| all.get(&tool.id)).map_or(
                    Binding::Function,
                    |bound| Binding::Program {
                        command: bound.command.clone(),
                        env: bound.env.clone().unwrap_or_default(),
                    },
                ),
            }),
        };
        let skill = |skill: &adl_model::Skill| {
            let file = skills.iter().find(|each| each.id == skill.id).map(|each| &each.skill);
            let first = |own: &Option<String>, its: Option<&String>| {
                own.clone().filter(|text| !text.is_empty()).or(its.cloned())
            };
            let description =
                first(&skill.description, file.map(|file| &file.description)).unwrap_or_default();
            Skill {
                name: first(&skill.name, file.map(|file| &file.name)).unwrap_or_else(|| skill.id.clone()),
                body: file.map_or_else(|| description.clone(), |file| file.body.clone()),
                description,
            }
        };
        let definition = Self {
            name: manifest.metadata.name.clone(),
            system_prompt: agent.system_prompt.clone().unwrap_or_default(),
            skills: spec.skills().iter().map(skill).collect(),
            model: ModelChoice {
                provider: agent.provider().map(ToString::to_string).unwrap_or_default(),
                name: agent.model().unwrap_or_default().to_owned(),
                max_tokens: agent.max_tokens.as_ref().map(|tokens| tokens.get().unsigned_abs()),
                temperature: agent.temperature(),
            },
            tools: spec.tools().iter().filter_map(tool).collect(),
            mcp: agent.mcp.filter(|mcp| mcp.enabled),
            policy: host.policy.unwrap_or_default(),
            limits: host.limits.unwrap_or_default(),
            contract: host.contract.unwrap_or_default(),
            context: host.context.unwrap_or_default(),
            folder: None,
        };
        let text = adl_source::Source::parse(
            to_json(&(&definition.mcp, &definition.tools, &definition.system_prompt)).to_string(),
        );
        match text.documents().flat_map(|root| root.secrets()).find(|secret| secret.by_form) {
            Some(secret) => Err(ErrorKind::Invalid.because(format!(
                "{} in the manifest would be stored with the run; write `${{NAME}}` in its place",
                secret.kind
            ))),
            None => Ok(definition),
        }
    }

    /// Each command that a run may start, as a shell would write it, for a person to agree to.
    pub fn commands(&self) -> Vec<String> {
        let line = |env: Option<&Map<String>>, words: Vec<&String>| {
            let env = env.into_iter().flatten().map(|(name, value)| format!("{name}={}", quoted(value)));
            env.chain(words.into_iter().map(|word| quoted(word))).collect::<Vec<_>>().join(" ")
        };
        let servers = self.mcp.iter().filter(|mcp| mcp.enabled).flat_map(Mcp::servers);
        let mut commands: Vec<String> = servers
            .filter(|server| server.transport == Transport::Stdio)
            .map(|server| line(server.env.as_ref(), server.command.iter().chain(server.args()).collect()))
            .collect();
        for tool in &self.tools {
            match &tool.binding {
                Binding::Program { command, env } => commands.push(line(Some(env), command.iter().collect())),
                Binding::Builtin(settings) if tool.id == Builtin::Bash.id() => {
                    let allowed =
                        settings["whitelist"].as_array().into_iter().flatten().filter_map(Value::as_str);
                    commands.extend(allowed.map(|entry| format!("{entry} [ARGUMENTS]")));
                }
                _ => {}
            }
        }
        commands
    }

    pub(crate) fn working_folder(&self) -> PathBuf {
        self.folder.clone().filter(|folder| folder.is_dir()).unwrap_or_else(|| ".".into())
    }
}

fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "._/:@=+-${}".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
