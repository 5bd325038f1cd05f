//! `spec.development`: tooling for those who work on the project.

use crate::dependency::parse_all;
use crate::support::{non_empty, object};
use crate::{Dependency, DependencyError};

const CLAUDE_APP_ID: &str = "CLAUDE_APP_ID";
const CLAUDE_APP_PRIVATE_KEY: &str = "CLAUDE_APP_PRIVATE_KEY";
const INFER_APP_ID: &str = "INFER_APP_ID";
const INFER_APP_PRIVATE_KEY: &str = "INFER_APP_PRIVATE_KEY";

object! {
    /// The environment in which the project is worked on. None of it affects the running agent.
    pub struct Development {
        /// Ready-made development environments.
        pub sandbox: Option<Sandbox>,
        /// Support for coding assistants.
        pub ai: Option<Ai>,
        /// More programs for the sandbox, each as `<package>@<version>`.
        #[schema(inner(pattern(crate::dependency::PATTERN)))]
        pub deps: Option<Vec<String>>,
    }
}

impl Development {
    /// The sandbox's packages, parsed.
    pub fn deps(&self) -> Result<Vec<Dependency>, DependencyError> {
        parse_all(&self.deps)
    }
}

object! {
    /// Something that is either on or off.
    pub struct Switch {
        /// Whether it is on.
        pub enabled: bool,
    }
}

object! {
    /// The development environments to generate. Any number may be on.
    pub struct Sandbox {
        /// A Flox environment, in `.flox/`.
        pub flox: Option<Switch>,
        /// A development container, in `.devcontainer/`.
        pub devcontainer: Option<Switch>,
        /// A Compose file that starts the agent beside a model gateway.
        pub docker_compose: Option<Switch> as "dockerCompose",
    }
}

object! {
    /// How coding assistants take part in the project.
    pub struct Ai {
        /// The assistants to set up.
        pub orchestrators: Option<Orchestrators>,
    }
}

object! {
    /// Coding assistants. Each one that is on gets a guide to the project, and most a workflow.
    pub struct Orchestrators {
        /// Claude Code, guided by `CLAUDE.md`.
        pub claudecode: Option<ClaudeCode>,
        /// Codex, guided by `AGENTS.md`.
        pub codex: Option<Switch>,
        /// Gemini, guided by `GEMINI.md`.
        pub gemini: Option<Switch>,
        /// OpenCode, guided by `AGENTS.md`.
        pub opencode: Option<Switch>,
        /// Infer, guided by `AGENTS.md`.
        pub infer: Option<Infer>,
    }
}

object! {
    /// Claude Code, and the GitHub App that its workflow acts as.
    pub struct ClaudeCode {
        /// Whether to set it up.
        pub enabled: bool,
        /// The secret from which the workflow reads the App's client id. A name, never the value.
        #[schema(extend("default" = CLAUDE_APP_ID))]
        pub app_id_secret: Option<String> as "appIdSecret",
        /// The secret from which the workflow reads the App's key. A name, never the value.
        #[schema(extend("default" = CLAUDE_APP_PRIVATE_KEY))]
        pub app_private_key_secret: Option<String> as "appPrivateKeySecret",
    }
}

impl ClaudeCode {
    /// The name of the client id's secret; `CLAUDE_APP_ID` by default.
    pub fn app_id_secret(&self) -> &str {
        non_empty(&self.app_id_secret).unwrap_or(CLAUDE_APP_ID)
    }

    /// The name of the private key's secret; `CLAUDE_APP_PRIVATE_KEY` by default.
    pub fn app_private_key_secret(&self) -> &str {
        non_empty(&self.app_private_key_secret).unwrap_or(CLAUDE_APP_PRIVATE_KEY)
    }
}

object! {
    /// Infer, and the GitHub App that its workflow acts as.
    pub struct Infer {
        /// Whether to set it up.
        pub enabled: bool,
        /// The secret from which the workflow reads the App's client id. A name, never the value.
        #[schema(extend("default" = INFER_APP_ID))]
        pub app_id_secret: Option<String> as "appIdSecret",
        /// The secret from which the workflow reads the App's key. A name, never the value.
        #[schema(extend("default" = INFER_APP_PRIVATE_KEY))]
        pub app_private_key_secret: Option<String> as "appPrivateKeySecret",
    }
}

impl Infer {
    /// The name of the client id's secret; `INFER_APP_ID` by default.
    pub fn app_id_secret(&self) -> &str {
        non_empty(&self.app_id_secret).unwrap_or(INFER_APP_ID)
    }

    /// The name of the private key's secret; `INFER_APP_PRIVATE_KEY` by default.
    pub fn app_private_key_secret(&self) -> &str {
        non_empty(&self.app_private_key_secret).unwrap_or(INFER_APP_PRIVATE_KEY)
    }
}
