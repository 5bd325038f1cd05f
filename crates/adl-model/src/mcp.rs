//! `spec.agent.mcp`: the Model Context Protocol client.

use std::time::Duration;

use crate::support::{items, non_empty, object, open_enum, parse_url};
use crate::{DurationError, Integer, Map, parse_duration};

const ENDPOINT: &str = "/mcp";
pub(crate) const REFRESH_INTERVAL: &str = "5m";
pub(crate) const DIAL_TIMEOUT: &str = "30s";
pub(crate) const CALL_TIMEOUT: &str = "30s";
const MAX_RETRIES: i64 = 0;
pub(crate) const RETRY_INTERVAL: &str = "2s";
pub(crate) const RETRY_MAX_INTERVAL: &str = "30s";

object! {
    /// The MCP servers of an agent, and the connection settings that they all share. Durations
    /// are written like `500ms`, `30s` or `1h30m`.
    #[schema(deny_unknown_fields)]
    pub struct Mcp {
        /// Whether the agent uses MCP at all. If not, the rest of this block has no effect.
        pub enabled: bool,
        /// The servers to take tools from.
        pub servers: Option<Vec<McpServer>>,
        /// The path that a generated agent adds to the `url` of every server.
        #[schema(extend("default" = ENDPOINT))]
        pub endpoint: Option<String>,
        /// The time between two requests for a server's list of tools.
        #[schema(extend("default" = REFRESH_INTERVAL))]
        pub refresh_interval: Option<String> as "refreshInterval",
        /// How long connecting may take.
        #[schema(extend("default" = DIAL_TIMEOUT))]
        pub dial_timeout: Option<String> as "dialTimeout",
        /// How long one call of a tool may take.
        #[schema(extend("default" = CALL_TIMEOUT))]
        pub call_timeout: Option<String> as "callTimeout",
        /// How often to try again after a failure. With 0 there is no limit.
        #[schema(extend("minimum" = 0, "default" = MAX_RETRIES))]
        pub max_retries: Option<Integer> as "maxRetries",
        /// The wait before the first retry. It doubles with each further one.
        #[schema(extend("default" = RETRY_INTERVAL))]
        pub retry_interval: Option<String> as "retryInterval",
        /// The longest wait before a retry.
        #[schema(extend("default" = RETRY_MAX_INTERVAL))]
        pub retry_max_interval: Option<String> as "retryMaxInterval",
    }
}

impl Mcp {
    /// The servers, if any, whether or not MCP is enabled.
    pub fn servers(&self) -> &[McpServer] {
        items(&self.servers)
    }

    /// The endpoint path; `/mcp` by default.
    pub fn endpoint(&self) -> &str {
        non_empty(&self.endpoint).unwrap_or(ENDPOINT)
    }

    /// The time between refreshes; five minutes by default.
    pub fn refresh_interval(&self) -> Result<Duration, DurationError> {
        parse_duration(non_empty(&self.refresh_interval).unwrap_or(REFRESH_INTERVAL))
    }

    /// The time allowed for connecting; 30 seconds by default.
    pub fn dial_timeout(&self) -> Result<Duration, DurationError> {
        parse_duration(non_empty(&self.dial_timeout).unwrap_or(DIAL_TIMEOUT))
    }

    /// The time allowed for a call; 30 seconds by default.
    pub fn call_timeout(&self) -> Result<Duration, DurationError> {
        parse_duration(non_empty(&self.call_timeout).unwrap_or(CALL_TIMEOUT))
    }

    /// The number of retries; 0, meaning no limit, by default.
    pub fn max_retries(&self) -> i64 {
        self.max_retries.as_ref().map_or(MAX_RETRIES, Integer::get)
    }

    /// The first wait; two seconds by default.
    pub fn retry_interval(&self) -> Result<Duration, DurationError> {
        parse_duration(non_empty(&self.retry_interval).unwrap_or(RETRY_INTERVAL))
    }

    /// The longest wait; 30 seconds by default.
    pub fn retry_max_interval(&self) -> Result<Duration, DurationError> {
        parse_duration(non_empty(&self.retry_max_interval).unwrap_or(RETRY_MAX_INTERVAL))
    }
}

object! {
    /// One MCP server: a program to start, or an address to connect to.
    #[schema(deny_unknown_fields)]
    pub struct McpServer {
        /// What the server is called. No two servers of an agent may share a name.
        #[schema(pattern("^[a-zA-Z0-9_-]+$"))]
        pub name: String,
        /// How to talk to the server: `stdio` needs a `command`, `http` and `sse` need a `url`.
        pub transport: Transport,
        /// With `stdio`: the program to start.
        pub command: Option<String>,
        /// With `stdio`: the program's arguments.
        pub args: Option<Vec<String>>,
        /// With `stdio`: variables for the program's environment. Write a secret as `${NAME}`.
        pub env: Option<Map<String>>,
        /// With `http` or `sse`: the server's address.
        pub url: Option<String>,
        /// With `http` or `sse`: headers for every request. Write a secret as `${NAME}`.
        pub headers: Option<Map<String>>,
    }
}

impl McpServer {
    /// The program's arguments, if any.
    pub fn args(&self) -> &[String] {
        items(&self.args)
    }

    /// The address, parsed as written, without resolving `${NAME}`; `None` if absent or empty.
    pub fn url(&self) -> Result<Option<url::Url>, url::ParseError> {
        parse_url(&self.url)
    }
}

open_enum! {
    /// How a client talks to an MCP server.
    pub enum Transport {
        /// The standard input and output of a child process.
        Stdio = "stdio",
        /// Server-sent events, MCP's older HTTP transport.
        Sse = "sse",
        /// Streamable HTTP.
        Http = "http",
    }
}
