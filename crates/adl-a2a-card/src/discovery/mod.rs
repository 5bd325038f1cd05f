//! Fetching a card from where it is published, and checking how it is served.
//!
//! ```no_run
//! use adl_a2a_card::discovery::Fetcher;
//!
//! for location in Fetcher::new().discover("agent.example.com")?.locations {
//!     for finding in location.report().diagnostics() {
//!         println!("{}: {}", location.url, finding.message);
//!     }
//! }
//! # Ok::<(), adl_a2a_card::discovery::TargetError>(())
//! ```

mod address;
mod compare;
mod exchange;
mod faults;
mod fetcher;
mod masking;
mod response;
mod rules;
mod target;
mod transport;
mod verdict;

use adl_diagnostics::{Diagnostic, Report};

pub use address::is_public_address;
pub use fetcher::{Fetcher, OptionError};
pub(crate) use rules::RULES;
pub use target::{TargetError, looks_like_target};

/// What a domain or URL publishes. No credential of the request appears in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Discovery {
    /// The current well-known path and then the legacy one, or the one file that was named.
    pub locations: Vec<Location>,
    /// Whether the two cards describe the same agent; `None` unless there are two.
    pub agree: Option<bool>,
}

/// One URL, and what it answered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Location {
    /// The URL that was asked for.
    pub url: String,
    /// The status of the last response, if there was one.
    pub status: Option<u16>,
    /// Where each redirect pointed, in order.
    pub redirects: Vec<String>,
    /// The last response's content type, caching and CORS headers, with lower-case names.
    pub headers: Vec<(String, String)>,
    /// The text, if it is a card.
    pub body: Option<String>,
    /// Whether the body is strict JSON; `None` unless a successful response was read to its end.
    pub parses: Option<bool>,
    /// Why no complete answer came, such as a timeout.
    pub error: Option<String>,
    /// The `live-…` findings. What both paths share is reported at the first only.
    pub diagnostics: Vec<Diagnostic>,
    report: Report,
}

impl Location {
    /// The live findings together with the card's own.
    pub fn report(&self) -> Report {
        self.report.clone()
    }
}
