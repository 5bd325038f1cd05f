//! Compares by meaning.

pub mod manifest;
mod markdown;
pub mod schema;
mod schema_report;
