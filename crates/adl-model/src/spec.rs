//! `spec`: what the agent does and how it is built.

use crate::support::{items, object};
use crate::{
    Agent, Artifacts, Capabilities, Card, Deployment, Development, Documentation, Example, Hooks, Host,
    Language, Map, Mcp, Scm, Server, Service, Skill, Telemetry, Tool,
};

object! {
    /// An agent's behaviour, and the project that is generated for it.
    pub struct Spec {
        /// The optional parts of A2A that the agent supports.
        pub capabilities: Capabilities,
        /// What the Agent Card says beyond the metadata and skills.
        pub card: Option<Card>,
        /// Pages of documentation to start in the project.
        pub documentation: Option<Documentation>,
        /// Uses of the agent to show in the project's README.
        pub examples: Option<Vec<Example>>,
        /// The language model behind the agent, and its MCP servers.
        pub agent: Option<Agent>,
        /// Settings of your own, in named sections that a tool can inject as `config.<section>`.
        /// The section `tools` configures the built-in tools.
        #[schema(with = "Option<Map<Map<serde_json::Value>>>")]
        pub config: Option<Map<Map>>,
        /// Shared components, by the name under which tools inject them.
        pub services: Option<Map<Service>>,
        /// More words to write in capitals in generated identifiers, as `ID` and `URL` are.
        pub acronyms: Option<Vec<String>>,
        /// The functions that the model may call.
        pub tools: Option<Vec<Tool>>,
        /// The instructions that the model may load when a task calls for them.
        pub skills: Option<Vec<Skill>>,
        /// How the agent listens for A2A requests.
        pub server: Server,
        /// The programming language of the generated project.
        pub language: Language,
        /// Whether the agent can hand files to its callers.
        pub artifacts: Option<Artifacts>,
        /// Commands to run when the project is generated.
        pub hooks: Option<Hooks>,
        /// Where the project's repository lives, and which workflows it gets.
        pub scm: Option<Scm>,
        /// Tooling for those who work on the project.
        pub development: Option<Development>,
        /// Where the agent runs in production.
        pub deployment: Option<Deployment>,
        /// Traces and metrics through OpenTelemetry.
        pub telemetry: Option<Telemetry>,
        /// How `adl run` and `adl serve` run the agent.
        #[added("this toolkit, as an extension")]
        pub host: Option<Host> as "x-host",
    }
}

impl Spec {
    /// The tools, if any.
    pub fn tools(&self) -> &[Tool] {
        items(&self.tools)
    }

    /// The skills, if any.
    pub fn skills(&self) -> &[Skill] {
        items(&self.skills)
    }

    /// The examples, if any.
    pub fn examples(&self) -> &[Example] {
        items(&self.examples)
    }

    /// The manifest's own acronyms, if any.
    pub fn acronyms(&self) -> &[String] {
        items(&self.acronyms)
    }

    /// The block `agent.mcp`, enabled or not.
    pub fn mcp(&self) -> Option<&Mcp> {
        self.agent.as_ref()?.mcp.as_ref()
    }

    /// One section of `config`.
    pub fn config_section(&self, name: &str) -> Option<&Map> {
        self.config.as_ref()?.get(name)
    }
}
