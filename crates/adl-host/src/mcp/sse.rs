//! MCP's older HTTP+SSE transport, which `rmcp` lacks.

use futures::StreamExt;
use futures::stream::BoxStream;
use reqwest::{Client, Response, Url};
use rmcp::RoleClient;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use sse_stream::{Sse, SseStream};

use super::connect::Refusal;
use super::results;

pub(super) struct Transport {
    client: Client,
    endpoint: Url,
    events: BoxStream<'static, Result<Sse, sse_stream::Error>>,
}

pub(super) async fn open(client: Client, url: &str) -> Result<Transport, Refusal> {
    let response = client
        .get(url)
        .header("accept", "text/event-stream")
        .send()
        .await
        .and_then(Response::error_for_status);
    let response = response.map_err(|error| {
        results::unsent_by(&error).unwrap_or_else(|| Refusal::lasting(crate::http::describe(error)))
    })?;
    let base = response.url().clone();
    let mut events = SseStream::from_bytes_stream(response.bytes_stream()).boxed();
    while let Some(Ok(event)) = events.next().await {
        if event.event.as_deref() == Some("endpoint") {
            // The headers are credentials for this origin alone.
            let endpoint = base
                .join(event.data.unwrap_or_default().trim())
                .ok()
                .filter(|endpoint| endpoint.origin() == base.origin());
            return Ok(Transport {
                client,
                events,
                endpoint: endpoint
                    .ok_or_else(|| Refusal::lasting("it names an endpoint on another origin"))?,
            });
        }
    }
    Err(Refusal::lasting("it names no endpoint; it may want `transport: http`"))
}

impl rmcp::transport::Transport<RoleClient> for Transport {
    type Error = reqwest::Error;

    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = reqwest::Result<()>> + Send + 'static {
        let sending = self.client.post(self.endpoint.clone()).json(&message).send();
        async {
            sending.await.and_then(Response::error_for_status).map(drop).map_err(reqwest::Error::without_url)
        }
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        while let Ok(event) = self.events.next().await? {
            if let Ok(message) = serde_json::from_str(&event.data.unwrap_or_default()) {
                return Some(message);
            }
        }
        None
    }

    async fn close(&mut self) -> reqwest::Result<()> {
        self.events = futures::stream::empty().boxed();
        Ok(())
    }
}
