//! Applying the findings' fixes to a file.

mod passes;
mod target;

use std::collections::HashSet;
use std::fmt;

use adl_diagnostics::{Diagnostic, Edit, Pointer, Report, Span};
use adl_source::{Kind, Node, Source};

pub use self::target::{Target, UnknownTarget};
use crate::{Validation, Validator};

/// Which fixes [`Validator::fix`] applies. By default, the safe ones.
#[derive(Clone, Copy, Default)]
#[must_use]
#[non_exhaustive]
pub struct FixOptions<'a> {
    /// Also applies the fixes that guess what was meant.
    pub guesses: bool,
    /// Also rewrites valid fields into a later revision's shape.
    pub target: Option<Target>,
    /// Leaves alone the findings that it takes out of a report, as with [`Report::retain`].
    pub filter: Option<&'a (dyn Fn(&mut Report) + Sync)>,
}

impl<'a> FixOptions<'a> {
    /// The safe fixes alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`guesses`](field@Self::guesses).
    pub fn guesses(mut self, guesses: bool) -> Self {
        self.guesses = guesses;
        self
    }

    /// Sets [`target`](field@Self::target).
    pub fn target(mut self, target: impl Into<Option<Target>>) -> Self {
        self.target = target.into();
        self
    }

    /// Sets [`filter`](field@Self::filter).
    pub fn filter(mut self, filter: &'a (dyn Fn(&mut Report) + Sync)) -> Self {
        self.filter = Some(filter);
        self
    }
}

impl fmt::Debug for FixOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FixOptions")
            .field("guesses", &self.guesses)
            .field("target", &self.target)
            .finish_non_exhaustive()
    }
}

/// A fix, in words. Secrets are masked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Applied {
    /// The id of the finding's rule; `revision` for a rewrite to a [`Target`].
    pub rule: String,
    /// Which of the file's documents, from 0.
    pub document: usize,
    /// Where the finding was, after the fixes before it.
    pub pointer: Pointer,
    /// What the fix does, with whatever it drops or chooses.
    pub description: String,
    /// False for a guess.
    pub is_safe: bool,
}

/// A fix that could not be applied.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// What would have been applied.
    pub fix: Applied,
    /// Why it was not.
    pub reason: String,
    span: Span,
}

/// A file after [`Validator::fix`].
#[derive(Clone)]
#[must_use]
pub struct Fixed {
    bytes: Vec<u8>,
    original: Source,
    applied: Vec<Applied>,
    skipped: Vec<Skipped>,
    validation: Validation,
}

impl Fixed {
    /// The file, in its own encoding. Without a change, the very bytes that were given.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether any fix was applied.
    pub fn is_changed(&self) -> bool {
        !self.applied.is_empty()
    }

    /// The fixes that were applied, in order.
    pub fn applied(&self) -> &[Applied] {
        &self.applied
    }

    /// The fixes that could not be applied.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// What is left to say of [`bytes`](Self::bytes). The options' filter has not been applied to it.
    pub fn validation(&self) -> &Validation {
        &self.validation
    }

    /// Keeps the [`validation`](Self::validation) alone.
    pub fn into_validation(self) -> Validation {
        self.validation
    }

    /// The decoded text before and after.
    pub fn texts(&self) -> [&str; 2] {
        [self.original.text(), self.validation.source().text()]
    }

    /// The [`texts`](Self::texts), line for line, with the secrets of either overwritten in both.
    pub fn masked_texts(&self) -> [String; 2] {
        // A source looks for its secrets only when it has something to report.
        let [old, new] = [&self.original, self.validation.source()]
            .map(|source| source.report(vec![Diagnostic::new(&target::RULE, "")]));
        old.mask_with(new)
    }
}

/// Leaves out the bytes, which may hold secrets.
impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Fixed").field("applied", &self.applied).field("skipped", &self.skipped))
            .field("validation", &self.validation)
            .finish_non_exhaustive()
    }
}

impl Validator {
    /// Applies fixes until none is left, keeping comments and layout.
    ///
    /// A file that doesn't parse comes back as it is, and a valid file stays valid.
    ///
    /// ```
    /// use adl_validate::{FixOptions, Validator};
    ///
    /// let old = "apiVersion: adl.dev/v1 # ours\nkind: Agent\n";
    /// let fixed = Validator::new().fix(old, &FixOptions::new());
    /// assert_eq!(fixed.bytes(), b"apiVersion: adl.inference-gateway.com/v1 # ours\nkind: Agent\n");
    /// assert_eq!(fixed.applied()[0].rule, "legacy-api-version");
    /// ```
    pub fn fix(&self, bytes: impl AsRef<[u8]>, options: &FixOptions<'_>) -> Fixed {
        let original = Source::parse(&bytes);
        let (source, applied, skipped) =
            passes::run(self, options, original.clone(), passes::MOST_BYTES_READ);
        let bytes = if applied.is_empty() { bytes.as_ref().to_vec() } else { source.to_bytes() };
        let mut validation = self.validate_source(source);
        let futile: HashSet<_> = skipped.iter().map(|left| (left.span, &*left.fix.rule)).collect();
        validation.report.drop_fixes(|found| futile.contains(&(found.span, &*found.rule)));
        Fixed { bytes, original, applied, skipped, validation }
    }
}

/// The value that `edits` replace, if all they do is to put one scalar in the place of another.
fn sole_token<'a>(source: &'a Source, document: usize, edits: &[Edit]) -> Option<Node<'a>> {
    let pointer = match edits {
        [Edit::Quote { pointer }] => pointer,
        [Edit::Set { pointer, json }] if !json.starts_with(['[', '{']) => pointer,
        _ => return None,
    };
    let node = source.documents().nth(document)?.at(pointer.as_str())?;
    (!matches!(node.kind(), Kind::List | Kind::Map)).then_some(node)
}

/// Works out the fixes as text, as far as a fixed amount of parsing allows.
pub(crate) fn add_replacements(source: &Source, findings: &mut [Diagnostic]) {
    const MOST_BYTES_PARSED: usize = 32 << 20;
    const TOKENS_PER_PARSE: usize = 16;
    let mut budget = MOST_BYTES_PARSED;
    for found in findings {
        let Some(fix) = &mut found.fix else { continue };
        let document = source.document_index(found.span);
        let cost = match sole_token(source, document, &fix.edits) {
            Some(_) => source.text().len() / TOKENS_PER_PARSE,
            None => source.text().len().saturating_mul(fix.edits.len()),
        };
        if let Some(rest) = budget.checked_sub(cost) {
            budget = rest;
            fix.replacements = source.replacements(document, &fix.edits).unwrap_or_default();
        }
    }
}
