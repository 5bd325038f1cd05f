//! YAML and JSON read into a tree that knows where each value stands.
//!
//! Reading never fails and never panics: what is wrong with the bytes comes back as findings.
//! Size, depth and alias expansion are bounded, so untrusted files are safe to read.
//!
//! ```
//! use adl_source::Source;
//!
//! let source = Source::parse("server:\n  port: 8080\n");
//! assert!(source.problems().is_empty());
//! let root = source.documents().next().unwrap();
//! let port = root.at("/server/port").unwrap();
//! assert_eq!(port.as_number(), Some(8080.into()));
//! assert_eq!(&source.text()[port.span().range()], "8080");
//! ```

mod builder;
pub mod edit;
mod encoding;
mod error;
mod json;
mod limits;
mod node;
mod parsed;
pub mod rules;
mod scalar;
mod secrets;
mod source;
mod tree;
mod value;
mod yaml;

pub use adl_diagnostics;
pub use adl_diagnostics::{Diagnostic, Pointer, Span};

pub use encoding::{decode, decode_within};
pub use error::{DataError, ReadError};
pub use limits::{MAX_ALIAS_BYTES, MAX_ALIAS_VALUES, MAX_BYTES, MAX_DEPTH, MAX_PATH_BYTES};
pub use node::{Entries, Items, Node};
#[cfg(feature = "differential")]
pub use parsed::compare_parsers;
pub use secrets::LiteralSecret;
pub use source::{Source, Syntax, read};
pub use tree::{Kind, Style};
pub use value::{Map, Number, Value};
