//! The commented manifest that a new project starts from.
//!
//! ```
//! use adl_codegen::starter::{Setting, Starter};
//!
//! let mut starter = Starter::new("Tide Tables");
//! starter.set(Setting::Language, "rust")?;
//! assert!(starter.manifest().contains("packageName: tide-tables"));
//! # Ok::<(), adl_codegen::starter::InvalidAnswer>(())
//! ```

mod setting;
mod text;

use std::collections::BTreeMap;

pub use setting::{InvalidAnswer, Setting};

/// The answers so far. Each is checked when it is set, and each has a default.
#[derive(Clone, Debug)]
pub struct Starter {
    fallback_name: String,
    answers: BTreeMap<Setting, String>,
}

impl Starter {
    /// The default name is made from `hint`, such as the name of a folder.
    pub fn new(hint: &str) -> Self {
        let words = hint.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
        let fallback_name = if name.is_empty() { "my-agent".to_owned() } else { name };
        Self { fallback_name, answers: BTreeMap::new() }
    }

    /// Takes an answer, or says what would be one.
    pub fn set(&mut self, setting: Setting, answer: &str) -> Result<(), InvalidAnswer> {
        self.answers.insert(setting, setting.accept(answer)?);
        Ok(())
    }

    /// Whether there is an answer in place of the default.
    pub fn is_set(&self, setting: Setting) -> bool {
        self.answers.contains_key(&setting)
    }

    /// The answer, or the default. Empty means that the manifest leaves it open.
    pub fn get(&self, setting: Setting) -> String {
        use Setting::*;
        if let Some(answer) = self.answers.get(&setting) {
            return answer.clone();
        }
        let any_set = |settings: &[Setting]| settings.iter().any(|&setting| self.is_set(setting));
        match setting {
            Name => &self.fallback_name,
            Description => "A helpful AI agent",
            Version => "0.1.0",
            Type => "ai-powered",
            SystemPrompt => "You are a helpful AI assistant.",
            Port => "8080",
            Language if any_set(&[GoModule, GoVersion]) => "go",
            Language if any_set(&[RustPackageName, RustVersion, RustEdition]) => "rust",
            Language => "typescript",
            GoModule => return format!("example.com/{}", self.get(Name)),
            GoVersion => "1.26.4",
            RustPackageName if Setting::RustPackageName.accept(&self.get(Name)).is_err() => {
                return format!("agent-{}", self.get(Name));
            }
            RustPackageName | TypeScriptName => return self.get(Name),
            RustVersion => "1.95.0",
            RustEdition => "2024",
            NodeVersion => "24",
            Streaming => "true",
            Notifications | History | Debug | Flox | Devcontainer | DockerCompose | Ci | Cd | Ai => "false",
            Provider | Model | MaxTokens | Temperature | Deployment => "",
        }
        .to_owned()
    }

    /// The setting whose value leaves this one without effect, as `language` does for another language's.
    pub fn excluded_by(&self, setting: Setting) -> Option<Setting> {
        use Setting::*;
        let (switch, needed) = match setting {
            Provider | Model | SystemPrompt | MaxTokens | Temperature => (Type, "ai-powered"),
            GoModule | GoVersion => (Language, "go"),
            RustPackageName | RustVersion | RustEdition => (Language, "rust"),
            TypeScriptName | NodeVersion => (Language, "typescript"),
            _ => return None,
        };
        (self.get(switch) != needed).then_some(switch)
    }

    /// The manifest's text.
    pub fn manifest(&self) -> String {
        text::manifest(self)
    }
}
