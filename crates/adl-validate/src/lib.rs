//! Validation of ADL manifests: the schema, the rules beyond it, and findings that a person can act on.
//!
//! One call gives every finding and, where none is an error, a [`Valid<Manifest>`](Valid):
//!
//! ```
//! let validation = adl_validate::validate(
//!     r#"
//! apiVersion: adl.inference-gateway.com/v1
//! kind: Agent
//! metadata: {name: tides, description: Reports tide times, version: 1.0.0}
//! spec:
//!   agent: {systemPromt: Be brief.}
//!   server: {port: 8080}
//!   capabilities: {streaming: true, pushNotifications: false}
//!   language:
//!     go: {module: example.com/tides, version: "1.26"}
//! "#,
//! );
//! let warning = &validation.diagnostics()[0];
//! assert_eq!(warning.to_string(), "6:11: warning[unknown-key]: unknown key `systemPromt` in `agent`");
//! assert_eq!(warning.help.as_deref(), Some("did you mean `systemPrompt`?"));
//!
//! let manifest = validation.manifest().expect("a warning leaves it valid");
//! assert_eq!(manifest.metadata.name, "tides");
//! ```
//!
//! A [`Validator`] picks another schema, or adds a [`Rule`] of your own, and [`Validator::fix`] mends
//! a file. Nothing here touches a file, the network or the environment.

mod context;
mod fix;
mod recognise;
mod rules;
mod valid;
mod validator;

pub use adl_diagnostics::{Diagnostic, Edit, Fix, Pointer, Report, RuleInfo, Severity, Span, declare_rule};
pub use adl_model;
pub use adl_model::Manifest;
pub use adl_schema::{Fault, Revision, Schema};
pub use adl_source;
pub use adl_source::{Kind, Node, ReadError, Source, Value};

pub use context::{Context, Purpose, Rule};
pub use fix::{Applied, FixOptions, Fixed, Skipped, Target, UnknownTarget};
pub use recognise::looks_like_manifest;
pub use rules::rules;
pub use valid::Valid;
pub use validator::{Validation, Validator};

/// Checks a manifest file, YAML or JSON, against the current schema and every rule.
pub fn validate(bytes: impl AsRef<[u8]>) -> Validation {
    Validator::new().validate(bytes)
}

/// Checks a manifest built in code. Lines and columns refer to its [`Manifest::to_yaml`].
pub fn validate_manifest(manifest: &Manifest) -> Validation {
    Validator::new().validate_manifest(manifest)
}
