//! A2A Agent Cards: the v1.0 types, validation, and migration from every older version.
//!
//! ```
//! use adl_a2a_card::{AgentCard, MigrateOptions, migrate, read_value, validate};
//!
//! let old = r#"{
//!   "name": "Tides", "description": "Reports tide times for any harbour.", "version": "1.0.0",
//!   "url": "https://tides.dev/a2a", "protocolVersion": "0.3.0", "capabilities": {},
//!   "defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"],
//!   "skills": [{"id": "next", "name": "Next tide", "description": "Gives the next high tide.", "tags": ["tides"]}]
//! }"#;
//! let report = validate(old);
//! assert!(report.is_valid());
//! assert_eq!(report.diagnostics()[0].rule, "card-legacy-field");
//!
//! let migration = migrate(&read_value(old)?, &MigrateOptions::default());
//! let card = AgentCard::parse(migration.card.to_json())?;
//! assert_eq!(card.supported_interfaces[0].protocol_version, "0.3");
//! # Ok::<(), adl_a2a_card::ReadError>(())
//! ```
//!
//! By default nothing here touches a file or the network, or knows of ADL.
//!
//! # Features
//!
//! - `discovery`: fetching a live agent's card, with findings on how it is served.
//! - `signing`: JWS signatures, made and verified.
//! - `manifest`: a card from an ADL manifest.
//! - `schemars`: the card's JSON Schema.

#[cfg(feature = "discovery")]
pub mod discovery;
mod layout;
mod legacy;
#[cfg(feature = "manifest")]
pub mod manifest;
mod migrate;
mod rules;
#[cfg(feature = "schemars")]
pub mod schema;
#[cfg(feature = "signing")]
pub mod signing;
mod types;
mod validate;

pub use adl_source;
pub use adl_source::{Map, ReadError, Value};
pub use types::*;

pub use adl_diagnostics::{Diagnostic, Pointer, Report, RuleInfo, Severity};
pub use migrate::{MigrateOptions, Migration, Note, VersionError, migrate, parse_protocol_version};
pub use rules::{Group, rules};
pub use validate::{check, looks_like_card, read_value, validate};

use validate::read;
