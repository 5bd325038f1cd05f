//! MCP server settings, to and from the files of editors and agent hosts.
//!
//! [`import`] reads a host's file as a manifest's `mcp` block, [`export`] writes a block for a host,
//! and [`resolve`] fills in its `${VAR}` placeholders for a client.
//!
//! ```
//! use adl_mcp_config::import::{ImportOptions, import};
//! use adl_mcp_config::{Connection, Host, resolve};
//!
//! let file = r#"{"mcpServers": {"docs": {"command": "mcp-docs", "env": {"ROOT": "${env:DOCS}"}}}}"#;
//! let mcp = import(file, Host::Cursor, &ImportOptions::default()).mcp;
//!
//! let config = resolve(&mcp, |name| (name == "DOCS").then(|| "manuals".to_owned()))?.expect("MCP is on");
//! let Connection::Stdio(program) = &config.servers[0].connection else { unreachable!() };
//! assert_eq!(program.env["ROOT"].expose(), "manuals");
//! # Ok::<(), adl_mcp_config::ResolveError>(())
//! ```

mod endpoint;
pub mod export;
mod host;
pub mod import;
mod resolve;
mod server;
mod settings;

pub use adl_diagnostics::{Diagnostic, Report};
pub use adl_model;
pub use adl_model::Mcp;
pub use adl_source;
pub use adl_source::{Node, Source};

pub use host::{Host, UnknownHost};
pub use resolve::{ClientConfig, ResolveError, Resolved, resolve};
pub use server::{Connection, IncompleteServer, Program, Remote, Server};
pub use settings::Settings;

/// Each server that is merged into a file costs a reading of that file.
const MOST_SERVERS: usize = 500;

/// The rules of importing and exporting.
pub fn rules() -> impl Iterator<Item = &'static adl_diagnostics::RuleInfo> {
    import::RULES.iter().chain(export::RULES).copied()
}
