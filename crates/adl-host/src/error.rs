use std::fmt;

/// Why something could not be done. Its text names no secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What kind of [`Error`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The definition, the input or a reply makes no sense.
    Invalid,
    /// A variable, a key or a model is missing.
    Unconfigured,
    /// The definition starts commands, and nobody has agreed to them.
    Untrusted,
    /// There is no such run.
    NotFound,
    /// A run with that id is there already.
    Exists,
    /// Another process is working on the run, or has changed it meanwhile.
    Busy,
    /// A stored run is damaged, or from a newer release.
    Unreadable,
    /// The store failed.
    Store,
}

impl Error {
    /// What kind it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl ErrorKind {
    pub(crate) fn because(self, message: impl fmt::Display) -> Error {
        Error { kind: self, message: message.to_string() }
    }
}

/// An error with its causes, which libraries tend to leave out of its own text.
pub(crate) fn chain(error: &dyn std::error::Error) -> String {
    let mut text = error.to_string();
    for cause in std::iter::successors(error.source(), |cause| cause.source()).map(ToString::to_string) {
        if !text.contains(&cause) {
            text = format!("{text}: {cause}");
        }
    }
    text
}
