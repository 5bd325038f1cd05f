//! Why a skill could not be had.

use adl_diagnostics::Pointer;
use adl_diagnostics::wording::code;

use crate::SkillError;

/// A skill that could not be fetched, or that differs from its pin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FetchError {
    message: String,
    help: Option<&'static str>,
    pointer: Pointer,
}

impl FetchError {
    /// The skill's `source` in the manifest, or else its `id`.
    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help
    }
}

/// An error that doesn't know its skill yet.
pub(super) struct Fault {
    message: String,
    help: Option<&'static str>,
}

impl Fault {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None }
    }

    pub(super) fn with_help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    pub(super) fn of_skill(self, id: &str, pointer: Pointer) -> FetchError {
        let message = format!("cannot get skill {}: {}", code(id), self.message);
        FetchError { message, help: self.help, pointer }
    }
}

impl From<SkillError> for Fault {
    fn from(error: SkillError) -> Self {
        Self::new(error.0)
    }
}
