//! The settings that all connections share.

use std::num::NonZeroU64;
use std::time::Duration;

use adl_model::{DurationError, Mcp, parse_duration};

use crate::resolve::{Resolved, Variables};

/// How a client connects: the `A2A_MCP_*` variable, or else the manifest's value, or else the default.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The path for URLs that have none. Resolved servers already include it.
    pub endpoint: Resolved,
    /// The time between two requests for a server's list of tools.
    pub refresh_interval: Duration,
    /// How long connecting may take.
    pub dial_timeout: Duration,
    /// How long one call of a tool may take.
    pub call_timeout: Duration,
    /// How often to try again after a failure; `None` for no limit.
    pub max_retries: Option<NonZeroU64>,
    /// The wait before the first retry.
    pub retry_interval: Duration,
    /// The longest wait before a retry.
    pub retry_max_interval: Duration,
}

type Accessor = fn(&Mcp) -> Result<Duration, DurationError>;

impl Settings {
    /// The wait before retry number `retry`, counted from 0; `None` once the retries are used up.
    pub fn retry_delay(&self, retry: u32) -> Option<Duration> {
        let is_allowed = self.max_retries.is_none_or(|most| u64::from(retry) < most.get());
        let doubled = self.retry_interval.saturating_mul(2_u32.saturating_pow(retry));
        is_allowed.then(|| doubled.min(self.retry_max_interval))
    }

    /// What is wrong is recorded in `variables`.
    pub(crate) fn read(mcp: &Mcp, variables: &mut Variables<'_>) -> Self {
        let endpoint = match variables.setting("A2A_MCP_ENDPOINT") {
            Some(endpoint) => Resolved(endpoint),
            None => variables.fill(mcp.endpoint()),
        };
        let (place, count) = match variables.setting("A2A_MCP_MAX_RETRIES") {
            Some(text) => ("A2A_MCP_MAX_RETRIES", text.parse().ok()),
            None => ("`maxRetries`", u64::try_from(mcp.max_retries()).ok()),
        };
        if count.is_none() {
            variables.reject(place, "a whole number, 0 or more");
        }
        let mut duration = |variable: &str, key: &str, written: &Option<String>, default: Accessor| {
            let (place, parsed) = match (variables.setting(variable), written.as_deref()) {
                (Some(text), _) => (variable.to_owned(), parse_duration(&text)),
                (None, None | Some("")) => (format!("`{key}`"), default(mcp)),
                (None, Some(written)) => match variables.try_fill(written) {
                    Some(text) => (Variables::place(format!("`{key}`"), written), parse_duration(&text)),
                    None => return Duration::ZERO,
                },
            };
            // The parser's own error would quote a part of the value.
            parsed.unwrap_or_else(|_| {
                variables.reject(place, "a duration such as 500ms, 30s or 1h30m");
                Duration::ZERO
            })
        };
        Self {
            endpoint,
            refresh_interval: duration(
                "A2A_MCP_REFRESH_INTERVAL",
                "refreshInterval",
                &mcp.refresh_interval,
                Mcp::refresh_interval,
            ),
            dial_timeout: duration(
                "A2A_MCP_DIAL_TIMEOUT",
                "dialTimeout",
                &mcp.dial_timeout,
                Mcp::dial_timeout,
            ),
            call_timeout: duration(
                "A2A_MCP_CALL_TIMEOUT",
                "callTimeout",
                &mcp.call_timeout,
                Mcp::call_timeout,
            ),
            max_retries: count.and_then(NonZeroU64::new),
            retry_interval: duration(
                "A2A_MCP_RETRY_INTERVAL",
                "retryInterval",
                &mcp.retry_interval,
                Mcp::retry_interval,
            ),
            retry_max_interval: duration(
                "A2A_MCP_RETRY_MAX_INTERVAL",
                "retryMaxInterval",
                &mcp.retry_max_interval,
                Mcp::retry_max_interval,
            ),
        }
    }
}
