//! The Agent Definition Language (ADL) manifest as Rust types.
