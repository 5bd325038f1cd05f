//! The crate, used as the generator uses it.

#[cfg(feature = "fetch")]
mod fetch;
mod files;
#[cfg(feature = "fetch")]
mod mock;

const SKILL: &str = "---\nname: tides\ndescription: Reads tide tables\n---\nBody\n";
