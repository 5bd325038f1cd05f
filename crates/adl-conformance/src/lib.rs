//! Compares by meaning.

mod markdown;
pub mod schema;
mod schema_report;
