use std::fmt;

use adl_diagnostics::{Diagnostic, Pointer, Position, secrets};

/// Why a document could not be read into a type, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {}, column {}: {}{}", .0.start.line, .0.start.column, .0.message, help(&.0.help))]
pub struct ReadError(Box<Located>);

#[derive(Clone, Debug, PartialEq)]
struct Located {
    message: String,
    help: Option<String>,
    pointer: Pointer,
    start: Position,
}

fn help(help: &Option<String>) -> String {
    help.as_ref().map_or_else(String::new, |help| format!("; {help}"))
}

impl ReadError {
    /// The first of `report`'s findings, which are located and masked.
    pub(crate) fn first_of(report: &adl_diagnostics::Report) -> Option<Self> {
        report.diagnostics().first().map(Self::from)
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The value at fault.
    pub fn pointer(&self) -> &Pointer {
        &self.0.pointer
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.0.start.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.start.column
    }
}

/// Takes the words and the place of a finding from a [`Report`](adl_diagnostics::Report).
impl From<&Diagnostic> for ReadError {
    fn from(found: &Diagnostic) -> Self {
        Self(Box::new(Located {
            message: found.message.clone(),
            help: found.help.clone(),
            pointer: found.pointer.clone(),
            start: found.start,
        }))
    }
}

/// Why a [`Value`](crate::Value) and a type don't fit each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataError {
    message: String,
    /// Innermost first, as the error travels outward.
    path: Vec<String>,
}

impl DataError {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { message: secrets::mask(&message.to_string()).into_owned(), path: Vec::new() }
    }

    pub(crate) fn inside(mut self, segment: impl fmt::Display) -> Self {
        self.path.push(segment.to_string());
        self
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The value at fault.
    pub fn pointer(&self) -> Pointer {
        self.path.iter().rev().fold(Pointer::root(), |pointer, segment| pointer.key(segment))
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.pointer().dotted())?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for DataError {}

impl serde::de::Error for DataError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }

    // serde's own wording repeats the value, which may be a secret.
    fn invalid_type(found: serde::de::Unexpected<'_>, expected: &dyn serde::de::Expected) -> Self {
        use serde::de::Unexpected;
        let found = match found {
            Unexpected::Str(_) | Unexpected::Char(_) => "a string".to_owned(),
            Unexpected::Signed(_) | Unexpected::Unsigned(_) | Unexpected::Float(_) => "a number".to_owned(),
            Unexpected::Unit => "no value".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a mapping".to_owned(),
            other => other.to_string(),
        };
        Self::new(format_args!("expected {expected}, found {found}"))
    }
}
