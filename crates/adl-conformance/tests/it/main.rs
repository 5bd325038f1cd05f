//! Tests through the public API.

mod manifest;
mod schema;
