use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use crate::Callers;

/// How a [`Server`](crate::Server) or a [`Worker`](crate::Worker) runs. A worker reads the last four.
#[derive(Clone)]
#[non_exhaustive]
pub struct ServeOptions {
    /// Where to listen; by default a free port on loopback.
    pub address: SocketAddr,
    /// The address that callers use, such as a proxy's. By default the card repeats the request's `Host`.
    pub url: Option<String>,
    /// More names under which it answers, beside `localhost`, IP addresses and that of `url`.
    pub allowed_hosts: Vec<String>,
    /// The origins of web pages that may call it, beside its own.
    pub allowed_origins: Vec<String>,
    /// Whether it may listen beyond loopback although anyone can call it.
    pub allow_unauthenticated: bool,
    /// Who may call, and with which credentials each one's runs act.
    pub callers: Callers,
    /// Whether to offer the agent as an MCP tool too, at `/mcp`.
    pub mcp: bool,
    /// The largest request; 1 MiB by default.
    pub max_body_bytes: usize,
    /// The requests that one caller may make in a second; 200 by default.
    pub max_rate: u32,
    /// The runs that it drives at once; 256 by default. A server with 0 leaves them all to workers.
    pub max_runs: usize,
    /// How long runs may go on after the request to stop, before they are paused; 20 seconds by default.
    pub drain: Duration,
    /// Gives the `A2A_AUTH_*` and `A2A_OTEL_*` variables; by default from the environment.
    pub variables: Arc<Lookup>,
    /// Gets each line of the log, a JSON object without secrets. By default there is no log.
    pub log: Arc<dyn Fn(&str) + Send + Sync>,
}

type Lookup = dyn Fn(&str) -> Option<String> + Send + Sync;

impl Default for ServeOptions {
    fn default() -> Self {
        Self {
            address: (Ipv4Addr::LOCALHOST, 0).into(),
            url: None,
            allowed_hosts: Vec::new(),
            allowed_origins: Vec::new(),
            allow_unauthenticated: false,
            callers: Callers::default(),
            mcp: false,
            max_body_bytes: 1 << 20,
            max_rate: 200,
            max_runs: 256,
            drain: Duration::from_secs(20),
            variables: Arc::new(|name| std::env::var(name).ok()),
            log: Arc::new(|_| {}),
        }
    }
}

impl std::fmt::Debug for ServeOptions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ServeOptions").field("address", &self.address).finish_non_exhaustive()
    }
}

impl ServeOptions {
    /// Empty counts as unset.
    pub(crate) fn variable(&self, name: &str) -> Option<String> {
        (self.variables)(name).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    pub(crate) fn switch(&self, name: &str, default: bool) -> Result<bool, crate::Error> {
        match self.variable(name).map(|text| text.to_lowercase()).as_deref() {
            None => Ok(default),
            Some("true" | "t" | "1") => Ok(true),
            Some("false" | "f" | "0") => Ok(false),
            Some(_) => Err(crate::Error::new(format!("{name} must be true or false"))),
        }
    }
}
