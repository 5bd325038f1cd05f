//! What Vercel and Cloudflare Workers share: the features that they lack, and the agent's variables.

use std::collections::{BTreeMap, BTreeSet};

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Pointer};
use adl_model::{Builtin, Transport};
use adl_source::{Map, Value};

use crate::context::Context;
use crate::output::Output;
use crate::plan::pointer;
use crate::rules::GENERATE_UNSUPPORTED;
use crate::shell;

const ELSEWHERE: &str = "if the agent needs it, deploy to `cloudrun` or `kubernetes`";

/// The deployed agent's environment.
pub(super) struct Variables<'a> {
    platform: &'static str,
    cx: &'a Context<'a>,
    /// Those that the platform's configuration file holds.
    pub(super) plain: BTreeMap<String, String>,
    /// Those with a `${NAME}`, which the deploy script fills in.
    pub(super) filled: BTreeMap<&'a str, &'a str>,
    /// Those that switch a feature off, which the manifest may not switch on again.
    fixed: BTreeSet<String>,
}

impl<'a> Variables<'a> {
    /// Switches off, with a warning each, what needs a disk, a program or a lasting process.
    pub(super) fn new(platform: &'static str, cx: &'a Context<'a>, out: &mut Output) -> Self {
        let mut this =
            Self { platform, cx, plain: BTreeMap::new(), filled: BTreeMap::new(), fixed: BTreeSet::new() };
        let disk = "has no disk that lasts";
        for builtin in [Builtin::Read, Builtin::Write, Builtin::Edit] {
            this.drop_builtin(builtin, disk, out);
        }
        this.drop_builtin(Builtin::Bash, "has no shell to give an agent", out);
        this.drop_feature("A2A_ARTIFACTS_ENABLED", "/spec/artifacts/enabled", disk, out);
        let (push, why) = ("/spec/capabilities/pushNotifications", "keeps no subscription between requests");
        this.drop_feature("A2A_CAPABILITIES_PUSH_NOTIFICATIONS", push, why, out);
        let exporter = "A2A_OTEL_METRICS_EXPORTER";
        if this.default(exporter) == "prometheus" {
            this.plain.insert(exporter.to_owned(), "none".to_owned());
            let at = pointer("/spec/telemetry/metrics/exporter/prometheus");
            this.warn(at, "opens no port for Prometheus to read", out);
        }
        let servers = cx.manifest.spec.mcp().map_or(&[][..], |mcp| mcp.servers());
        for (index, _) in servers.iter().enumerate().filter(|(_, each)| each.transport == Transport::Stdio) {
            let at = pointer("/spec/agent/mcp/servers").index(index);
            this.warn(at, "cannot start an MCP server's program", out);
        }
        this
    }

    fn default(&self, name: &str) -> &str {
        self.cx.plan.settings.at(&format!("/defaults/{name}")).and_then(Value::as_str).unwrap_or_default()
    }

    fn warn(&self, at: Pointer, why: &str, out: &mut Output) {
        warn(at, format!("{} {why}, so this is off there", self.platform), ELSEWHERE, out);
    }

    pub(super) fn fix(&mut self, name: &str, value: &str) {
        self.plain.insert(name.to_owned(), value.to_owned());
        self.fixed.insert(name.to_owned());
    }

    fn switch_off(&mut self, name: &str, at: Pointer, why: &str, out: &mut Output) {
        if self.default(name) == "true" {
            self.fix(name, "false");
            self.warn(at, why, out);
        }
    }

    /// `why` follows the platform's name.
    pub(super) fn drop_feature(&mut self, switch: &str, at: &str, why: &str, out: &mut Output) {
        self.switch_off(switch, pointer(at), why, out);
    }

    pub(super) fn drop_builtin(&mut self, builtin: Builtin, why: &str, out: &mut Output) {
        let tools = self.cx.manifest.spec.tools();
        if let Some(index) = tools.iter().position(|tool| tool.builtin() == Some(builtin)) {
            let switch = format!("TOOLS_{}_ENABLED", builtin.id().to_uppercase());
            self.switch_off(&switch, pointer("/spec/tools").index(index), why, out);
        }
    }

    /// Adds the manifest's `environment`, which is at `at`.
    pub(super) fn add(&mut self, environment: Option<&'a Map<String>>, at: &str, out: &mut Output) {
        for (name, value) in environment.into_iter().flatten() {
            let at = pointer(at).key(name);
            let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            if !is_name {
                let message = format!("{} is no variable's name, so it is left out", code(name));
                warn(at, message, "use letters, digits and `_`", out);
            } else if self.fixed.contains(name) {
                let message = format!("{} is fixed on {}, so this is left out", code(name), self.platform);
                warn(at, message, "remove it", out);
            } else if has_variables(value) {
                self.plain.remove(name);
                self.filled.insert(name, value);
            } else {
                self.plain.insert(name.clone(), value.clone());
            }
        }
    }

    /// What the agent reads and the manifest gives no value. The platform may hold each already.
    pub(super) fn optional(&self) -> Vec<&str> {
        let token = (self.default("A2A_AUTH_ENABLED") == "true").then_some("A2A_AUTH_TOKEN");
        let names: BTreeSet<&str> = self.cx.needed.iter().map(String::as_str).chain(token).collect();
        let is_open = |name: &&str| !self.plain.contains_key(*name) && !self.filled.contains_key(name);
        names.into_iter().filter(is_open).collect()
    }

    /// Every variable that the deploy script reads: the agent's, those in `texts`, and `own`.
    pub(super) fn secrets(&self, texts: &[&str], own: &[&str]) -> BTreeSet<String> {
        let used = self.filled.values().chain(texts).flat_map(|text| shell::variables(text));
        used.chain(self.optional()).chain(own.iter().copied()).map(str::to_owned).collect()
    }
}

pub(super) fn has_variables(text: &str) -> bool {
    shell::variables(text).next().is_some()
}

pub(super) fn warn(at: Pointer, message: String, help: &str, out: &mut Output) {
    out.report(Diagnostic::new(&GENERATE_UNSUPPORTED, message).with_pointer(at).with_help(help));
}

/// A flag with its value as one word, so that a value that starts with `-` is no flag.
pub(super) fn flag(name: &str, value: &str) -> String {
    format!(" --{name}={}", shell::expanding(value))
}
