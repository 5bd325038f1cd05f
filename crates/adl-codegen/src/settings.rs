//! The manifest as the data that a generated agent starts from. Its text never becomes code.

use std::collections::BTreeMap;

use adl_diagnostics::Diagnostic;
use adl_diagnostics::wording::code;
use adl_model::{McpServer, Provider, Transport};
use adl_source::{Map, Value};

use crate::output::Output;
use crate::plan::Plan;
use crate::rules::GENERATE_NAME;
use crate::{builtins, security};

/// What holds where the manifest is silent.
const DEFAULTS: &[(&str, &str)] = &[
    ("A2A_SERVER_HOST", "0.0.0.0"),
    ("A2A_SERVER_PORT", "8080"),
    ("A2A_DEBUG", "false"),
    ("A2A_AGENT_URL", ""),
    ("A2A_AGENT_CARD_PATH", ".well-known/agent-card.json"),
    ("A2A_SKILLS_DIR", ".agents/skills"),
    ("A2A_CAPABILITIES_STREAMING", "false"),
    ("A2A_CAPABILITIES_PUSH_NOTIFICATIONS", "false"),
    ("A2A_AGENT_CLIENT_PROVIDER", ""),
    ("A2A_AGENT_CLIENT_MODEL", ""),
    ("A2A_AGENT_CLIENT_MAX_TOKENS", ""),
    ("A2A_AGENT_CLIENT_TEMPERATURE", ""),
    ("A2A_AGENT_CLIENT_TIMEOUT", "120s"),
    ("A2A_AGENT_CLIENT_MAX_RETRIES", "3"),
    ("A2A_AGENT_CLIENT_MAX_CHAT_COMPLETION_ITERATIONS", "50"),
    ("A2A_AUTH_ENABLED", "false"),
    ("A2A_AUTHZ_ENABLED", "false"),
    ("A2A_AUTHZ_MODE", "allow-all"),
    ("A2A_MCP_ENABLED", "false"),
    ("A2A_MCP_ENDPOINT", "/mcp"),
    ("A2A_MCP_REFRESH_INTERVAL", "5m"),
    ("A2A_MCP_DIAL_TIMEOUT", "30s"),
    ("A2A_MCP_CALL_TIMEOUT", "30s"),
    ("A2A_MCP_MAX_RETRIES", "0"),
    ("A2A_MCP_RETRY_INTERVAL", "2s"),
    ("A2A_MCP_RETRY_MAX_INTERVAL", "30s"),
    ("A2A_TELEMETRY_ENABLED", "false"),
    ("A2A_OTEL_TRACES_EXPORTER", "none"),
    ("A2A_OTEL_METRICS_EXPORTER", "none"),
    ("A2A_OTEL_EXPORTER_OTLP_ENDPOINT", ""),
    ("A2A_OTEL_EXPORTER_OTLP_PROTOCOL", "http/protobuf"),
    ("A2A_OTEL_EXPORTER_PROMETHEUS_HOST", ""),
    ("A2A_OTEL_EXPORTER_PROMETHEUS_PORT", "9464"),
    ("A2A_ARTIFACTS_ENABLED", "false"),
    ("A2A_ARTIFACTS_STORAGE_BASE_PATH", "./artifacts"),
];

