//! A card from an ADL manifest.
//!
//! ```
//! use adl_a2a_card::manifest::{GenerateOptions, generate};
//!
//! let text = r#"
//! apiVersion: adl.inference-gateway.com/v1
//! kind: Agent
//! metadata: {name: tides, description: Reports tide times for any harbour, version: 1.0.0}
//! spec:
//!   server: {port: 8080}
//!   capabilities: {streaming: true, pushNotifications: false}
//!   language: {go: {module: example.com/tides, version: "1.26"}}
//! "#;
//! let mut options = GenerateOptions::default();
//! options.url = Some("https://tides.example.com/a2a".into());
//! let generated = generate(&adl_model::Manifest::parse(text)?, &options);
//! assert_eq!(generated.card.skills[0].id, "tides");
//! assert!(generated.report(text).is_valid());
//! # Ok::<(), adl_a2a_card::ReadError>(())
//! ```

mod build;
mod findings;
mod skills;

use std::collections::HashMap;

use adl_diagnostics::Pointer;

use crate::AgentCard;

pub use build::generate;
pub(crate) use findings::RULES;

/// What a manifest doesn't know about its deployment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The address of the preferred interface, and of others that share it or have none.
    pub url: Option<String>,
    /// The A2A version of every interface, in place of the manifest's.
    pub protocol_version: Option<String>,
}

/// A card, and where each part of it came from. Check its [`report`](Self::report) before publishing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The card, in v1.0 form.
    pub card: AgentCard,
    origins: Origins,
}

impl Generated {
    /// The place in the manifest for a place in the card. For a value that was defaulted or given
    /// as an option, it is where the manifest could say it.
    pub fn origin(&self, in_card: &Pointer) -> Pointer {
        let in_card = in_card.as_str();
        let ends = in_card.rmatch_indices('/').map(|(at, _)| at);
        let found = std::iter::once(in_card.len()).chain(ends).find_map(|end| {
            Pointer::parse(&format!("{}{}", self.origins.places.get(&in_card[..end])?, &in_card[end..]))
        });
        found.unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default)]
struct Origins {
    /// Manifest pointers by card pointer. What lies below one lies below the other.
    places: HashMap<String, String>,
    /// The option that gave a value, by card pointer.
    options: HashMap<String, &'static str>,
}

impl Origins {
    fn note(&mut self, in_card: impl Into<String>, in_manifest: impl Into<String>) {
        self.places.insert(in_card.into(), in_manifest.into());
    }
}

fn non_empty(text: &Option<String>) -> Option<String> {
    text.clone().filter(|text| !text.trim().is_empty())
}
