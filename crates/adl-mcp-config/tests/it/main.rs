//! The crate through its public API.

mod export;
mod import;
mod resolve;
mod round_trip;
