//! A language server for ADL manifests and A2A Agent Cards: findings as you type, quick fixes,
//! completion, hover text, go to definition and an outline. `adl lsp` runs it on standard I/O.
//!
//! ```
//! use std::io::Cursor;
//!
//! let session: String = [
//!     r#"{"id": 1, "method": "initialize", "params": {"capabilities": {}}}"#,
//!     r#"{"method": "textDocument/didOpen", "params": {"textDocument": {
//!         "uri": "file:///agent.yaml", "languageId": "yaml", "version": 1, "text": "kind: ["}}}"#,
//!     r#"{"id": 2, "method": "shutdown"}"#,
//!     r#"{"method": "exit"}"#,
//! ]
//! .map(|message| format!("Content-Length: {}\r\n\r\n{message}", message.len()))
//! .concat();
//!
//! let mut replies = Vec::new();
//! adl_lsp::Server::new().serve(Cursor::new(session), &mut replies)?;
//! assert!(String::from_utf8_lossy(&replies).contains(r#""code":"syntax""#));
//! # Ok::<(), adl_lsp::Error>(())
//! ```
//!
//! The server reads no file: it knows only the text that the editor sends.

mod document;
mod features;
mod fields;
mod lines;
mod names;
mod server;
mod session;
mod sketch;
mod transport;

pub use adl_diagnostics::Report;
pub use adl_validate::Validator;

pub use server::{Error, Server};
