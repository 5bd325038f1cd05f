//! A2A Agent Cards.

mod layout;
mod types;

pub use adl_source::{Map, ReadError, Value};
pub use types::*;

/// Text that starts as JSON is held to JSON, since no client forgives a trailing comma.
fn read(bytes: &[u8]) -> adl_source::Source {
    let is_json = adl_source::decode(bytes).is_ok_and(|text| text.trim_start().starts_with(['{', '[', '/']));
    adl_source::Source::parse_as(
        bytes,
        if is_json { adl_source::Syntax::Json } else { adl_source::Syntax::Yaml },
    )
}
