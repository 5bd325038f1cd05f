use crate::{Pointer, Position, Span};

/// A way to mend a finding, as data. `adl-source` applies it to the text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, with whatever it drops or chooses.
    pub description: String,
    /// False for a guess, which a person should look at.
    pub is_safe: bool,
    /// The changes, to be made in order, in the finding's document. A [`Report`](crate::Report) leaves
    /// them out where they would show a secret.
    pub edits: Vec<Edit>,
    /// The same changes as text. Empty unless they were asked for, and where they would show a secret.
    pub replacements: Vec<Replacement>,
}

impl Fix {
    /// A fix that keeps what the author meant.
    pub fn safe(description: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self {
            description: description.into(),
            is_safe: true,
            edits: edits.into_iter().collect(),
            replacements: Vec::new(),
        }
    }

    /// A fix that guesses what the author meant.
    pub fn guess(description: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { is_safe: false, ..Self::safe(description, edits) }
    }
}

/// One change to a document. Mappings that a destination's pointer passes through are created.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Replaces a value, or adds the key.
    Set {
        /// The value.
        pointer: Pointer,
        /// What it becomes, as JSON.
        json: String,
    },
    /// Adds a key that isn't there, or an item before an index; `-` is the end of a list.
    Insert {
        /// The new key or item.
        pointer: Pointer,
        /// Its value, as JSON.
        json: String,
    },
    /// Makes a number or a boolean a string, exactly as it is typed.
    Quote {
        /// The value.
        pointer: Pointer,
    },
    /// Gives an entry another key, in place.
    Rename {
        /// The entry.
        pointer: Pointer,
        /// Its new key.
        key: String,
    },
    /// Moves an entry or item, with its comments.
    Move {
        /// What moves.
        from: Pointer,
        /// As for [`Insert`](Self::Insert), in the document before the move.
        to: Pointer,
    },
    /// Removes an entry or item. Comments above it stay.
    Remove {
        /// What goes.
        pointer: Pointer,
    },
}

/// A stretch of text, and what takes its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replacement {
    /// The bytes that go.
    pub span: Span,
    /// What comes.
    pub text: String,
    /// Where `span` starts. Filled in by [`Report`](crate::Report).
    pub start: Position,
    /// Just past the end of `span`.
    pub end: Position,
}

impl Replacement {
    /// Puts `text` in the place of `span`.
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into(), start: Position::START, end: Position::START }
    }
}
