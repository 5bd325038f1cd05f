//! MCP servers: one connection for each server and principal, opened again when it breaks.

mod connect;
mod pool;
mod results;
mod sse;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use adl_mcp_config::{Resolved, Server, Settings};
use rmcp::model::{CallToolRequestParams, CancelTaskParams, ErrorCode, GetTaskParams, UpdateTaskParams};
use rmcp::service::Peer;
use rmcp::{RoleClient, ServiceError};
use serde_json::{Map, Value, json};
use tokio::sync::Mutex;
use tokio::time::timeout;

use self::connect::{Refusal, Session};
pub(crate) use self::pool::Pool;
use crate::agent::handles::Target;
use crate::catalog::Offer;
use crate::machine::{CallOutcome, Invocation, TaskState, ToolOutput};

const MOST_PAGES: usize = 1000;

/// Is told of a failure, and of the wait before the next try.
pub(crate) type OnRetry<'a> = &'a (dyn Fn(&str, Duration) + Sync);

pub(crate) struct Link {
    server: Server<Resolved>,
    settings: Settings,
    folder: PathBuf,
    live: Mutex<Option<Live>>,
}

struct Live {
    session: Session,
    offers: Arc<[Arc<Offer>]>,
    listed: Instant,
}

impl Link {
    pub(crate) fn name(&self) -> &str {
        &self.server.name
    }

    pub(crate) async fn offers(&self, on_retry: OnRetry<'_>) -> Result<Arc<[Arc<Offer>]>, String> {
        self.retrying(on_retry, || self.connected()).await.map(|(_, offers)| offers)
    }

    pub(crate) fn is_list_old(&self) -> bool {
        self.live.try_lock().is_ok_and(|live| live.as_ref().is_some_and(|live| self.is_old(live)))
    }

    fn is_old(&self, live: &Live) -> bool {
        !self.settings.refresh_interval.is_zero() && live.listed.elapsed() >= self.settings.refresh_interval
    }

    pub(crate) async fn call(&self, invocation: &Invocation, on_retry: OnRetry<'_>) -> CallOutcome {
        let mut params = json!({"name": invocation.tool.name, "arguments": invocation.arguments});
        if let Some(state) = &invocation.request_state {
            params["requestState"] = state.as_str().into();
        }
        if !invocation.responses.is_empty() {
            params["inputResponses"] = invocation.responses.clone().into();
        }
        let params: CallToolRequestParams = match serde_json::from_value(params) {
            Ok(params) => params,
            Err(error) => {
                return CallOutcome::Done(ToolOutput::error(format!("the call can't be sent: {error}")));
            }
        };
        // Only a try that is known not to have reached the tool is repeated.
        let attempt = || async {
            let (peer, _) = self.connected().await?;
            match timeout(self.settings.call_timeout, peer.call_tool_once(params.clone())).await {
                Ok(Ok(response)) => Ok(results::outcome(response)),
                Ok(Err(ServiceError::McpError(error))) if error.code == ErrorCode::HEADER_MISMATCH => {
                    self.live.lock().await.take();
                    Err(Refusal::passing(error.message))
                }
                Ok(Err(ServiceError::McpError(error))) => Ok(results::refused(&error, invocation)),
                Ok(Err(
                    error @ (ServiceError::TransportSend(_)
                    | ServiceError::TransportClosed
                    | ServiceError::Cancelled { .. }),
                )) => results::unsent(&error).map_or(Ok(CallOutcome::Unknown), Err),
                Ok(Err(error)) => Ok(CallOutcome::Done(ToolOutput::error(format!(
                    "the tool has run, but its result can't be read: {error}"
                )))),
                Err(_) => Ok(CallOutcome::Done(crate::local::timed_out(self.settings.call_timeout))),
            }
        };
        self.retrying(on_retry, attempt).await.unwrap_or_else(CallOutcome::NotSent)
    }

    /// Asks after a task, or with `responses` answers it.
    pub(crate) async fn poll(
        &self,
        task_id: &str,
        responses: &Map<String, Value>,
        on_retry: OnRetry<'_>,
    ) -> Result<TaskState, String> {
        let attempt = || async {
            let (peer, _) = self.connected().await?;
            let request = async {
                if responses.is_empty() {
                    return Ok(results::task_state(&json!(
                        peer.get_task(GetTaskParams::new(task_id)).await?
                    )));
                }
                match peer
                    .update_task(UpdateTaskParams::new(task_id, responses.clone().into_iter().collect()))
                    .await
                {
                    // The task may have moved on, or be lost. The next poll tells.
                    Ok(()) | Err(ServiceError::McpError(_)) => Ok(TaskState::Updated),
                    Err(error) => Err(error),
                }
            };
            match timeout(self.settings.call_timeout, request)
                .await
                .map_err(|_| Refusal::passing("it did not answer in time"))?
            {
                Err(ServiceError::McpError(error))
                    if [ErrorCode::INVALID_PARAMS, ErrorCode::METHOD_NOT_FOUND].contains(&error.code) =>
                {
                    Ok(TaskState::Lost)
                }
                other => {
                    other.map_err(|error| results::unsent(&error).unwrap_or_else(|| Refusal::passing(error)))
                }
            }
        };
        self.retrying(on_retry, attempt).await
    }

