use adl_model::{Manifest, TypeScript};

use crate::{example, with};

fn lines(manifest: &Manifest, prefix: &str) -> Vec<String> {
    let variables = manifest.environment().into_iter();
    variables.filter_map(|(name, value)| Some(format!("{}={value}", name.strip_prefix(prefix)?))).collect()
}

fn in_typescript(mut manifest: Manifest) -> Manifest {
    manifest.spec.language = TypeScript::new("tides", "24").into();
    manifest
}

#[test]
fn a_full_manifest_gives_every_group_in_order() {
    assert_eq!(
        lines(&example("go-kubernetes"), "A2A_"),
        [
            "SERVER_PORT=8080",
            "DEBUG=false",
            "AGENT_URL=https://harbour-desk.example.com",
            "AGENT_CLIENT_PROVIDER=ollama",
            "AGENT_CLIENT_MODEL=qwen3:14b",
            "AGENT_CLIENT_MAX_TOKENS=2048",
            "AGENT_CLIENT_TEMPERATURE=0.2",
            "CAPABILITIES_STREAMING=true",
            "CAPABILITIES_PUSH_NOTIFICATIONS=true",
            "CAPABILITIES_STATE_TRANSITION_HISTORY=true",
            "AUTH_ENABLED=true",
            "MCP_ENABLED=true",
            "MCP_SERVERS=https://weather.example.com",
            "MCP_ENDPOINT=/mcp",
            "MCP_REFRESH_INTERVAL=10m",
            "MCP_DIAL_TIMEOUT=5s",
            "MCP_CALL_TIMEOUT=1m",
            "MCP_MAX_RETRIES=5",
            "MCP_RETRY_INTERVAL=500ms",
            "MCP_RETRY_MAX_INTERVAL=20s",
            "TELEMETRY_ENABLED=true",
            "OTEL_TRACES_EXPORTER=otlp",
            "OTEL_METRICS_EXPORTER=prometheus",
            "OTEL_EXPORTER_OTLP_ENDPOINT=https://otel.example.com:4317",
            "OTEL_EXPORTER_OTLP_PROTOCOL=grpc",
            "OTEL_EXPORTER_PROMETHEUS_HOST=0.0.0.0",
            "OTEL_EXPORTER_PROMETHEUS_PORT=9464",
        ]
    );
}

#[test]
fn zero_is_a_value_and_empty_is_not() {
    let manifest = with("agent: {provider: '', model: '', temperature: 0, maxTokens: 10.0}");
    assert_eq!(lines(&manifest, "A2A_AGENT_"), ["CLIENT_MAX_TOKENS=10", "CLIENT_TEMPERATURE=0"]);
}

#[test]
fn only_http_servers_are_listed() {
    let manifest = with(
        "agent: {mcp: {enabled: true, servers: [{name: a, transport: http, url: a}, \
         {name: b, transport: sse, url: b}, {name: c, transport: http, url: c}]}}",
    );
    let variables = manifest.environment();
    assert_eq!(variables["A2A_MCP_SERVERS"], "a,c");
    assert_eq!(variables["A2A_MCP_REFRESH_INTERVAL"], "5m");
}

#[test]
fn a_disabled_block_gives_only_its_switch() {
    let manifest = with("agent: {mcp: {enabled: false, endpoint: /x}}");
    assert_eq!(lines(&manifest, "A2A_MCP_"), ["ENABLED=false"]);
    let manifest = with("telemetry: {enabled: false, traces: {exporter: {otlp: {}}}}");
    assert_eq!(lines(&manifest, "A2A_TELEMETRY_"), ["ENABLED=false"]);
    assert!(lines(&manifest, "A2A_OTEL_").is_empty());
}

#[test]
fn typescript_splits_collectors_that_differ() {
    let collectors = |traces: &str, metrics: &str| {
        with(&format!(
            "telemetry: {{enabled: true, traces: {{exporter: {{otlp: {{endpoint: {traces}}}}}}}, \
             metrics: {{exporter: {{otlp: {{endpoint: {metrics}}}}}}}}}"
        ))
    };
    let otlp = |manifest: Manifest| lines(&manifest, "A2A_OTEL_EXPORTER_OTLP_");
    assert_eq!(otlp(collectors("a", "b")), ["ENDPOINT=a"]);
    assert_eq!(otlp(in_typescript(collectors("a", "a"))), ["ENDPOINT=a"]);
    assert_eq!(otlp(in_typescript(collectors("a", "b"))), ["TRACES_ENDPOINT=a", "METRICS_ENDPOINT=b"]);

    let metrics = with("telemetry: {enabled: true, metrics: {exporter: {otlp: {endpoint: b}}}}");
    assert_eq!(metrics.environment()["A2A_OTEL_TRACES_EXPORTER"], "none");
    assert_eq!(otlp(metrics.clone()), ["ENDPOINT=b"]);
    assert_eq!(otlp(in_typescript(metrics)), ["METRICS_ENDPOINT=b"]);
}

#[test]
fn typescript_has_its_own_debug_switch_and_no_prometheus() {
    let manifest = in_typescript(example("go-kubernetes"));
    assert_eq!(lines(&manifest, "A2A_SERVER_"), ["PORT=8080", "DEBUG=false"]);
    assert!(lines(&manifest, "A2A_OTEL_EXPORTER_PROMETHEUS").is_empty());
}
