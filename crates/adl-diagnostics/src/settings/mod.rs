//! `adl.toml`: which findings a project wants reported, and how severely.
//!
//! ```
//! use adl_diagnostics::settings::Settings;
//! use adl_diagnostics::{Diagnostic, Report, declare_rule};
//!
//! declare_rule! {
//!     /// A port below 1024, which needs privileges.
//!     LOW_PORT = "low-port", Warning
//! }
//! let settings = Settings::parse("[[ignore]]\nrule = 'low-port'\npath = 'edge'\n", [LOW_PORT.id()])?;
//!
//! let finding = Diagnostic::new(&LOW_PORT, "port 80 needs root");
//! let mut report = Report::builder("port: 80\n").diagnostics([finding]).build();
//! settings.apply("edge/agent.yaml", &mut report);
//! assert_eq!((report.diagnostics().len(), report.silenced()), (0, 1));
//! # Ok::<(), adl_diagnostics::settings::SettingsError>(())
//! ```

mod error;
mod ignore;
mod parse;
mod pattern;

use std::collections::HashMap;
use std::path::Path;

pub use error::SettingsError;
use ignore::Ignore;
use pattern::PathPattern;

use crate::{Diagnostic, Pointer, Report, Severity, UNUSED_SUPPRESSION};

/// The name under which tools look for settings.
pub const FILE_NAME: &str = "adl.toml";

/// Rules that say a file could not be read. Without their findings it would pass unchecked.
const UNREADABLE: &[&str] = &["syntax", "encoding", "limit-exceeded", "empty-file"];

/// The content of an `adl.toml`. Every path given to it is relative to that file's folder.
///
/// It can be shared between threads, and remembers which `[[ignore]]` entries have had an effect.
#[derive(Debug, Default)]
pub struct Settings {
    text: String,
    /// `None` turns the rule off.
    severities: HashMap<&'static str, Option<Severity>>,
    ignores: Vec<Ignore>,
    excluded: Vec<PathPattern>,
}

impl Settings {
    /// Reads the text of an `adl.toml`, which may name only the rules with the ids `rules`.
    ///
    /// # Errors
    /// For the first mistake: bad TOML, an unknown key or rule, a bad value or a newer `version`.
    pub fn parse(text: &str, rules: impl IntoIterator<Item = &'static str>) -> Result<Self, SettingsError> {
        let mut rules: Vec<&'static str> = rules.into_iter().collect();
        rules.push(UNUSED_SUPPRESSION.id());
        parse::settings(text.trim_start_matches('\u{FEFF}'), &rules)
    }

    /// Whether a walk through folders should pass over this file or folder.
    pub fn excludes(&self, path: impl AsRef<Path>) -> bool {
        self.excluded.iter().any(|pattern| pattern.matches(path.as_ref()))
    }

    /// Takes ignored findings out of the report on the file at `path`, and sets the severities of the rest.
    pub fn apply(&self, path: impl AsRef<Path>, report: &mut Report) {
        let is_fixed = |found: &Diagnostic| UNREADABLE.contains(&&*found.rule);
        let ignores: Vec<&Ignore> = self.ignores.iter().filter(|entry| entry.visit(path.as_ref())).collect();
        if report.diagnostics.iter().any(is_fixed) {
            // What the rules would have found in the file is unknown.
            ignores.iter().for_each(|entry| entry.mark_needed());
        }
        let before = report.diagnostics.len();
        report.diagnostics.retain_mut(|found| {
            if is_fixed(found) {
                return true;
            }
            let mut ignored = false;
            for entry in ignores.iter().filter(|entry| entry.matches(found)) {
                entry.mark_needed();
                ignored = true;
            }
            !ignored && self.set_severity(found)
        });
        report.silenced += before - report.diagnostics.len();
    }

    /// A report on the settings file itself, with the `[[ignore]]` entries that have silenced nothing.
    ///
    /// An entry is judged only if the run could have matched all that it names: `rule_ran` holds for
    /// each of its rules, and each of its paths is a file that went through [`apply`](Self::apply), or
    /// lies where `was_walked` says that the run would have found any file.
    pub fn unused(&self, rule_ran: impl Fn(&str) -> bool, was_walked: impl Fn(&Path) -> bool) -> Report {
        let idle = self.ignores.iter().enumerate().filter(|(_, entry)| entry.is_idle(&rule_ran, &was_walked));
        let findings = idle.filter_map(|(index, entry)| {
            let mut found = entry.finding().with_pointer(Pointer::root().key("ignore").index(index));
            self.set_severity(&mut found).then_some(found)
        });
        Report::builder(&self.text).diagnostics(findings).build()
    }

    /// Returns `false` if the rule is off.
    fn set_severity(&self, found: &mut Diagnostic) -> bool {
        match self.severities.get(&*found.rule) {
            Some(None) => return false,
            Some(&Some(severity)) => found.severity = severity,
            None => {}
        }
        true
    }
}
