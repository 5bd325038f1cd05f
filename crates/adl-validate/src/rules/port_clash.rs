use adl_diagnostics::{Severity, declare_rule};
use adl_source::Node;

use crate::Context;

declare_rule! {
    /// Two servers of one agent on the same port.
    ///
    /// The second can't start. The Prometheus endpoint defaults to 9464, and the artifacts server to 8081.
    /// A clash with such a default is a warning, since the environment may move it.
    pub(crate) RULE = "port-clash", Error
}

const PROMETHEUS_DEFAULT: f64 = 9464.0;
const ARTIFACTS_DEFAULT: f64 = 8081.0;

pub(crate) fn check(cx: &mut Context<'_>) {
    let number = |port: Option<Node<'_>>| port?.as_f64();
    let server = cx.at("/spec/server/port").filter(|&port| cx.is_sound(port));
    let exporter =
        cx.at("/spec/telemetry/metrics/exporter/prometheus").filter(|_| cx.is_on("/spec/telemetry/enabled"));
    let metrics = exporter.and_then(|exporter| exporter.get("port"));

    if let Some((server, metrics)) = server.zip(metrics).filter(|_| number(server) == number(metrics)) {
        let finding = metrics
            .finding(&RULE, format!("Prometheus and the agent both listen on port {}", metrics.text()));
        cx.report(
            finding.with_related(server.span(), "the agent's port").with_help("give them different ports"),
        );
    } else if exporter.is_some() && metrics.is_none() && number(server) == Some(PROMETHEUS_DEFAULT) {
        clash_with_default(cx, server, "Prometheus", "set `prometheus.port`");
    }
    for port in [server, metrics] {
        if cx.is_on("/spec/artifacts/enabled") && number(port) == Some(ARTIFACTS_DEFAULT) {
            clash_with_default(cx, port, "the artifacts server", "set `A2A_ARTIFACTS_SERVER_PORT`");
        }
    }
}

fn clash_with_default(cx: &mut Context<'_>, port: Option<Node<'_>>, other: &str, remedy: &str) {
    if let Some(port) = port {
        let finding =
            port.finding(&RULE, format!("port {} is where {other} listens by default", port.text()));
        cx.report(
            finding.with_help(format!("choose another port, or {remedy}")).with_severity(Severity::Warning),
        );
    }
}
