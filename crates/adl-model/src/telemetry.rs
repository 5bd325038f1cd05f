//! `spec.telemetry`: OpenTelemetry traces and metrics.

use crate::Port;
use crate::support::{object, open_enum, parse_url};

object! {
    /// What an agent reports about itself through OpenTelemetry. Credentials and sampling come
    /// from the environment.
    pub struct Telemetry {
        /// Whether to report anything. If not, the rest of this block has no effect.
        pub enabled: bool,
        /// Where traces go. Without an exporter there are none.
        pub traces: Option<Traces>,
        /// Where metrics go. Without an exporter there are none.
        pub metrics: Option<Metrics>,
    }
}

impl Telemetry {
    /// The collector for traces, if there is one.
    pub fn traces_otlp(&self) -> Option<&Otlp> {
        self.traces.as_ref()?.exporter.as_ref()?.otlp.as_ref()
    }

    /// The collector for metrics, if there is one.
    pub fn metrics_otlp(&self) -> Option<&Otlp> {
        self.metrics.as_ref()?.exporter.as_ref()?.otlp.as_ref()
    }

    /// The scrape endpoint for metrics, if there is one.
    pub fn prometheus(&self) -> Option<&Prometheus> {
        self.metrics.as_ref()?.exporter.as_ref()?.prometheus.as_ref()
    }
}

object! {
    /// The settings for traces.
    #[schema(deny_unknown_fields)]
    pub struct Traces {
        /// How traces are delivered.
        pub exporter: Option<TracesExporter>,
    }
}

object! {
    /// The settings for metrics.
    #[schema(deny_unknown_fields)]
    pub struct Metrics {
        /// How metrics are delivered.
        pub exporter: Option<MetricsExporter>,
    }
}

object! {
    /// The delivery of traces. `otlp` is the only choice, and must be set.
    #[schema(deny_unknown_fields, extend("oneOf" = [{"required": ["otlp"]}]))]
    pub struct TracesExporter {
        /// Send traces to a collector.
        pub otlp: Option<Otlp>,
    }
}

object! {
    /// The delivery of metrics. Set either `otlp` or `prometheus`.
    #[schema(
        deny_unknown_fields,
        extend("oneOf" = [{"required": ["otlp"]}, {"required": ["prometheus"]}])
    )]
    pub struct MetricsExporter {
        /// Send metrics to a collector.
        pub otlp: Option<Otlp>,
        /// Serve metrics for Prometheus to scrape. Go only.
        pub prometheus: Option<Prometheus>,
    }
}

object! {
    /// An OpenTelemetry collector. What is left out follows the SDK's defaults.
    #[schema(deny_unknown_fields)]
    pub struct Otlp {
        /// The collector's address, or a `${NAME}` that holds it.
        pub endpoint: Option<String>,
        /// The protocol that the collector takes there.
        pub protocol: Option<OtlpProtocol>,
    }
}

impl Otlp {
    /// The address, parsed as written, without resolving `${NAME}`; `None` if absent or empty.
    pub fn endpoint(&self) -> Result<Option<url::Url>, url::ParseError> {
        parse_url(&self.endpoint)
    }
}

open_enum! {
    /// How OTLP is carried.
    pub enum OtlpProtocol {
        /// Protocol Buffers over HTTP.
        HttpProtobuf = "http/protobuf",
        /// gRPC.
        Grpc = "grpc",
    }
}

object! {
    /// Where an agent serves its metrics to Prometheus.
    #[schema(deny_unknown_fields)]
    pub struct Prometheus {
        /// The address to listen on. An empty string means all of them.
        pub host: Option<String>,
        /// The TCP port to listen on, which must differ from `server.port`.
        pub port: Option<Port>,
    }
}
