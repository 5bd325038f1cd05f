use adl_diagnostics::wording::code;
use adl_diagnostics::{Severity, declare_rule};
use adl_source::Node;
use url::Url;

use crate::Context;
use crate::context::error_if;

declare_rule! {
    /// An address that is no absolute URL.
    ///
    /// This covers the card's URLs, `scm.url`, OTLP endpoints and MCP servers; for a server that the
    /// agent would connect to, it is an error. Values that start with `${VAR}` are not judged, and gRPC
    /// addresses may be `host:port`.
    ///
    /// ```yaml
    /// url: docs.example.com/mcp            # wrong
    /// url: https://docs.example.com/mcp    # right
    /// ```
    pub(crate) RULE = "invalid-url", Warning
}

const WEB: &[&str] = &["http", "https"];

pub(crate) fn check(cx: &mut Context<'_>) {
    let mcp_severity = error_if(cx.is_on("/spec/agent/mcp/enabled"));
    for server in cx.items("/spec/agent/mcp/servers") {
        if server.get("transport").is_some_and(|transport| matches!(transport.text(), "http" | "sse")) {
            judge(cx, server.get("url"), WEB, mcp_severity);
        }
    }
    judge(cx, cx.at("/spec/card/documentationUrl"), WEB, Severity::Warning);
    judge(cx, cx.at("/spec/card/iconUrl"), &["http", "https", "data"], Severity::Warning);
    let is_scp_style =
        |url: &Node<'_>| !url.text().contains("://") && url.text().contains('@') && url.text().contains(':');
    judge(
        cx,
        cx.at("/spec/scm/url").filter(|url| !is_scp_style(url)),
        &["http", "https", "ssh", "git"],
        Severity::Warning,
    );

    let interfaces =
        cx.items("/spec/card/supportedInterfaces").map(|interface| (interface, "url", "protocolBinding"));
    let old_interface = cx.at("/spec/card").map(|card| (card, "url", "preferredTransport"));
    let exporters = ["/spec/telemetry/traces/exporter/otlp", "/spec/telemetry/metrics/exporter/otlp"]
        .map(|pointer| cx.at(pointer));
    for (owner, address, protocol) in interfaces
        .chain(old_interface)
        .chain(exporters.into_iter().flatten().map(|otlp| (otlp, "endpoint", "protocol")))
    {
        let protocol = owner.get(protocol).map_or("", Node::text);
        let address = owner
            .get(address)
            .filter(|address| !(protocol.eq_ignore_ascii_case("grpc") && is_host_and_port(address.text())));
        judge(cx, address, &["http", "https", "ws", "wss", "grpc", "grpcs"], Severity::Warning);
    }
}

fn judge<'a>(cx: &mut Context<'a>, node: Option<Node<'a>>, schemes: &[&str], severity: Severity) {
    let Some((node, text)) = node.and_then(|node| Some((node, cx.sound_text(node)?))) else { return };
    if let Some(finding) = adl_schema::smart_quotes(node) {
        return cx.report(finding.with_severity(severity));
    }
    if text.is_empty() || text.starts_with('$') {
        return;
    }
    let help = match Url::parse(text) {
        _ if text.contains("${") && text.contains("://") => return,
        _ if text.contains(char::is_whitespace) => "remove the spaces, or write them as `%20`".to_owned(),
        Ok(url) if schemes.contains(&url.scheme()) && (text.contains("://") || url.scheme() == "data") => {
            return;
        }
        Ok(url) if text.contains("://") => {
            format!("start it with `https://`, not {}", code(&format!("{}://", url.scheme())))
        }
        Err(error) if text.contains("://") => error.to_string(),
        _ if !text.contains(":/")
            && !text.starts_with(['/', '.'])
            && Url::parse(&format!("https://{text}")).is_ok() =>
        {
            let scheme = if text.starts_with("localhost") { "http" } else { "https" };
            format!("write {}", code(&format!("{scheme}://{text}")))
        }
        _ => "write the whole address, starting with `https://`".to_owned(),
    };
    cx.report(
        node.finding(&RULE, format!("{} is no usable URL", code(text)))
            .with_help(help)
            .with_severity(severity),
    );
}

fn is_host_and_port(text: &str) -> bool {
    text.rsplit_once(':')
        .is_some_and(|(host, port)| port.parse::<u16>().is_ok() && url::Host::parse(host).is_ok())
}
