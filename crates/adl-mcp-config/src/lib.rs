//! MCP server settings, to and from the files of editors and agent hosts.

mod endpoint;
pub mod export;
mod host;
pub mod import;
mod resolve;
mod server;
mod settings;

pub use host::{Host, UnknownHost};
pub use resolve::{ClientConfig, ResolveError, Resolved, resolve};
pub use server::{Connection, IncompleteServer, Program, Remote, Server};
pub use settings::Settings;

/// The rules of importing and exporting.
pub fn rules() -> impl Iterator<Item = &'static adl_diagnostics::RuleInfo> {
    import::RULES.iter().chain(export::RULES).copied()
}
