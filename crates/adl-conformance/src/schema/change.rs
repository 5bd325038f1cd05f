use std::fmt;

use adl_source::Value;

/// The outcome of comparing two schemas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diff {
    changes: Vec<Change>,
}

/// One difference between two schemas.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// Where it applies in a document. `*` stands for any item, or any key without a schema of its own.
    pub pointer: String,
    /// What it means for documents.
    pub kind: ChangeKind,
    /// What changed.
    pub message: String,
    /// A whole document that shows it: one schema accepts it and the other rejects it.
    pub witness: Option<Value>,
    /// The schema that accepts the witness.
    pub accepted_by: Option<Side>,
}

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $name {
            /// Its name in reports.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

named! {
    /// What a change means for documents.
    ChangeKind {
        /// A document that was valid no longer is, or a property is no longer read.
        Breaking = "breaking",
        /// There is neither a proof that it is harmless nor a witness that it is not.
        Undecided = "undecided",
        /// An open object has a new optional property. That narrows the schema, and ADL allows it.
        Additive = "additive",
        /// All that was valid still is.
        Compatible = "compatible",
        /// A default changed, which no verdict depends on.
        Default = "default",
    }
}

named! {
    /// What all changes together mean.
    Verdict {
        /// Both accept the same documents, and know the same properties.
        Equivalent = "equivalent",
        /// The new one only widens the old one, or adds optional properties.
        Compatible = "compatible",
        /// Some change is breaking.
        Breaking = "breaking",
        /// None is known to be breaking, but some could not be decided.
        Undecided = "undecided",
    }
}

named! {
    /// One of the two schemas.
    Side {
        /// The first.
        Old = "old",
        /// The second.
        New = "new",
    }
}

impl Diff {
    pub(super) fn new(mut changes: Vec<Change>) -> Self {
        changes.sort_by(|a, b| a.pointer.cmp(&b.pointer));
        changes.dedup_by(|a, b| (&a.pointer, a.kind, &a.message) == (&b.pointer, b.kind, &b.message));
        Self { changes }
    }

    /// The changes, sorted by pointer.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether nothing changed, not even a default.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// What all changes together mean.
    pub fn verdict(&self) -> Verdict {
        let has = |kind| self.changes.iter().any(|change| change.kind == kind);
        if has(ChangeKind::Breaking) {
            Verdict::Breaking
        } else if has(ChangeKind::Undecided) {
            Verdict::Undecided
        } else if has(ChangeKind::Additive) || has(ChangeKind::Compatible) {
            Verdict::Compatible
        } else {
            Verdict::Equivalent
        }
    }
}

/// One change a line, then the verdict.
impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Change { kind, pointer, message, .. } in &self.changes {
            writeln!(f, "{kind} {}: {message}", if pointer.is_empty() { "(root)" } else { pointer })?;
        }
        write!(f, "verdict: {}", self.verdict())
    }
}
