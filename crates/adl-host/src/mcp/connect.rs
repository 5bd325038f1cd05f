//! Opening a connection to one MCP server, in the newest protocol that it speaks.

use std::fmt::Display;
use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use adl_mcp_config::{Connection, Program, Remote, Resolved, Server};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use rmcp::model::{
    ClientConfig, ClientJsonRpcMessage, ClientNotification, JsonRpcMessage, ProtocolVersion, RequestId,
    ServerJsonRpcMessage,
};
use rmcp::service::{ClientInitializeError, ClientLifecycleMode, ClientServiceExt, Peer, RunningService};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess, Transport};
use rmcp::{RoleClient, ServiceExt};
use serde_json::json;
use tokio::io::AsyncReadExt;
use tokio::time::timeout;

use super::{results, sse};
use crate::error::chain;
use crate::{http, local};

/// Of a failed server's standard error, this many bytes are shown.
const LOG_TAIL: usize = 2000;

/// Why a request did not get through.
pub(super) struct Refusal {
    pub(super) cause: String,
    /// Whether another try may go better.
    pub(super) may_pass: bool,
}

impl Refusal {
    pub(super) fn passing(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), may_pass: true }
    }

    pub(super) fn lasting(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), may_pass: false }
    }
}

pub(super) struct Session(RunningService<RoleClient, ClientConfig>);

impl Session {
    pub(super) fn peer(&self) -> Peer<RoleClient> {
        self.0.peer().clone()
    }

    pub(super) fn is_closed(&self) -> bool {
        self.0.is_closed() || self.0.peer().is_transport_closed()
    }

    pub(super) async fn close(mut self) {
        // What is left then is ended as it is dropped.
        let _ = self.0.close_with_timeout(Duration::from_secs(1)).await;
    }
}

pub(super) async fn open(
    server: &Server<Resolved>,
    folder: &Path,
    limit: Duration,
) -> Result<Session, Refusal> {
    let opening = async {
        match &server.connection {
            Connection::Stdio(program) => start(program, folder).await,
            Connection::Http(remote) => {
                let mut target = StreamableHttpClientTransportConfig::with_uri(remote.url.expose());
                target.max_concurrent_requests = 256;
                let client = client(remote)?;
                let transport = || StreamableHttpClientTransport::with_client(client.clone(), target.clone());
                match identity()?.serve_with_lifecycle(FreshIds::new(transport()), lifecycle()).await {
                    // Some older servers answer a method that they don't know with an empty result.
                    Err(ClientInitializeError::ExpectedInitResult(_)) => identity()?.serve(transport()).await,
                    other => other,
                }
                .map_err(refusal)
            }
            Connection::Sse(remote) => identity()?
                .serve(sse::open(client(remote)?, remote.url.expose()).await?)
                .await
                .map_err(refusal),
            _ => Err(Refusal::lasting("its transport is unknown")),
        }
    };
    timeout(limit, opening)
        .await
        .map_err(|_| Refusal::passing(format!("it did not answer within {limit:?} (dialTimeout)")))?
        .map(Session)
}

async fn start(
    program: &Program<Resolved>,
    folder: &Path,
) -> Result<RunningService<RoleClient, ClientConfig>, Refusal> {
    let name = program.command.expose();
    let mut command = local::command(name, folder);
    command
        .args(program.args.iter().map(Resolved::expose))
        .envs(program.env.iter().map(|(name, value)| (name, value.expose())));
    let spawned = TokioChildProcess::builder(command).stderr(Stdio::piped()).spawn();
    let (child, stderr) =
        spawned.map_err(|error| Refusal::lasting(format!("`{name}` can't be started: {error}")))?;
    let log = Arc::new(Mutex::new(Vec::new()));
    let tail = log.clone();
    // It may hold a secret, so it is not passed on; unread, it would fill the pipe and block the server.
    let reader = tokio::spawn(async move {
        let (Some(mut stderr), mut chunk) = (stderr, [0; 4096]) else { return };
        while let Ok(count @ 1..) = stderr.read(&mut chunk).await {
            let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
            tail.extend_from_slice(&chunk[..count]);
            while let Some(end) = tail
                .iter()
                .position(|&byte| byte == b'\n')
                .or(Some(tail.len().saturating_sub(1)))
                .filter(|_| tail.len() > LOG_TAIL)
            {
                tail.drain(..=end);
            }
        }
    });
    let error = match identity()?.serve_with_lifecycle(FreshIds::new(child), lifecycle()).await {
        Ok(service) => return Ok(service),
        Err(error) => error,
    };
    let _ = timeout(Duration::from_millis(200), reader).await;
    let log = String::from_utf8_lossy(&log.lock().unwrap_or_else(PoisonError::into_inner)).trim().to_owned();
    Err(Refusal::lasting(if log.is_empty() {
        format!("`{name}` ended, or does not speak MCP: {error}")
    } else {
        format!("`{name}` did not start. It wrote: {log}")
    }))
}

