//! The crate through its public API.

mod export;
mod resolve;
mod round_trip;
mod import;
