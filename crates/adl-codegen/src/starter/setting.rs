//! What can be chosen for a new manifest, and the answers that each choice takes.

use adl_diagnostics::secrets;
use adl_diagnostics::wording::{code, one_of};
use adl_model::{DeploymentType, Provider};

macro_rules! settings {
    ($($variant:ident $flag:literal $label:literal,)+) => {
        /// One choice for a new manifest.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Setting {
            $(#[doc = $label] $variant,)+
        }

        impl Setting {
            /// All of them, each after those that its default or its effect depends on.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its flag, without the dashes.
            pub fn flag(self) -> &'static str {
                match self { $(Self::$variant => $flag,)+ }
            }

            /// A few words for a prompt or a help text.
            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)+ }
            }
        }
    };
}

settings! {
    Name "name" "Agent name",
    Description "description" "Description",
    Version "version" "Agent version",
    Type "type" "Agent type",
    Provider "provider" "Model provider",
    Model "model" "Model",
    SystemPrompt "system-prompt" "System prompt",
    MaxTokens "max-tokens" "Most tokens in an answer",
    Temperature "temperature" "Temperature",
    Streaming "streaming" "Stream answers",
    Notifications "notifications" "Send push notifications",
    History "history" "Keep the history of task states",
    Port "port" "Port",
    Debug "debug" "Log debug messages",
    Language "language" "Language",
    GoModule "go-module" "Go module path",
    GoVersion "go-version" "Go version",
    RustPackageName "rust-package-name" "Rust package name",
    RustVersion "rust-version" "Rust version",
    RustEdition "rust-edition" "Rust edition",
    TypeScriptName "typescript-name" "npm package name",
    NodeVersion "node-version" "Node version",
    Deployment "deployment" "Deployment target",
    Flox "flox" "Add a Flox environment",
    Devcontainer "devcontainer" "Add a dev container",
    DockerCompose "docker-compose" "Add Docker Compose",
    Ci "ci" "Add a CI workflow",
    Cd "cd" "Add a release workflow",
    Ai "ai" "Set up Claude Code",
}

/// An answer that a setting doesn't take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidAnswer(String);

impl Setting {
    /// Whether the answer is yes or no.
    pub fn is_switch(self) -> bool {
        use Setting::*;
        matches!(self, Streaming | Notifications | History | Debug | Flox | Devcontainer | DockerCompose)
            || matches!(self, Ci | Cd | Ai)
    }

    /// The answers, where they are a closed list.
    pub fn choices(self) -> Vec<&'static str> {
        let all: &[&str] = match self {
            Self::Type => &["ai-powered", "minimal"],
            Self::Provider => Provider::KNOWN,
            Self::Language => &["go", "rust", "typescript"],
            Self::RustEdition => &["2018", "2021", "2024"],
            Self::Deployment => DeploymentType::KNOWN,
            _ => &[],
        };
        all.iter().copied().filter(|choice| !choice.is_empty()).collect()
    }

    /// The answer in its plain form.
    pub(super) fn accept(self, answer: &str) -> Result<String, InvalidAnswer> {
        use Setting::*;
        if !secrets::find(answer).is_empty() {
            return Err(InvalidAnswer("that looks like a secret, which a manifest must not hold".to_owned()));
        }
        let text = answer.trim();
        let keep_if = |is_right: bool| is_right.then(|| text.to_owned());
        let word = |others: &str| {
            text.starts_with(|first: char| {
                first.is_ascii_alphanumeric() || first == '@' && others.contains('@')
            }) && text.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
        };
        let is_lower = !text.contains(|c: char| c.is_ascii_uppercase());
        let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let numbers = if text.split('.').all(is_number) { text.split('.').count() } else { 0 };
        let up_to =
            |most: u32| text.parse().ok().filter(|n| (1..=most).contains(n)).map(|n: u32| n.to_string());
        let choices = one_of(self.choices());
        let (accepted, expected) = match self {
            Provider | MaxTokens | Temperature | Deployment if matches!(text, "" | "none") => {
                return Ok(String::new());
            }
            Model => return Ok(text.to_owned()),
            SystemPrompt => return Ok(answer.to_owned()),
            Description => {
                ((!text.is_empty()).then(|| answer.to_owned()), "a few words on what the agent does")
            }
            Name => (keep_if(word("-") && is_lower), "lower-case letters, digits and `-`"),
            Version => (keep_if(numbers == 3), "three numbers, such as `0.1.0`"),
            MaxTokens => (up_to(i32::MAX.unsigned_abs()), "a whole number from 1 to 2147483647"),
            Port => (up_to(65535), "a port from 1 to 65535"),
            Temperature => {
                let number = text.parse::<f64>().ok().filter(|number| (0.0..=2.0).contains(number));
                (number.map(|number| number.abs().to_string()), "a number from 0 to 2")
            }
            GoModule => {
                let has_gap = text.split('/').any(|part| part.is_empty() || part.starts_with('.'));
                (keep_if(word("-._~/") && !has_gap), "a path such as `example.com/team/agent`")
            }
            GoVersion | RustVersion => {
                (keep_if(matches!(numbers, 2 | 3)), "a version such as `1.26` or `1.95.0`")
            }
            NodeVersion => (keep_if(matches!(numbers, 1..=3)), "a version such as `24`"),
            RustPackageName => (
                keep_if(crate::rust::is_package_name(text)),
                "a letter, then letters, digits, `-` and `_`, and none of Cargo's folder names",
            ),
            TypeScriptName => {
                let slashes = usize::from(text.starts_with('@'));
                let is_whole = text.split('/').all(|part| !matches!(part, "" | "@"))
                    && text.matches('/').count() == slashes
                    && text.matches('@').count() == slashes;
                (keep_if(word("-._@/") && is_lower && is_whole), "`name` or `@scope/name`, in lower case")
            }
            Type | Provider | Language | RustEdition | Deployment => {
                (Some(text.to_lowercase()).filter(|text| self.choices().contains(&text.as_str())), &*choices)
            }
            Streaming | Notifications | History | Debug | Flox | Devcontainer | DockerCompose | Ci | Cd
            | Ai => (yes_or_no(text).map(|is_on| is_on.to_string()), "`yes` or `no`"),
        };
        let shown = if text.is_empty() { "an empty answer".to_owned() } else { code(text) };
        accepted.ok_or_else(|| InvalidAnswer(format!("{shown} won't do; give {expected}")))
    }
}

fn yes_or_no(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "y" | "yes" | "t" | "true" | "1" => Some(true),
        "n" | "no" | "f" | "false" | "0" => Some(false),
        _ => None,
    }
}
