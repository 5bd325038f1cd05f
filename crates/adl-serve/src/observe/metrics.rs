//! Counters for Prometheus.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Arc, Mutex, PoisonError};

use adl_model::Prometheus;
use tokio::task::AbortHandle;

use super::setting;
use crate::{Error, ServeOptions};

/// By name, then by labels as they are written.
#[derive(Default)]
pub(super) struct Counters(Mutex<BTreeMap<&'static str, BTreeMap<String, u64>>>);

impl Counters {
    pub(super) fn add(&self, name: &'static str, labels: &[(&str, &str)]) {
        let label = |(key, value): &(&str, &str)| {
            format!("{key}=\"{}\"", value.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
        };
        let labels = labels.iter().map(label).collect::<Vec<_>>().join(",");
        *self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(name)
            .or_default()
            .entry(labels)
            .or_default() += 1;
    }

    fn exposition(&self) -> String {
        let mut text = String::new();
        for (name, series) in self.0.lock().unwrap_or_else(PoisonError::into_inner).iter() {
            let name = format!("{}_total", name.replace('.', "_"));
            let _ = writeln!(text, "# TYPE {name} counter");
            text.extend(series.iter().map(|(labels, count)| format!("{name}{{{labels}}} {count}\n")));
        }
        text
    }
}

pub(super) async fn serve(
    counters: Arc<Counters>,
    declared: Option<&Prometheus>,
    options: &ServeOptions,
) -> Result<AbortHandle, Error> {
    let host = setting(
        &["A2A_OTEL_EXPORTER_PROMETHEUS_HOST"],
        declared.and_then(|exporter| exporter.host.as_deref()),
        options,
    )?;
    let host = host.unwrap_or_else(|| options.address.ip().to_string());
    let port = match options.variable("A2A_OTEL_EXPORTER_PROMETHEUS_PORT") {
        Some(port) => {
            port.parse().map_err(|_| Error::new("A2A_OTEL_EXPORTER_PROMETHEUS_PORT must be a port"))?
        }
        None => declared.and_then(|exporter| exporter.port.as_ref()).map_or(9464, |port| port.get()),
    };
    let listener = tokio::net::TcpListener::bind((&*host, port)).await;
    let listener =
        listener.map_err(|error| Error::new(format!("cannot serve metrics on {host}:{port}: {error}")))?;
    let metrics = axum::routing::get(async move || {
        ([("content-type", "text/plain; version=0.0.4")], counters.exposition())
    });
    Ok(tokio::spawn(axum::serve(listener, axum::Router::new().route("/metrics", metrics)).into_future())
        .abort_handle())
}
