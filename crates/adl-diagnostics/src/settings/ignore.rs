//! An `[[ignore]]` entry, and the record of its use.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::pattern::PathPattern;
use crate::{Diagnostic, Pointer, Span, UNUSED_SUPPRESSION};

/// An empty list of rules or paths, like the root pointer, stands for all.
#[derive(Debug, Default)]
pub(super) struct Ignore {
    pub(super) span: Span,
    pub(super) rules: Vec<&'static str>,
    pub(super) pointer: Pointer,
    /// The flag says that the pattern names a single file, and that this file was checked.
    paths: Vec<(PathPattern, AtomicBool)>,
    met_a_file: AtomicBool,
    needed: AtomicBool,
}

impl Ignore {
    pub(super) fn add_paths(&mut self, patterns: Vec<PathPattern>) {
        self.paths.extend(patterns.into_iter().map(|pattern| (pattern, AtomicBool::new(false))));
    }

    pub(super) fn is_unconditional(&self) -> bool {
        self.rules.is_empty() && self.paths.is_empty() && self.pointer.is_root()
    }

    /// Notes that `file` is being checked, and says whether the entry applies to it.
    pub(super) fn visit(&self, file: &Path) -> bool {
        let mut applies = self.paths.is_empty();
        for (pattern, checked) in self.paths.iter().filter(|(pattern, _)| pattern.covers(file)) {
            checked.fetch_or(pattern.base == file, Relaxed);
            applies = true;
        }
        self.met_a_file.fetch_or(applies, Relaxed);
        applies
    }

    pub(super) fn matches(&self, found: &Diagnostic) -> bool {
        let mut actual = found.pointer.segments();
        (self.rules.is_empty() || self.rules.contains(&&*found.rule))
            && self
                .pointer
                .segments()
                .all(|wanted| actual.next().is_some_and(|key| wanted == "*" || wanted == key))
    }

    pub(super) fn mark_needed(&self) {
        self.needed.store(true, Relaxed);
    }

    /// Whether it silenced nothing although the run covered all that it names.
    pub(super) fn is_idle(
        &self,
        rule_ran: impl Fn(&str) -> bool,
        was_walked: impl Fn(&Path) -> bool,
    ) -> bool {
        let covered = if self.paths.is_empty() {
            was_walked(Path::new(""))
        } else {
            self.paths.iter().all(|(pattern, checked)| checked.load(Relaxed) || was_walked(&pattern.base))
        };
        covered && !self.needed.load(Relaxed) && self.rules.iter().all(|rule| rule_ran(rule))
    }

    pub(super) fn finding(&self) -> Diagnostic {
        let (message, help) = if self.paths.is_empty() || self.met_a_file.load(Relaxed) {
            ("this `[[ignore]]` entry silences nothing", "remove it")
        } else {
            (
                "this `[[ignore]]` entry matches no checked file",
                "remove it, or mend its path, which is relative to this file",
            )
        };
        Diagnostic::new(&UNUSED_SUPPRESSION, message).at(self.span).with_help(help)
    }
}
