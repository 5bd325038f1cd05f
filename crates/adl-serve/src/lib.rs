//! Serves an ADL manifest as a durable agent, over A2A 1.0 and MCP.
//!
//! A task is a stored run of `adl-host`, so any [`Server`] on the same store answers for it, and any
//! [`Worker`] takes it further.
//!
//! ```no_run
//! use adl_host::{Definition, Host, Store};
//! use adl_serve::{ServeOptions, Server};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let manifest = adl_validate::validate(std::fs::read("agent.yaml")?).into_result()?;
//! let definition = Definition::from_manifest(&manifest, &[])?;
//! let host = Host::new(Store::sqlite("runs.db")?);
//!
//! let server = Server::bind(&manifest, definition, host, ServeOptions::default()).await?;
//! println!("listening on {}", server.address());
//! server.run(std::future::pending()).await?;
//! # Ok(()) }
//! ```

mod a2a;
mod access;
mod mcp;
mod observe;
mod options;
mod server;
mod tasks;
mod worker;

pub use access::Callers;
pub use options::ServeOptions;
pub use server::Server;
pub use worker::Worker;

/// Why a server or a worker can't start or go on. Its text names no secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(message: impl std::fmt::Display) -> Self {
        Self(message.to_string())
    }
}

impl From<adl_host::Error> for Error {
    fn from(error: adl_host::Error) -> Self {
        Self::new(error)
    }
}
