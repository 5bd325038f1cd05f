//! The log, traces and metrics. Only the cause of a fault may quote a goal, an argument or a result.

mod metrics;
mod otlp;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use adl_diagnostics::secrets;
use adl_host::{Agent, Progress, Report};
use adl_model::Manifest;
use serde_json::{Value, json};

use self::metrics::Counters;
use self::otlp::Otlp;
use crate::{Error, ServeOptions};

#[derive(Clone)]
pub(crate) struct Log(Arc<dyn Fn(&str) + Send + Sync>);

impl Log {
    pub(crate) fn new(options: &ServeOptions) -> Self {
        Self(options.log.clone())
    }

    pub(crate) fn write(&self, level: &str, event: &str, mut fields: Value) {
        fields["time"] = humantime::format_rfc3339_millis(SystemTime::now()).to_string().into();
        fields["level"] = level.into();
        fields["event"] = event.into();
        (self.0)(&fields.to_string());
    }

    pub(crate) fn warning(&self, run: Option<&str>, message: &str) {
        self.write("warn", "warning", json!({"run": run, "message": secrets::mask(message)}));
    }
}

pub(crate) struct Observer {
    pub(crate) log: Log,
    counters: Arc<Counters>,
    otlp: Otlp,
    prometheus: Option<tokio::task::AbortHandle>,
}

impl Observer {
    pub(crate) async fn start(manifest: Option<&Manifest>, options: &ServeOptions) -> Result<Self, Error> {
        let declared = manifest.and_then(|manifest| manifest.spec.telemetry.as_ref());
        let mut observer = Self {
            log: Log::new(options),
            counters: Arc::default(),
            otlp: Otlp::default(),
            prometheus: None,
        };
        if !options.switch("A2A_TELEMETRY_ENABLED", declared.is_some_and(|telemetry| telemetry.enabled))? {
            return Ok(observer);
        }
        let (traces, metrics) =
            (declared.and_then(|all| all.traces_otlp()), declared.and_then(|all| all.metrics_otlp()));
        let prometheus = declared.and_then(|all| all.prometheus());
        let name = manifest.map_or("adl-worker", |manifest| &manifest.metadata.name);
        let name = options.variable("OTEL_SERVICE_NAME").unwrap_or_else(|| name.to_owned());
        match options.variable("A2A_OTEL_TRACES_EXPORTER").as_deref().or(traces.map(|_| "otlp")) {
            None | Some("none") => {}
            Some("otlp") => observer.otlp.export_traces(&name, traces, options)?,
            Some(_) => return Err(Error::new("A2A_OTEL_TRACES_EXPORTER must be otlp or none")),
        }
        match options
            .variable("A2A_OTEL_METRICS_EXPORTER")
            .as_deref()
            .or(metrics.map(|_| "otlp"))
            .or(prometheus.map(|_| "prometheus"))
        {
            None | Some("none") => {}
            Some("otlp") => observer.otlp.export_metrics(&name, metrics, options)?,
            Some("prometheus") => {
                observer.prometheus =
                    Some(metrics::serve(observer.counters.clone(), prometheus, options).await?)
            }
            Some(_) => return Err(Error::new("A2A_OTEL_METRICS_EXPORTER must be otlp, prometheus or none")),
        }
        Ok(observer)
    }

    pub(crate) fn count(&self, name: &'static str, labels: &[(&'static str, &str)]) {
        if self.prometheus.is_some() {
            self.counters.add(name, labels);
        }
        self.otlp.count(name, labels);
    }

    pub(crate) fn progress(&self, agent: &Agent, progress: Progress<'_>) {
        match progress {
            Progress::Thinking | Progress::Compacting => self.count("model.calls", &[]),
            Progress::Called { tool, time, is_error, .. } => {
                self.count(
                    "tool.calls",
                    &[("tool", tool), ("outcome", if is_error { "error" } else { "ok" })],
                );
                self.otlp.span(format!("tool.{tool}"), agent.id(), time, is_error);
                self.log.write(
                    "info",
                    "tool",
                    json!({"run": agent.id(), "tool": tool, "error": is_error, "ms": time.as_millis()}),
                );
            }
            Progress::Warning(text) => self.log.warning(Some(agent.id()), text),
            _ => {}
        }
    }

    /// A process has taken a run as far as it could.
    pub(crate) fn driven(&self, report: &Report, time: Duration) {
        let has_failed = report.status == adl_host::Status::Failed;
        self.count("runs", &[("status", report.status.as_str())]);
        self.otlp.span(format!("run.{}", report.agent), &report.id, time, has_failed);
        let pending: Vec<&str> = report.pending.iter().map(|item| &*item.id).collect();
        let fields = json!({"run": report.id, "principal": report.principal, "status": report.status, "pending": pending,
            "reason": report.reason.as_deref().map(secrets::mask), "tokens": report.consumed.tokens, "ms": time.as_millis()});
        self.log.write(if has_failed { "error" } else { "info" }, "run", fields);
    }

    pub(crate) async fn stop(&self) {
        self.prometheus.iter().for_each(|serving| serving.abort());
        let otlp = self.otlp.clone();
        if let Ok(Err(cause)) = tokio::task::spawn_blocking(move || otlp.flush()).await {
            self.log.warning(None, &format!("telemetry was not flushed: {cause}"));
        }
    }
}

/// An override, else the manifest's text with its `${NAME}`s filled in.
fn setting(names: &[&str], declared: Option<&str>, options: &ServeOptions) -> Result<Option<String>, Error> {
    use adl_model::placeholder::{Piece, parse};
    let fill = |piece| match piece {
        Piece::Variable(name) => options
            .variable(name)
            .ok_or_else(|| Error::new(format!("`spec.telemetry` needs the variable {name}"))),
        Piece::Text(text) | Piece::Malformed(text) => Ok(text.to_owned()),
    };
    match names.iter().find_map(|name| options.variable(name)) {
        Some(given) => Ok(Some(given)),
        None => {
            declared.filter(|text| !text.is_empty()).map(|text| parse(text).map(fill).collect()).transpose()
        }
    }
}
