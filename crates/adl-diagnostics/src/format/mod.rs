//! Reports written for people, scripts and CI systems.
//!
//! A [`Renderer`] turns one file's [`Report`] into a [`Part`], on any thread. A [`Reporter`] writes
//! the parts as they come and keeps none, so the number of files doesn't affect memory.
//!
//! ```
//! use adl_diagnostics::format::{Format, Renderer, Reporter};
//! use adl_diagnostics::{Diagnostic, Report, Span, declare_rule};
//!
//! declare_rule! {
//!     /// A port below 1024, which needs privileges.
//!     LOW_PORT = "low-port", Warning
//! }
//! let finding = Diagnostic::new(&LOW_PORT, "port 80 needs root").at(Span::new(6, 8));
//! let report = Report::builder("port: 80\n").diagnostics([finding]).build();
//!
//! let renderer = Renderer::new(Format::Short);
//! let mut reporter = Reporter::new(&renderer, Vec::new());
//! reporter.report("agent.yaml", &report)?;
//! assert_eq!(reporter.finish()?, b"agent.yaml:1:7: warning[low-port]: port 80 needs root\n");
//! # std::io::Result::Ok(())
//! ```

mod fingerprint;
mod github;
mod gitlab;
mod http;
mod human;
mod json;
mod junit;
mod reporter;
mod sarif;
mod short;
mod snippet;
mod text;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

pub use http::Http;
pub use reporter::{Part, Reporter};
pub use text::printable;

use crate::wording::{code, one_of};
use crate::{Report, RuleInfo, Severity};

/// A way to write findings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Source snippets in the style of rustc, and a closing summary.
    #[default]
    Human,
    /// One line for each finding.
    Short,
    /// One versioned JSON document that lists every file.
    Json,
    /// SARIF 2.1.0, for code scanning.
    Sarif,
    /// GitHub Actions workflow commands, which become annotations.
    Github,
    /// A GitLab Code Quality report.
    Gitlab,
    /// JUnit XML, with a test suite for each file.
    Junit,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Human, Self::Short, Self::Json, Self::Sarif, Self::Github, Self::Gitlab, Self::Junit];

    /// The name that [`FromStr`] reads.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Short => "short",
            Self::Json => "json",
            Self::Sarif => "sarif",
            Self::Github => "github",
            Self::Gitlab => "gitlab",
            Self::Junit => "junit",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let known = Self::ALL.iter().find(|format| format.as_str() == name);
        known.copied().ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

/// A name that is no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownFormat(String);

impl fmt::Display for UnknownFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let known = one_of(Format::ALL.iter().map(|format| format.as_str()));
        write!(f, "unknown format {}; use {known}", code(&self.0))
    }
}

impl std::error::Error for UnknownFormat {}

/// A format with its options. It can be shared between threads.
#[derive(Clone, Debug)]
#[must_use]
pub struct Renderer {
    format: Format,
    color: bool,
    fail_on: Severity,
    rules: Vec<RuleInfo>,
    tool_name: String,
    tool_version: String,
}

impl Renderer {
    /// Renders `format` without colour.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            color: false,
            fail_on: Severity::Error,
            rules: Vec::new(),
            tool_name: "adl".to_owned(),
            tool_version: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }

    /// Whether the human and short formats use ANSI colours.
    pub fn color(mut self, color: bool) -> Self {
        self.color = color;
        self
    }

    /// The least severity that JUnit counts as a failure; errors by default.
    pub fn fail_on(mut self, threshold: Severity) -> Self {
        self.fail_on = threshold;
        self
    }

    /// The rules whose pages SARIF carries, and for which the human summary offers `adl explain`.
    pub fn rules<'a>(mut self, rules: impl IntoIterator<Item = &'a RuleInfo>) -> Self {
        self.rules.extend(rules);
        self.rules.sort_by_key(RuleInfo::id);
        self.rules.dedup_by_key(|rule| rule.id());
        self
    }

    /// The program that SARIF, JUnit and GitHub name as the source of the findings; `adl` by default.
    pub fn tool(mut self, name: impl Into<String>, version: impl Into<String>) -> Self {
        (self.tool_name, self.tool_version) = (name.into(), version.into());
        self
    }

    /// Renders one file's share of the output. CI systems want `path` relative to the repository.
    pub fn render(&self, path: impl AsRef<Path>, report: &Report) -> Part {
        let path = path.as_ref();
        let text = match self.format {
            Format::Human => human::file(self, path, report, false),
            Format::Short => short::file(self, path, report),
            Format::Json => json::file(path, report, None),
            Format::Sarif => sarif::file(self, path, report),
            Format::Github => github::file(self, path, report),
            Format::Gitlab => gitlab::file(path, report),
            Format::Junit => junit::file(self, path, report),
        };
        Part::new(self, text, report)
    }

    /// Renders a document that was fetched from `url`. The human and JSON formats also show `http`.
    pub fn render_fetched(&self, url: &str, report: &Report, http: &Http) -> Part {
        let text = match self.format {
            Format::Human => {
                http::describe(self, url, http) + &human::file(self, Path::new(url), report, true)
            }
            Format::Json => json::file(Path::new(url), report, Some(http)),
            _ => return self.render(url, report),
        };
        Part::new(self, text, report)
    }

    fn rule_index(&self, id: &str) -> Option<usize> {
        self.rules.binary_search_by_key(&id, |rule| rule.id()).ok()
    }
}