/// Starts a connection's request ids at a random number. A call that is retried with its answers must have
/// a new id, and `rmcp` counts from zero in the process that resumes it too.
struct FreshIds<T> {
    inner: T,
    first: i64,
}

impl<T> FreshIds<T> {
    fn new(inner: T) -> Self {
        // Thirty bits, for servers that keep an id in an `i32`.
        Self { inner, first: i64::from(uuid::Uuid::new_v4().as_fields().0 >> 2) }
    }
}

fn shift(id: Option<&mut RequestId>, by: i64) {
    match id {
        Some(RequestId::Number(number)) => *number = number.wrapping_add(by),
        // A server may quote the number.
        Some(RequestId::String(text)) => {
            if let Ok(number) = text.parse::<i64>() {
                *text = number.wrapping_add(by).to_string().into();
            }
        }
        None => {}
    }
}

impl<T: Transport<RoleClient>> Transport<RoleClient> for FreshIds<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        mut message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        let id = match &mut message {
            JsonRpcMessage::Request(request) => Some(&mut request.id),
            JsonRpcMessage::Notification(sent) => match &mut sent.notification {
                ClientNotification::CancelledNotification(cancelled) => cancelled.params.request_id.as_mut(),
                _ => None,
            },
            _ => None,
        };
        shift(id, self.first);
        self.inner.send(message)
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        let mut message = self.inner.receive().await?;
        let id = match &mut message {
            JsonRpcMessage::Response(response) => Some(&mut response.id),
            JsonRpcMessage::Error(error) => error.id.as_mut(),
            _ => None,
        };
        shift(id, -self.first);
        Some(message)
    }

    async fn close(&mut self) -> Result<(), T::Error> {
        self.inner.close().await
    }
}

fn lifecycle() -> ClientLifecycleMode {
    ClientLifecycleMode::Auto {
        preferred_versions: vec![ProtocolVersion::V_2026_07_28],
        legacy_version: Some(ProtocolVersion::V_2025_11_25),
    }
}

fn identity() -> Result<ClientConfig, Refusal> {
    let identity = json!({
        "protocolVersion": "2025-11-25",
        "clientInfo": {"name": "adl", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {"elicitation": {"form": {}, "url": {}}, "extensions": {"io.modelcontextprotocol/tasks": {}}},
    });
    serde_json::from_value(identity).map_err(Refusal::lasting)
}

fn refusal(error: ClientInitializeError) -> Refusal {
    match error {
        ClientInitializeError::LegacyFallbackFailed { fallback, .. } => refusal(*fallback),
        ClientInitializeError::TransportError { error, .. } => {
            results::unsent_by(&*error.error).unwrap_or_else(|| Refusal::lasting(chain(&*error.error)))
        }
        ClientInitializeError::ConnectionClosed(_) => Refusal::passing(error),
        _ => Refusal::lasting(error),
    }
}

fn client(remote: &Remote<Resolved>) -> Result<reqwest::Client, Refusal> {
    let mut headers = HeaderMap::new();
    for (name, value) in &remote.headers {
        let invalid = || Refusal::lasting(format!("HTTP can't carry the header `{name}`"));
        let mut value = HeaderValue::try_from(value.expose()).map_err(|_| invalid())?;
        value.set_sensitive(true);
        headers.insert(HeaderName::try_from(name).map_err(|_| invalid())?, value);
    }
    http::client(|client| client.default_headers(headers)).map_err(Refusal::lasting)
}

/// A URL may hold a token.
pub(super) fn without_address(server: &Server<Resolved>, text: &str) -> String {
    let (Connection::Http(remote) | Connection::Sse(remote)) = &server.connection else {
        return text.to_owned();
    };
    let Ok(url) = url::Url::parse(remote.url.expose()) else { return text.to_owned() };
    text.replace(url.as_str(), &url.origin().ascii_serialization())
}
