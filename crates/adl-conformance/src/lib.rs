//! Compares by meaning: two JSON Schemas by the documents that they accept ([`schema`]), and two ADL
//! manifests by what changes for an agent's callers ([`manifest`]).
//!
//! ```
//! use adl_conformance::schema::{self, Document, Verdict};
//!
//! let old = Document::parse(r#"{"type": "integer", "maximum": 10}"#)?;
//! let wider = Document::parse(r#"{"type": "number"}"#)?;
//! assert_eq!(schema::diff(&old, &wider).verdict(), Verdict::Compatible);
//!
//! // A breaking change comes with a document that proves it.
//! let diff = schema::diff(&wider, &old);
//! assert_eq!(diff.verdict(), Verdict::Breaking);
//! assert!(diff.changes()[0].witness.is_some());
//! # Ok::<(), adl_conformance::ReadError>(())
//! ```

pub mod manifest;
mod markdown;
pub mod schema;
mod schema_report;

pub use adl_model;
pub use adl_model::Manifest;
pub use adl_schema::Revision;
pub use adl_source;
pub use adl_source::{ReadError, Value};
