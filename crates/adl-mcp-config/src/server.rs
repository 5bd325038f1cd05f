//! Servers whose fields fit their transport.

use adl_model::{Map, McpServer, Transport};

/// One MCP server. Its texts are `String`s as written, or [`Resolved`](crate::Resolved).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Server<Text = String> {
    /// Its name in the manifest.
    pub name: String,
    /// How to reach it.
    pub connection: Connection<Text>,
}

/// A transport, with what it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Connection<Text = String> {
    /// A child process.
    Stdio(Program<Text>),
    /// Streamable HTTP.
    Http(Remote<Text>),
    /// Server-sent events.
    Sse(Remote<Text>),
    /// The name of a transport that this version doesn't know. A client skips such a server.
    Other(String),
}

/// A program to start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program<Text = String> {
    /// Its name or path.
    pub command: Text,
    /// Its arguments.
    pub args: Vec<Text>,
    /// Variables for its environment.
    pub env: Map<Text>,
}

/// An address to connect to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remote<Text = String> {
    /// The address. Once resolved, it includes the endpoint.
    pub url: Text,
    /// Headers for every request.
    pub headers: Map<Text>,
}

/// A server without the field that its transport needs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("MCP server `{server}` has no `{field}`")]
#[non_exhaustive]
pub struct IncompleteServer {
    /// The server's name.
    pub server: String,
    /// `command` or `url`.
    pub field: &'static str,
}

/// Fields of the other transport are left out.
impl TryFrom<&McpServer> for Server {
    type Error = IncompleteServer;

    fn try_from(server: &McpServer) -> Result<Self, Self::Error> {
        let required = |text: &Option<String>, field| {
            let text = text.clone().filter(|text| !text.trim().is_empty());
            text.ok_or_else(|| IncompleteServer { server: server.name.clone(), field })
        };
        let remote = || {
            let headers = server.headers.clone().unwrap_or_default();
            required(&server.url, "url").map(|url| Remote { url, headers })
        };
        let connection = match &server.transport {
            Transport::Stdio => Connection::Stdio(Program {
                command: required(&server.command, "command")?,
                args: server.args().to_vec(),
                env: server.env.clone().unwrap_or_default(),
            }),
            Transport::Http => Connection::Http(remote()?),
            Transport::Sse => Connection::Sse(remote()?),
            other => Connection::Other(other.as_str().to_owned()),
        };
        Ok(Self { name: server.name.clone(), connection })
    }
}
