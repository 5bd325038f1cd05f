//! Traces and metrics over OTLP.

use std::time::{Duration, SystemTime};

use opentelemetry::metrics::MeterProvider;
use opentelemetry::trace::{
    Span, SpanContext, SpanId, Status, TraceContextExt, TraceFlags, TraceId, TraceState, Tracer,
    TracerProvider,
};
use opentelemetry::{Context, KeyValue};
use opentelemetry_otlp::tonic_types::transport::ClientTlsConfig;
use opentelemetry_otlp::{MetricExporter, SpanExporter, WithExportConfig, WithHttpConfig, WithTonicConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::metrics::SdkMeterProvider;
use opentelemetry_sdk::trace::SdkTracerProvider;
use sha2::{Digest, Sha256};

use super::setting;
use crate::{Error, ServeOptions};

#[derive(Clone, Default)]
pub(super) struct Otlp {
    traces: Option<SdkTracerProvider>,
    metrics: Option<SdkMeterProvider>,
}

enum Collector {
    Http(String, reqwest::blocking::Client),
    Grpc(String, ClientTlsConfig),
}

fn collector(
    signal: &str,
    declared: Option<&adl_model::Otlp>,
    options: &ServeOptions,
) -> Result<Collector, Error> {
    let read = |key: &str, declared| {
        setting(
            &[
                &format!("A2A_OTEL_EXPORTER_OTLP_{}_{key}", signal.to_uppercase()),
                &format!("A2A_OTEL_EXPORTER_OTLP_{key}"),
            ],
            declared,
            options,
        )
    };
    let endpoint = read("ENDPOINT", declared.and_then(|otlp| otlp.endpoint.as_deref()))?;
    let url = |default: &str| {
        endpoint
            .map_or(default.to_owned(), |url| if url.contains("://") { url } else { format!("http://{url}") })
    };
    match read("PROTOCOL", declared.and_then(|otlp| Some(otlp.protocol.as_ref()?.as_str())))?.as_deref() {
        Some("grpc") => {
            Ok(Collector::Grpc(url("http://localhost:4317"), ClientTlsConfig::new().with_enabled_roots()))
        }
        None | Some("http/protobuf") => {
            let (url, path, tls) = (
                url("http://localhost:4318"),
                format!("/v1/{signal}"),
                adl_host::tls_config().map_err(Error::new)?,
            );
            // The exporters work on threads of their own, and such a client can't be made inside a runtime.
            let building = std::thread::spawn(|| {
                reqwest::blocking::Client::builder()
                    .tls_backend_preconfigured(tls)
                    .timeout(Duration::from_secs(5))
                    .build()
            });
            let client = building
                .join()
                .map_err(|_| Error::new("the OTLP client can't be made"))?
                .map_err(Error::new)?;
            Ok(Collector::Http(
                format!("{}{path}", url.trim_end_matches('/').trim_end_matches(&path)),
                client,
            ))
        }
        Some(_) => Err(Error::new(format!("the OTLP protocol for {signal} must be http/protobuf or grpc"))),
    }
}

fn resource(name: &str) -> Resource {
    Resource::builder().with_service_name(name.to_owned()).build()
}

impl Otlp {
    pub(super) fn export_traces(
        &mut self,
        name: &str,
        declared: Option<&adl_model::Otlp>,
        options: &ServeOptions,
    ) -> Result<(), Error> {
        let exporter = match collector("traces", declared, options)? {
            Collector::Http(url, client) => {
                SpanExporter::builder().with_http().with_http_client(client).with_endpoint(url).build()
            }
            Collector::Grpc(url, tls) => {
                SpanExporter::builder().with_tonic().with_tls_config(tls).with_endpoint(url).build()
            }
        };
        self.traces = Some(
            SdkTracerProvider::builder()
                .with_resource(resource(name))
                .with_batch_exporter(exporter.map_err(Error::new)?)
                .build(),
        );
        Ok(())
    }

    pub(super) fn export_metrics(
        &mut self,
        name: &str,
        declared: Option<&adl_model::Otlp>,
        options: &ServeOptions,
    ) -> Result<(), Error> {
        let exporter = match collector("metrics", declared, options)? {
            Collector::Http(url, client) => {
                MetricExporter::builder().with_http().with_http_client(client).with_endpoint(url).build()
            }
            Collector::Grpc(url, tls) => {
                MetricExporter::builder().with_tonic().with_tls_config(tls).with_endpoint(url).build()
            }
        };
        self.metrics = Some(
            SdkMeterProvider::builder()
                .with_resource(resource(name))
                .with_periodic_exporter(exporter.map_err(Error::new)?)
                .build(),
        );
        Ok(())
    }

    /// A span that has just ended. Its trace comes from the run's id, so every process adds to the same one.
    pub(super) fn span(&self, name: String, run: &str, time: Duration, has_failed: bool) {
        let Some(tracer) = self.traces.as_ref().map(|traces| traces.tracer("adl")) else { return };
        let digest = Sha256::digest(run);
        let trace = TraceId::from_bytes(std::array::from_fn(|index| digest[index]));
        let root = SpanId::from_bytes(std::array::from_fn(|index| digest[16 + index]));
        let parent = Context::new().with_remote_span_context(SpanContext::new(
            trace,
            root,
            TraceFlags::SAMPLED,
            true,
            TraceState::default(),
        ));
        let builder = tracer
            .span_builder(name)
            .with_start_time(SystemTime::now() - time)
            .with_attributes([KeyValue::new("adl.run", run.to_owned())]);
        let mut span = builder.start_with_context(&tracer, &parent);
        if has_failed {
            span.set_status(Status::error("failed"));
        }
        span.end();
    }

    pub(super) fn count(&self, name: &'static str, labels: &[(&'static str, &str)]) {
        if let Some(metrics) = &self.metrics {
            let labels: Vec<_> =
                labels.iter().map(|&(key, value)| KeyValue::new(key, value.to_owned())).collect();
            metrics.meter("adl").u64_counter(name).build().add(1, &labels);
        }
    }

    pub(super) fn flush(self) -> Result<(), String> {
        let outcomes =
            [self.traces.map(|traces| traces.shutdown()), self.metrics.map(|metrics| metrics.shutdown())];
        outcomes.into_iter().flatten().try_for_each(|outcome| outcome.map_err(|error| error.to_string()))
    }
}
