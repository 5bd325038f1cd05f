//! Findings about a document, and the ways to report them.
//!
//! A [`Diagnostic`] says what is wrong, where, and how to mend it. A [`Report`] holds one file's
//! findings in source order, with lines and columns worked out and secrets masked.
//!
//! ```
//! use adl_diagnostics::{Diagnostic, Report, Span, declare_rule};
//!
//! declare_rule! {
//!     /// A port below 1024, which needs privileges.
//!     PRIVILEGED_PORT = "privileged-port", Warning
//! }
//!
//! let finding = Diagnostic::new(&PRIVILEGED_PORT, "port 80 needs root").at(Span::new(6, 8));
//! let report = Report::builder("port: 80\n").diagnostics([finding]).build();
//! assert!(report.is_valid());
//! assert_eq!(report.diagnostics()[0].start.column, 7);
//! ```
//!
//! The feature `formats` adds the module `format`, which writes reports for people and CI systems.
//! The feature `settings` adds the module `settings`, which reads and applies `adl.toml`.

mod diagnostic;
mod fix;
#[cfg(feature = "formats")]
pub mod format;
mod pointer;
mod position;
mod report;
mod rule;
pub mod secrets;
#[cfg(feature = "settings")]
pub mod settings;
mod suppression;
pub mod wording;

pub use diagnostic::{Diagnostic, Related, Severity};
pub use fix::{Edit, Fix, Replacement};
pub use pointer::Pointer;
pub use position::{LineIndex, Position, Span};
pub use report::{Report, ReportBuilder};
pub use rule::RuleInfo;
pub use suppression::UNUSED_SUPPRESSION;