pub(crate) fn object<const N: usize>(members: [(&str, Value); N]) -> Value {
    Value::Object(members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

fn strings<'s>(entries: impl IntoIterator<Item = (&'s String, &'s String)>) -> Value {
    Value::Object(entries.into_iter().map(|(key, text)| (key.clone(), text.as_str().into())).collect())
}

pub(crate) fn build(plan: &Plan<'_>, out: &mut Output) -> Value {
    let (metadata, spec) = (&plan.manifest.metadata, &plan.manifest.spec);
    refuse_reserved_names(plan, out);
    let mut defaults = defaults(plan);
    let builtins = plan
        .builtins
        .iter()
        .map(|&builtin| (builtin.id().to_owned(), builtins::describe(builtin, spec, &mut defaults)))
        .collect();
    let tools = plan.tools.iter().map(|tool| {
        (
            tool.id.to_owned(),
            object([
                ("name", tool.name.into()),
                ("description", tool.description.into()),
                ("schema", tool.schema.clone()),
            ]),
        )
    });
    let skills = spec.skills().iter().map(|skill| {
        let [name, description] =
            [&skill.name, &skill.description].map(|text| text.as_deref().unwrap_or(&skill.id).into());
        object([("id", skill.id.as_str().into()), ("name", name), ("description", description)])
    });
    let address = |&name: &&str| Some((name.to_owned(), Provider::from(name).base_url()?.into()));
    let providers: BTreeMap<String, Value> = Provider::KNOWN.iter().filter_map(address).collect();
    let servers = spec.mcp().into_iter().flat_map(|mcp| mcp.servers.iter().flatten()).filter_map(server);
    object([
        ("name", metadata.name.as_str().into()),
        ("description", metadata.description.as_str().into()),
        ("version", metadata.version.as_str().into()),
        ("hasAgent", spec.agent.is_some().into()),
        (
            "systemPrompt",
            spec.agent.as_ref().and_then(|agent| agent.system_prompt.as_deref()).unwrap_or_default().into(),
        ),
        ("defaults", strings(&defaults)),
        ("providers", Value::Object(providers.into_iter().collect())),
        ("tools", Value::Object(tools.collect())),
        ("builtins", Value::Object(builtins)),
        ("skills", Value::Array(skills.collect())),
        ("mcpServers", Value::Array(servers.collect())),
        ("security", security::settings(plan, out)),
    ])
}

fn defaults(plan: &Plan<'_>) -> Map<String> {
    let spec = &plan.manifest.spec;
    let mut defaults: Map<String> =
        DEFAULTS.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    // The model gives what the Go `adl-cli` wrote, which lacks some exporters and differs by language.
    let implied =
        plan.manifest.environment().into_iter().filter(|(name, _)| !name.starts_with("A2A_OTEL_EXPORTER_"));
    for (name, value) in implied {
        defaults.entry(name).and_modify(|default| *default = value);
    }
    let mut set =
        |name: &str, value: Option<String>| defaults.extend(value.map(|value| (name.to_owned(), value)));
    set("A2A_DEBUG", Some(spec.server.debug().to_string()));
    if let Some(authz) = &spec.server.authz {
        set("A2A_AUTHZ_ENABLED", Some(authz.enabled().to_string()));
        set("A2A_AUTHZ_MODE", Some(authz.mode().to_string()));
    }
    if let Some(telemetry) = &spec.telemetry {
        let (traces, metrics) = (telemetry.traces_otlp(), telemetry.metrics_otlp());
        let differ = traces.zip(metrics).is_some_and(|(traces, metrics)| traces != metrics);
        let exporters = if differ {
            vec![("TRACES_", traces), ("METRICS_", metrics)]
        } else {
            vec![("", traces.or(metrics))]
        };
        for (signal, otlp) in exporters.into_iter().filter_map(|(signal, otlp)| Some((signal, otlp?))) {
            set(&format!("A2A_OTEL_EXPORTER_OTLP_{signal}ENDPOINT"), otlp.endpoint.clone());
            set(
                &format!("A2A_OTEL_EXPORTER_OTLP_{signal}PROTOCOL"),
                otlp.protocol.as_ref().map(ToString::to_string),
            );
        }
        let prometheus = telemetry.prometheus();
        set("A2A_OTEL_TRACES_EXPORTER", traces.map(|_| "otlp".to_owned()));
        set(
            "A2A_OTEL_METRICS_EXPORTER",
            metrics.map(|_| "otlp").or(prometheus.map(|_| "prometheus")).map(str::to_owned),
        );
        set("A2A_OTEL_EXPORTER_PROMETHEUS_HOST", prometheus.and_then(|exporter| exporter.host.clone()));
        set(
            "A2A_OTEL_EXPORTER_PROMETHEUS_PORT",
            prometheus.and_then(|exporter| Some(exporter.port.as_ref()?.get().to_string())),
        );
    }
    for setting in plan.sections.iter().flat_map(|section| &section.entries) {
        set(
            &setting.variable,
            Some(match setting.value {
                Value::String(text) => text.clone(),
                Value::Null => String::new(),
                // `2.0` is an integer to the generated types.
                Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
                other => other.to_string(),
            }),
        );
    }
    defaults
}

/// `None` for an unknown transport, of which validation has warned.
fn server(server: &McpServer) -> Option<Value> {
    let text = |text: &Option<String>| text.as_deref().unwrap_or_default().into();
    matches!(server.transport, Transport::Stdio | Transport::Http | Transport::Sse).then(|| {
        let is_local = server.transport == Transport::Stdio;
        object([
            ("name", server.name.as_str().into()),
            ("transport", server.transport.as_str().into()),
            ("command", text(&server.command.clone().filter(|_| is_local))),
            (
                "args",
                Value::Array(
                    server
                        .args
                        .iter()
                        .flatten()
                        .filter(|_| is_local)
                        .map(|argument| argument.as_str().into())
                        .collect(),
                ),
            ),
            ("env", strings(server.env.iter().flatten().filter(|_| is_local))),
            ("url", text(&server.url.clone().filter(|_| !is_local))),
            ("headers", strings(server.headers.iter().flatten().filter(|_| !is_local))),
        ])
    })
}

fn refuse_reserved_names(plan: &Plan<'_>, out: &mut Output) {
    let spec = &plan.manifest.spec;
    let mut taken: Vec<String> = plan.builtins.iter().map(|&builtin| builtin.name().to_owned()).collect();
    taken.extend((!spec.skills().is_empty()).then(|| "load_skill".to_owned()));
    for tool in plan.tools.iter().filter(|tool| taken.iter().any(|name| name == tool.name)) {
        let finding = Diagnostic::new(
            &GENERATE_NAME,
            format!("the agent has a tool called {} already", code(tool.name)),
        );
        out.report(finding.with_pointer(tool.pointer.clone().key("name")).with_help("rename yours"));
    }
}
