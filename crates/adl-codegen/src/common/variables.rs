//! `.env.example`, which lists every variable that the agent reads.

use std::collections::BTreeSet;
use std::fmt::Write;

use adl_model::placeholder::{Piece, parse};
use adl_source::Value;

use crate::builtins::list_variable;
use crate::output::Output;
use crate::plan::Plan;
use crate::text::HEADER;

const WITHOUT_A_DEFAULT: &[&str] = &[
    "A2A_AGENT_CLIENT_BASE_URL",
    "A2A_AGENT_SYSTEM_PROMPT",
    "A2A_AUTH_ISSUER_URL",
    "A2A_AUTH_CLIENT_ID",
    "A2A_AUTH_TOKEN",
    "A2A_MCP_SERVERS",
    "A2A_OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
    "A2A_OTEL_EXPORTER_OTLP_TRACES_PROTOCOL",
    "A2A_OTEL_EXPORTER_OTLP_METRICS_ENDPOINT",
    "A2A_OTEL_EXPORTER_OTLP_METRICS_PROTOCOL",
];

pub(super) fn render(plan: &Plan<'_>, out: &mut Output) {
    let mut text = format!(
        "# {HEADER}\n# Copy this file to .env. The environment overrides that file, which overrides the manifest.\n"
    );
    let needed = needed(plan);
    if !needed.is_empty() {
        text += "\n# Yours to fill in.\n";
        text.extend(needed.iter().map(|name| format!("{name}=\n")));
    }
    text += "\n# The defaults. Remove the `#` to change one.\n";
    let defaults = plan.settings.get("defaults").and_then(Value::as_object);
    for (name, value) in defaults.into_iter().flatten() {
        let plain = value
            .as_str()
            .filter(|text| text.chars().all(|c| c.is_ascii_alphanumeric() || "._-/:@,${}".contains(c)));
        let _ = writeln!(text, "# {name}={}", plain.map_or_else(|| value.to_string(), str::to_owned));
    }
    let others = WITHOUT_A_DEFAULT
        .iter()
        .map(|&name| name.to_owned())
        .chain(plan.builtins.iter().map(|&builtin| list_variable(builtin)));
    for name in
        others.filter(|name| !needed.contains(name) && defaults.is_none_or(|all| !all.contains_key(name)))
    {
        let _ = writeln!(text, "# {name}=");
    }
    out.generated(".env.example", text);
}

/// The variables that have no default and that this agent uses.
pub(crate) fn needed(plan: &Plan<'_>) -> BTreeSet<String> {
    let settings = &plan.settings;
    let mut names = BTreeSet::new();
    for part in ["defaults", "builtins", "mcpServers"].iter().filter_map(|key| settings.get(key)) {
        names.extend(parse(&part.to_string()).filter_map(|piece| {
            if let Piece::Variable(name) = piece { Some(name.to_owned()) } else { None }
        }));
    }
    let schemes = settings
        .at("/security/schemes")
        .and_then(Value::as_object)
        .into_iter()
        .flat_map(|schemes| schemes.values());
    names.extend(schemes.filter_map(|scheme| Some(scheme.get("variable")?.as_str()?.to_owned())));

    let default =
        |name: &str| settings.at(&format!("/defaults/{name}")).and_then(Value::as_str).unwrap_or_default();
    if plan.manifest.spec.agent.is_some() {
        names.extend(
            ["A2A_AGENT_CLIENT_PROVIDER", "A2A_AGENT_CLIENT_MODEL"]
                .into_iter()
                .filter(|name| default(name).is_empty())
                .map(str::to_owned),
        );
        names.insert("A2A_AGENT_CLIENT_API_KEY".to_owned());
    }
    if default("A2A_AUTH_ENABLED") == "true" {
        names.extend(["A2A_AUTH_ISSUER_URL", "A2A_AUTH_CLIENT_ID"].map(str::to_owned));
    }
    names
}