    pub(crate) async fn cancel(&self, task_id: &str) -> Result<(), String> {
        let (peer, _) = self.connected().await.map_err(|refusal| self.explain(&refusal))?;
        match timeout(self.settings.call_timeout, peer.cancel_task(CancelTaskParams::new(task_id))).await {
            // An error means that it has ended, or is unknown.
            Ok(Ok(()) | Err(ServiceError::McpError(_))) => Ok(()),
            Ok(Err(error)) => Err(self.explain(&Refusal::passing(error))),
            Err(_) => Err(self.explain(&Refusal::passing("it did not answer in time"))),
        }
    }

    async fn close(&self) {
        if let Some(live) = self.live.lock().await.take() {
            live.session.close().await;
        }
    }

    /// The tools are listed before any call, since a call's headers come from their schemas.
    async fn connected(&self) -> Result<(Peer<RoleClient>, Arc<[Arc<Offer>]>), Refusal> {
        let mut slot = self.live.lock().await;
        slot.take_if(|live| live.session.is_closed());
        if let Some(live) = slot.as_mut() {
            if self.is_old(live) {
                // The old list serves until a new one comes.
                live.offers = self.list(&live.session.peer()).await.unwrap_or_else(|_| live.offers.clone());
                live.listed = Instant::now();
            }
            return Ok((live.session.peer(), live.offers.clone()));
        }
        let session = connect::open(&self.server, &self.folder, self.settings.dial_timeout).await?;
        let (peer, offers) = (session.peer(), self.list(&session.peer()).await?);
        *slot = Some(Live { session, offers: offers.clone(), listed: Instant::now() });
        Ok((peer, offers))
    }

    async fn list(&self, peer: &Peer<RoleClient>) -> Result<Arc<[Arc<Offer>]>, Refusal> {
        let listing = timeout(
            self.settings.dial_timeout.max(self.settings.call_timeout),
            peer.list_all_tools_with_max_pages(MOST_PAGES),
        );
        let tools = match listing.await.map_err(|_| Refusal::passing("it did not list its tools in time"))? {
            Err(ServiceError::McpError(error)) if error.code == ErrorCode::METHOD_NOT_FOUND => Vec::new(),
            other => {
                other
                    .map_err(|error| results::unsent(&error).unwrap_or_else(|| Refusal::passing(error)))?
                    .items
            }
        };
        let offer = |tool: rmcp::model::Tool| {
            let target = Target { server: Some(self.name().to_owned()), name: tool.name.to_string() };
            let schema = Value::Object((*tool.input_schema).clone());
            Offer::new(
                target,
                format!("{}__{}", self.name(), tool.name),
                tool.description.unwrap_or_default().into_owned(),
                schema,
            )
        };
        Ok(tools.into_iter().map(offer).collect())
    }

    /// `maxRetries: 0` sets no number, and then `dialTimeout` ends the tries, so that no run hangs.
    async fn retrying<T, F>(&self, on_retry: OnRetry<'_>, attempt: impl Fn() -> F) -> Result<T, String>
    where
        F: Future<Output = Result<T, Refusal>>,
    {
        let (started, mut retry) = (Instant::now(), 0);
        loop {
            let refusal = match attempt().await {
                Ok(value) => return Ok(value),
                Err(refusal) => refusal,
            };
            let is_in_time = |wait: &Duration| {
                self.settings.max_retries.is_some() || started.elapsed() + *wait < self.settings.dial_timeout
            };
            let Some(wait) =
                self.settings.retry_delay(retry).filter(|wait| refusal.may_pass && is_in_time(wait))
            else {
                return Err(self.explain(&refusal));
            };
            on_retry(&self.explain(&refusal), wait);
            tokio::time::sleep(wait).await;
            retry += 1;
        }
    }

    fn explain(&self, refusal: &Refusal) -> String {
        format!(
            "the MCP server `{}` can't be used: {}",
            self.name(),
            connect::without_address(&self.server, &refusal.cause)
        )
    }
}
