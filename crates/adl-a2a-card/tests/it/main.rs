//! The crate, used as a library.

mod cards;
#[cfg(feature = "discovery")]
mod discovery;
#[cfg(feature = "manifest")]
mod manifest;
#[cfg(feature = "signing")]
mod signing;
