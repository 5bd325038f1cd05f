//! The A2A v1.0 Agent Card, with the names of the A2A definition.

mod card;
mod security;

pub use card::*;
pub use security::*;
