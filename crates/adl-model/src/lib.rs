//! The Agent Definition Language (ADL) manifest as Rust types.
//!
//! Read a manifest, change it and write it back:
//!
//! ```
//! use adl_model::Manifest;
//!
//! let mut manifest = Manifest::parse(
//!     r#"
//! apiVersion: adl.inference-gateway.com/v1
//! kind: Agent
//! metadata: {name: tides, description: Reports tide times, version: 1.0.0}
//! spec:
//!   x-team: harbour
//!   server: {port: 8080}
//!   capabilities: {streaming: true, pushNotifications: false}
//!   language:
//!     go: {module: example.com/tides, version: "1.26"}
//! "#,
//! )?;
//! assert_eq!(manifest.spec.server.port.get(), 8080);
//!
//! manifest.spec.server.port = 9000.into();
//! assert_eq!(manifest.environment()["A2A_SERVER_PORT"], "9000");
//! assert!(manifest.to_yaml().contains("x-team: harbour"));
//! # Ok::<(), adl_model::ReadError>(())
//! ```
//!
//! Or build one. `new` takes the required fields; a type without any has `Default`:
//!
//! ```
//! use adl_model::{Agent, Capabilities, Go, Manifest, Metadata, Provider, Server, Spec};
//!
//! let mut spec = Spec::new(
//!     Capabilities::new(true, false),
//!     Server::new(8080),
//!     Go::new("example.com/tides", "1.26"),
//! );
//! let mut agent = Agent::default();
//! agent.provider = Some(Provider::Ollama);
//! spec.agent = Some(agent);
//!
//! let manifest = Manifest::new(Metadata::new("tides", "Reports tide times", "1.0.0"), spec);
//! assert_eq!(Manifest::parse(manifest.to_json())?, manifest);
//! # Ok::<(), adl_model::ReadError>(())
//! ```
//!
//! Reading loses no data. Unknown keys go to each type's `extra` field, unknown enum values to
//! `Other`, and keys are written in the order they were read. A field holds what the file says,
//! `None` if it says nothing; the method of the same name applies the default.
//!
//! Reading checks types and required keys only. To check a manifest, use `adl-validate`.
//!
//! # Features
//!
//! - `fs`: `Manifest::from_path`.
//! - `proptest`: `strategies`, which generate valid manifests.
//! - `schemars`: `JsonSchema` for every type.

mod agent;
mod builtin;
mod builtin_interface;
mod card;
mod dependency;
mod deployment;
mod development;
mod duration;
mod environment;
#[cfg(feature = "fs")]
mod fs;
mod host;
mod language;
mod license;
mod manifest;
mod mcp;
mod metadata;
mod number;
pub mod placeholder;
mod project;
#[cfg(feature = "schemars")]
#[doc(hidden)]
pub mod schema;
mod server;
mod spec;
#[cfg(feature = "proptest")]
pub mod strategies;
mod support;
mod telemetry;
mod tool;

pub use adl_source;
pub use adl_source::{Map, Number, ReadError, Value};
pub use {semver, spdx, url};

pub use agent::{Agent, Provider};
pub use builtin::{
    BashConfig, Builtin, BuiltinConfig, BuiltinConfigError, EditConfig, FetchConfig, ReadConfig, WriteConfig,
};
pub use card::{
    ApiKeyLocation, Capabilities, Card, Interface, SecurityRequirement, SecurityScheme, SecuritySchemeType,
};
pub use dependency::{Dependency, DependencyError};
pub use deployment::{
    CloudRun, CloudRunResources, CloudRunScaling, CloudRunService, Cloudflare, Deployment, DeploymentType,
    Image, Kubernetes, Vercel, VercelFunctions, VercelRuntime,
};
pub use development::{Ai, ClaudeCode, Development, Infer, Orchestrators, Sandbox, Switch};
pub use duration::{DurationError, parse_duration};
#[cfg(feature = "fs")]
pub use fs::FileError;
pub use host::{Approver, Context, Contract, Decision, Host, Limits, Pin, Policy, Strategy, ToolProgram};
pub use language::{Go, Language, Rust, TypeScript, Vendor};
pub use license::License;
pub use manifest::{API_VERSION, KIND, Manifest};
pub use mcp::{Mcp, McpServer, Transport};
pub use metadata::{Author, Metadata};
pub use number::{Integer, Port};
pub use project::{Documentation, Example, Hooks, Page, Scm, ScmProvider};
pub use server::{Artifacts, Auth, Authz, AuthzMode, Server};
pub use spec::Spec;
pub use telemetry::{
    Metrics, MetricsExporter, Otlp, OtlpProtocol, Prometheus, Telemetry, Traces, TracesExporter,
};
pub use tool::{Service, ServiceType, Skill, Tool};
