//! Runs an ADL agent as a value that can be paused, stored and resumed.
//!
//! A [`Definition`] is the class, made from a manifest or in code. An [`Agent`] is one instance: a
//! goal, its context, its outstanding handles, its credentials and what it has consumed. A [`Host`]
//! drives agents, and saves each step in a [`Store`] before it acts.
//!
//! ```
//! use adl_host::{Agent, Credentials, Definition, Host, Reply, Status, Store, Tool};
//! use serde_json::json;
//!
//! # #[tokio::main] async fn main() -> Result<(), adl_host::Error> {
//! let mut definition = Definition::new("tides");
//! definition.tools.push(Tool::new("get_tide", "Gives the next high tide", json!({"type": "object"})));
//!
//! let host = Host::new(Store::in_memory()?)
//!     .function("get_tide", |_call| async { Ok(json!("14:05")) })
//!     // Without this, the host calls the definition's provider.
//!     .model(|request| async move {
//!         let message = match &request["messages"][2]["content"] {
//!             serde_json::Value::Null => json!({"tool_calls": [{"function": {"name": "get_tide"}}]}),
//!             result => json!({"content": result}),
//!         };
//!         Ok(json!({"choices": [{"message": message}]}))
//!     });
//!
//! // The default policy asks before each call.
//! let agent = Agent::new(definition, "When is high tide?", None, Credentials::default())?;
//! let report = host.start(agent).await?;
//! assert_eq!(report.status, Status::Paused);
//!
//! // Later, and in any process:
//! let mut record = host.store().load(&report.id).await?;
//! record.agent.reply(&report.pending[0].id, Reply::Approve)?;
//! assert_eq!(host.resume(record).await?.output, "14:05");
//! # Ok(()) }
//! ```
//!
//! # Features
//!
//! - `schemars`: `JsonSchema` for [`Agent`], from which the published schema is made.

mod agent;
mod catalog;
mod credentials;
mod definition;
mod driver;
mod error;
mod host;
mod http;
mod local;
mod machine;
mod mcp;
mod model;
mod schemas;
mod setup;
mod store;

use std::time::SystemTime;

use sha2::{Digest, Sha256};

pub use adl_model;
pub use adl_model::Manifest;
pub use adl_validate::Valid;

pub use agent::{
    Agent, Consumed, Incident, IncidentKind, Pending, PendingKind, Phase, Reply, Report, Status,
};
pub use credentials::{Credentials, Reference};
pub use definition::{Binding, Definition, ModelChoice, Skill, Tool};
pub use driver::Claim;
pub use error::{Error, ErrorKind};
pub use host::{Host, Progress};
#[doc(hidden)]
pub use http::{http_client, tls_config};
pub use local::ToolCall;
pub use store::{Filing, Page, Query, Record, Store, Summary};

fn digest(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

/// In milliseconds since 1970.
fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}
