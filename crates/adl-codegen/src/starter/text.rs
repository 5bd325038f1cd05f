//! Writes the answers as a manifest with comments.

use adl_model::{API_VERSION, KIND, Map, Value};

use super::Setting::{self, *};
use super::Starter;

const EXAMPLES: &str = "  # Tools are functions that the model may call. Each gets a stub for you to fill in.
  # tools:
  #   - id: get_forecast
  #     name: get_forecast
  #     description: Gives the weather forecast for a city
  #     tags: [weather]
  #     schema:
  #       type: object
  #       properties:
  #         city: {type: string}
  #       required: [city]
  # Skills are instructions that the model loads when it needs them.
  # skills:
  #   - id: trip-planning
  #     bare: true
  #     name: trip-planning
  #     description: Plans a trip around the weather
";

pub(super) fn manifest(starter: &Starter) -> String {
    let mut out = Writer { starter, text: String::new() };
    out.line("# An A2A agent. Check this file with `adl validate`; build the project with `adl generate`.");
    out.line(&format!("apiVersion: {API_VERSION}\nkind: {KIND}\nmetadata:"));
    out.line("  # Other agents read these on the Agent Card.");
    out.texts(1, &[("name", Name), ("description", Description), ("version", Version)]);
    out.line("spec:\n  # What the agent offers its clients.\n  capabilities:");
    out.plain("streaming", Streaming);
    out.plain("pushNotifications", Notifications);
    out.plain("stateTransitionHistory", History);
    if starter.excluded_by(Model).is_none() {
        out.line("  # The model. An empty provider or model is taken from the environment at start-up.");
        out.line("  # API keys always are: keep them out of this file.\n  agent:");
        out.texts(2, &[("provider", Provider), ("model", Model), ("systemPrompt", SystemPrompt)]);
        out.plain("maxTokens", MaxTokens);
        out.plain("temperature", Temperature);
        out.text += EXAMPLES;
    }
    out.line("  # Where the agent listens.\n  server:");
    out.plain("port", Port);
    out.plain("debug", Debug);
    let language = starter.get(Language);
    out.line(&format!("  # One of go, rust and typescript.\n  language:\n    {language}:"));
    let entries: &[_] = match language.as_str() {
        "go" => &[("module", GoModule), ("version", GoVersion)],
        "rust" => &[("packageName", RustPackageName), ("version", RustVersion), ("edition", RustEdition)],
        _ => &[("packageName", TypeScriptName), ("nodeVersion", NodeVersion)],
    };
    out.texts(3, entries);
    out.project();
    out.text
}

struct Writer<'a> {
    starter: &'a Starter,
    text: String,
}

impl Writer<'_> {
    fn project(&mut self) {
        if !self.starter.get(Deployment).is_empty() {
            self.line("  # Where the agent runs in production.\n  deployment:");
            self.texts(2, &[("type", Deployment)]);
        }
        if self.is_on(Ci) || self.is_on(Cd) {
            self.line("  # Workflows that test (ci) and release (cd).\n  scm:\n    provider: github");
            self.plain("ci", Ci);
            self.plain("cd", Cd);
        }
        let mut sandboxes =
            vec![("flox", Flox), ("devcontainer", Devcontainer), ("dockerCompose", DockerCompose)];
        sandboxes.retain(|&(_, setting)| self.is_on(setting));
        if !sandboxes.is_empty() || self.is_on(Ai) {
            self.line("  # Aids for working on the agent.\n  development:");
        }
        if !sandboxes.is_empty() {
            self.line("    sandbox:");
        }
        for (key, _) in sandboxes {
            self.line(&format!("      {key}:\n        enabled: true"));
        }
        if self.is_on(Ai) {
            self.line("    ai:\n      orchestrators:\n        claudecode:\n          enabled: true");
        }
    }

    fn is_on(&self, setting: Setting) -> bool {
        self.starter.get(setting) == "true"
    }

    fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    /// A number or switch in a block of `spec`, unless it was left open.
    fn plain(&mut self, key: &str, setting: Setting) {
        let value = self.starter.get(setting);
        if !value.is_empty() {
            self.line(&format!("    {key}: {value}"));
        }
    }

    /// The YAML writer quotes the text; indenting all its lines alike keeps their meaning.
    fn texts(&mut self, depth: usize, entries: &[(&str, Setting)]) {
        let entry =
            |&(key, setting): &(&str, Setting)| (key.to_owned(), Value::from(self.starter.get(setting)));
        let yaml = Value::from(entries.iter().map(entry).collect::<Map>()).to_yaml();
        for line in yaml.split_terminator('\n') {
            self.line(&format!("{}{line}", "  ".repeat(if line.is_empty() { 0 } else { depth })));
        }
    }
}
