//! What a checking command supplies.

use std::path::Path;

use adl_diagnostics::format::Http;
use adl_diagnostics::{Report, RuleInfo};

use crate::outcome::Failure;

/// One kind of document, and the way to check it.
pub(crate) trait Checker: Sync {
    /// What messages call such a document.
    const NOUN: &'static str;
    /// Names that a walk picks whatever the file holds.
    const FILE_NAMES: &'static [&'static str];
    /// With no path given, the first of these that exists is checked.
    const DEFAULT_INPUTS: &'static [&'static str] = Self::FILE_NAMES;
    /// Extensions of the files that a walk offers to [`recognises`](Self::recognises).
    const EXTENSIONS: &'static [&'static str];

    fn recognises(&self, bytes: &[u8]) -> bool;

    fn check(&self, bytes: &[u8]) -> Report;

    /// All the work on one file, for a command that does more than [`check`](Self::check) it.
    fn process(&self, file: &File<'_>) -> Result<(Report, Effects), Failure> {
        Ok((self.check(file.bytes), Effects::default()))
    }

    /// Whether standard output is for [`Effects::output`], so that the findings go to standard error.
    fn prints_documents(&self) -> bool {
        false
    }

    fn rules(&self) -> Vec<&'static RuleInfo>;

    /// Whether all of [`rules`](Self::rules) run, so that a suppression can be called unused.
    fn runs_every_rule(&self) -> bool;

    /// Whether this run's inputs gave `rule` anything to look at.
    fn had_input_for(&self, _rule: &RuleInfo) -> bool {
        true
    }

    /// Whether an argument that names no existing path is for [`fetch`](Self::fetch).
    fn is_remote(&self, _argument: &str) -> bool {
        false
    }

    fn fetch(&self, _target: &str) -> Result<Vec<Fetched>, Failure> {
        Ok(Vec::new())
    }
}

/// An input that has been read.
pub(crate) struct File<'a> {
    pub(crate) path: &'a Path,
    pub(crate) is_stdin: bool,
    pub(crate) bytes: &'a [u8],
    /// Applies the file's adl.toml.
    pub(crate) filter: &'a (dyn Fn(&mut Report) + Sync),
}

/// What the work on a file has to show besides its findings.
#[derive(Default)]
pub(crate) struct Effects {
    pub(crate) output: Vec<u8>,
    /// For standard error.
    pub(crate) notes: String,
    /// Makes the exit code 1 whatever the findings are.
    pub(crate) fails: bool,
}

/// One URL of a remote input.
pub(crate) struct Fetched {
    pub(crate) url: String,
    pub(crate) report: Report,
    pub(crate) http: Http,
}
