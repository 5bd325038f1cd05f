use adl_diagnostics::declare_rule;
use adl_source::Node;

use crate::{Context, Purpose};

declare_rule! {
    /// A setting that is valid ADL, and that the Go `adl-cli` leaves out of the project.
    ///
    /// That generator has no telemetry for Rust, no Prometheus exporter for TypeScript, and MCP only for
    /// Go and only over `http`. Turn this rule off in `adl.toml` if you don't use it.
    pub(crate) RULE = "generator-limitation", Info
}

pub(crate) fn check(cx: &mut Context<'_>) {
    if cx.purpose() != Purpose::Check {
        return;
    }
    let [go, rust, typescript] = ["/spec/language/go", "/spec/language/rust", "/spec/language/typescript"]
        .map(|pointer| cx.at(pointer).is_some());
    let mut ignored: Vec<(Option<Node<'_>>, String)> = Vec::new();
    if rust {
        ignored.push((cx.at("/spec/telemetry"), "telemetry for Rust".to_owned()));
    }
    if typescript && cx.is_on("/spec/telemetry/enabled") {
        ignored.push((
            cx.at("/spec/telemetry/metrics/exporter/prometheus"),
            "Prometheus exporter for TypeScript".to_owned(),
        ));
    }
    if cx.is_on("/spec/agent/mcp/enabled") && go {
        let transports = cx.items("/spec/agent/mcp/servers").filter_map(|server| server.get("transport"));
        let local_or_old = transports.filter(|transport| matches!(transport.text(), "stdio" | "sse"));
        ignored.extend(
            local_or_old
                .map(|transport| (Some(transport), format!("client for `{}` servers", transport.text()))),
        );
    } else if cx.is_on("/spec/agent/mcp/enabled") && (rust || typescript) {
        ignored.push((
            cx.at("/spec/agent/mcp"),
            format!("MCP client for {}", if rust { "Rust" } else { "TypeScript" }),
        ));
    }
    for (node, feature) in ignored {
        if let Some(node) = node {
            let finding = node.finding(&RULE, format!("the Go `adl-cli` generates no {feature}"));
            cx.report(finding.with_help("this matters only if you generate the project with it"));
        }
    }
}
