use std::fmt;

use crate::wording::is_invisible;
use crate::{LineIndex, Position};

/// A mistake in `adl.toml`, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingsError {
    position: Position,
    message: String,
}

impl SettingsError {
    pub(super) fn new(text: &str, offset: usize, message: &str) -> Self {
        Self { position: LineIndex::new(text).position(offset), message: message.replace(is_invisible, " ") }
    }

    /// The line and column of the mistake.
    pub fn position(&self) -> Position {
        self.position
    }

    /// What is wrong and how to mend it, on one line.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.position.line, self.position.column, self.message)
    }
}

impl std::error::Error for SettingsError {}
