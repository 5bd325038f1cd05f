//! The ADL JSON Schemas, generated from the Rust types, and checks against them.

#[cfg(feature = "generate")]
pub mod generate;
