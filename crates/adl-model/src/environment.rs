//! The environment variables through which a manifest's settings reach a generated agent.

use crate::support::non_empty;
use crate::{Manifest, Map, Mcp, Otlp, Spec, Telemetry, Transport, mcp};

impl Manifest {
    /// The `A2A_*`, `A2A_MCP_*` and `A2A_OTEL_*` variables that the manifest implies, in that order.
    ///
    /// A setting that is absent or empty gives no variable, except that an enabled MCP client gets
    /// the schema's defaults. `${NAME}` placeholders are left as they are. A TypeScript agent
    /// reads some settings under other names; any other language gets Go's.
    pub fn environment(&self) -> Map<String> {
        let spec = &self.spec;
        let mut variables = Variables {
            values: Map::default(),
            typescript: spec.language.typescript.is_some() && spec.language.go.is_none(),
        };
        variables.agent(spec);
        if let Some(mcp) = spec.mcp() {
            variables.mcp(mcp);
        }
        if let Some(telemetry) = &spec.telemetry {
            variables.telemetry(telemetry);
        }
        variables.values
    }
}

struct Variables {
    values: Map<String>,
    typescript: bool,
}

impl Variables {
    fn set(&mut self, name: &str, value: impl ToString) {
        let value = value.to_string();
        if !value.is_empty() {
            self.values.insert(format!("A2A_{name}"), value);
        }
    }

    fn set_some(&mut self, name: &str, value: Option<impl ToString>) {
        if let Some(value) = value {
            self.set(name, value);
        }
    }

    fn agent(&mut self, spec: &Spec) {
        self.set("SERVER_PORT", &spec.server.port);
        let debug = if self.typescript { "SERVER_DEBUG" } else { "DEBUG" };
        self.set_some(debug, spec.server.debug);
        self.set_some("AGENT_URL", spec.interfaces().first().map(|first| &first.url));
        if let Some(agent) = &spec.agent {
            self.set_some("AGENT_CLIENT_PROVIDER", agent.provider());
            self.set_some("AGENT_CLIENT_MODEL", agent.model());
            self.set_some("AGENT_CLIENT_MAX_TOKENS", agent.max_tokens.as_ref());
            self.set_some("AGENT_CLIENT_TEMPERATURE", agent.temperature());
        }
        let offers = &spec.capabilities;
        self.set("CAPABILITIES_STREAMING", offers.streaming);
        self.set("CAPABILITIES_PUSH_NOTIFICATIONS", offers.push_notifications);
        let history = offers.state_transition_history;
        self.set_some("CAPABILITIES_STATE_TRANSITION_HISTORY", history);
        let auth = spec.server.auth.as_ref();
        self.set_some("AUTH_ENABLED", auth.and_then(|auth| auth.enabled));
        let artifacts = spec.artifacts.as_ref();
        self.set_some("ARTIFACTS_ENABLED", artifacts.map(|block| block.enabled));
    }

    fn mcp(&mut self, client: &Mcp) {
        self.set("MCP_ENABLED", client.enabled);
        if !client.enabled {
            return;
        }
        let urls: Vec<&str> = client
            .servers()
            .iter()
            .filter(|server| server.transport == Transport::Http)
            .filter_map(|server| non_empty(&server.url))
            .collect();
        self.set("MCP_SERVERS", urls.join(","));
        self.set("MCP_ENDPOINT", client.endpoint());
        self.duration("MCP_REFRESH_INTERVAL", &client.refresh_interval, mcp::REFRESH_INTERVAL);
        self.duration("MCP_DIAL_TIMEOUT", &client.dial_timeout, mcp::DIAL_TIMEOUT);
        self.duration("MCP_CALL_TIMEOUT", &client.call_timeout, mcp::CALL_TIMEOUT);
        self.set("MCP_MAX_RETRIES", client.max_retries());
        self.duration("MCP_RETRY_INTERVAL", &client.retry_interval, mcp::RETRY_INTERVAL);
        self.duration("MCP_RETRY_MAX_INTERVAL", &client.retry_max_interval, mcp::RETRY_MAX_INTERVAL);
    }

    fn duration(&mut self, name: &str, written: &Option<String>, default: &str) {
        self.set(name, non_empty(written).unwrap_or(default));
    }

    fn telemetry(&mut self, telemetry: &Telemetry) {
        self.set("TELEMETRY_ENABLED", telemetry.enabled);
        if !telemetry.enabled {
            return;
        }
        let (traces, metrics) = (telemetry.traces_otlp(), telemetry.metrics_otlp());
        let prometheus = telemetry.prometheus();
        self.set("OTEL_TRACES_EXPORTER", traces.map_or("none", |_| "otlp"));
        let exporter = metrics.map(|_| "otlp").or(prometheus.map(|_| "prometheus"));
        self.set("OTEL_METRICS_EXPORTER", exporter.unwrap_or("none"));

        // Go has one collector for both signals. TypeScript shares one only if they agree.
        if self.typescript && traces != metrics {
            self.otlp("OTEL_EXPORTER_OTLP_TRACES", traces);
            self.otlp("OTEL_EXPORTER_OTLP_METRICS", metrics);
        } else {
            self.otlp("OTEL_EXPORTER_OTLP", traces.or(metrics));
        }
        if let Some(prometheus) = prometheus.filter(|_| !self.typescript) {
            self.set_some("OTEL_EXPORTER_PROMETHEUS_HOST", prometheus.host.as_ref());
            self.set_some("OTEL_EXPORTER_PROMETHEUS_PORT", prometheus.port.as_ref());
        }
    }

    fn otlp(&mut self, prefix: &str, collector: Option<&Otlp>) {
        if let Some(collector) = collector {
            self.set_some(&format!("{prefix}_ENDPOINT"), collector.endpoint.as_ref());
            self.set_some(&format!("{prefix}_PROTOCOL"), collector.protocol.as_ref());
        }
    }
}
