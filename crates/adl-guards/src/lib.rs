//! What ADL's built-in tools may reach. An empty list allows nothing.
//!
//! `adl-host` links these checks, and `adl-codegen` writes their source into Rust projects, so both
//! have the same limits.
//!
//! ```
//! let allowed = ["git status".to_owned()];
//! assert!(adl_guards::commands::permit("git status -s", &allowed).is_ok());
//! assert!(adl_guards::commands::permit("git status; id", &allowed).is_err());
//! ```

pub mod addresses;
pub mod commands;
pub mod paths;

/// Each module's name and source, which needs only the standard library.
#[doc(hidden)]
pub const SOURCES: [(&str, &str); 3] = [
    ("addresses", include_str!("addresses.rs")),
    ("commands", include_str!("commands.rs")),
    ("paths", include_str!("paths.rs")),
];
