//! The ADL JSON Schemas, generated from the Rust types, and checks against them.
//!
//! Faults come back in a person's words, one per mistake:
//!
//! ```
//! use adl_schema::{Revision, Schema, Source};
//!
//! let source = Source::parse("spec: {server: {port: 99999}}");
//! let faults = Schema::builtin(Revision::Current).check(source.document()?);
//! assert!(faults.iter().any(|fault| fault.diagnostic.message == "port 99999 is above 65535"));
//! # Ok::<(), adl_source::ReadError>(())
//! ```
//!
//! No `$ref` to another file or host is ever followed.

mod engine;
mod expansion;
mod faults;
#[cfg(feature = "generate")]
#[doc(hidden)]
pub mod generate;
mod meta;
mod quick;
mod revision;
pub mod rules;
mod schema;
mod shape;

pub use adl_diagnostics::Diagnostic;
pub use adl_source;
pub use adl_source::{Node, ReadError, Source};

pub use expansion::check_expansion;
pub use faults::{Fault, meant_key, mistyped, smart_quotes};
pub use meta::{check_json_schema, require_json_schema};
pub use revision::{Revision, UnknownRevision};
pub use schema::Schema;
