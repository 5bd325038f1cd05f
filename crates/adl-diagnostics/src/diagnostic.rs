use std::borrow::Cow;
use std::fmt;

use crate::{Fix, Pointer, Position, RuleInfo, Span};

/// How much a finding matters. Orders from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing; never fails a check.
    Info,
    /// Allowed, and probably not what was meant.
    Warning,
    /// The document is invalid or cannot work.
    Error,
}

impl Severity {
    /// `error`, `warning` or `info`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// One finding: what is wrong, where, and how to mend it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The id of the rule that found it.
    pub rule: Cow<'static, str>,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The offending value or unknown key; for a missing key, the object that lacks it.
    pub pointer: Pointer,
    /// The bytes to underline, in the decoded text.
    pub span: Span,
    /// Where `span` starts. Filled in by [`Report`](crate::Report).
    pub start: Position,
    /// Just past the end of `span`. Filled in by [`Report`](crate::Report).
    pub end: Position,
    /// Other places that take part, such as the first of two duplicates.
    pub related: Vec<Related>,
    /// How to mend it, if that is known.
    pub fix: Option<Box<Fix>>,
}

/// A second place that explains a finding.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Related {
    /// What is at that place.
    pub message: String,
    /// The bytes to underline.
    pub span: Span,
    /// Where `span` starts.
    pub start: Position,
    /// Just past the end of `span`.
    pub end: Position,
}

impl Diagnostic {
    /// A finding of `rule`, at its default severity, about the whole document.
    pub fn new(rule: &RuleInfo, message: impl Into<String>) -> Self {
        Self {
            rule: Cow::Borrowed(rule.id()),
            severity: rule.severity(),
            message: message.into(),
            help: None,
            pointer: Pointer::root(),
            span: Span::default(),
            start: Position::START,
            end: Position::START,
            related: Vec::new(),
            fix: None,
        }
    }

    /// Sets the bytes to underline.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span = span;
        self
    }

    /// Sets the value that the finding is about.
    #[must_use]
    pub fn with_pointer(mut self, pointer: Pointer) -> Self {
        self.pointer = pointer;
        self
    }

    /// Says what to do about it.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Replaces the rule's default severity.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    /// Adds a second place that explains the finding.
    #[must_use]
    pub fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Related {
            message: message.into(),
            span,
            start: Position::START,
            end: Position::START,
        });
        self
    }

    /// Gives the way to mend it, or none.
    #[must_use]
    pub fn with_fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fix = fix.into().map(Box::new);
        self
    }

    /// Whether it has a fix that is no guess.
    pub fn is_fixable(&self) -> bool {
        self.fix.as_ref().is_some_and(|fix| fix.is_safe)
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// `line:column: severity[rule]: message`
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}[{}]: {}", self.start, self.severity, self.rule, self.message)
    }
}
