//! Changes to a file that leave all else as it was written.
//!
//! Comments, blank lines, order, quoting, indentation, flow style, line ends and the encoding
//! survive. After each edit the text is read again, and must hold exactly the intended value.
//!
//! ```
//! use adl_diagnostics::Pointer;
//! use adl_source::{Source, edit};
//!
//! let source = Source::parse("server:\n    port: 80 # behind the proxy\n");
//! let server = Pointer::root().key("server");
//! let edited = source.edit(0, &[edit::set(server.clone().key("port"), 8080), edit::set(server.key("debug"), true)])?;
//! assert_eq!(edited.text(), "server:\n    port: 8080 # behind the proxy\n    debug: true\n");
//! # Ok::<(), edit::EditError>(())
//! ```

mod block;
mod flow;
mod layout;
mod plan;
mod render;
mod step;

pub use adl_diagnostics::Edit;
use adl_diagnostics::{Pointer, Replacement, Span};

use self::layout::Layout;
use self::step::Step;
use crate::{Node, Source, Value};

/// An edit that replaces the value at `pointer`, or adds the key.
pub fn set(pointer: Pointer, value: impl Into<Value>) -> Edit {
    Edit::Set { pointer, json: value.into().to_string() }
}

/// An edit that adds a key, or an item before an index; `-` is the end of a list.
pub fn insert(pointer: Pointer, value: impl Into<Value>) -> Edit {
    Edit::Insert { pointer, json: value.into().to_string() }
}

/// Why an edit could not be made. The file is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot change {}: {cause}", place(.pointer))]
pub struct EditError {
    pointer: Pointer,
    cause: &'static str,
}

impl EditError {
    fn new(pointer: &Pointer, cause: &'static str) -> Self {
        Self { pointer: pointer.clone(), cause }
    }

    /// The value that was to change.
    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }
}

fn place(pointer: &Pointer) -> String {
    if pointer.is_root() {
        "the document".to_owned()
    } else {
        adl_diagnostics::wording::code(&pointer.dotted())
    }
}

/// One way to write a step.
type Splices = Vec<Replacement>;

impl Source {
    /// The file with `edits` made, in order, to one of its [`documents`](Self::documents).
    ///
    /// # Errors
    /// If the file has [`problems`](Self::problems), a pointer names nothing, a new key is taken, or
    /// an alias would carry the change to another place.
    pub fn edit(&self, document: usize, edits: &[Edit]) -> Result<Self, EditError> {
        let mut current = std::borrow::Cow::Borrowed(self);
        let mut rest = edits;
        while !rest.is_empty() {
            let root = current.root_to_edit(document)?;
            let tokens = step::leading_tokens(root, rest);
            let steps = if tokens.is_empty() {
                step::expand(root, &rest[0])?
            } else {
                vec![Step::Tokens(tokens.clone())]
            };
            rest = &rest[tokens.len().max(1)..];
            for step in steps {
                current = std::borrow::Cow::Owned(current.take(document, &step)?);
            }
        }
        Ok(current.into_owned())
    }

    /// What [`edit`](Self::edit) would do, as changes to this file's [`text`](Self::text).
    ///
    /// # Errors
    /// As [`edit`](Self::edit).
    pub fn replacements(&self, document: usize, edits: &[Edit]) -> Result<Vec<Replacement>, EditError> {
        let root = self.root_to_edit(document)?;
        let tokens = step::leading_tokens(root, edits);
        // Without aliases and tags, nothing else can depend on a token.
        if tokens.len() == edits.len() && !self.tree.has_properties {
            return Ok(plan::tokens(&Layout::for_tokens(self), root, &tokens));
        }
        let edited = self.edit(document, edits)?;
        Ok(difference(self.text(), edited.text()).into_iter().collect())
    }

    /// Which of the [`documents`](Self::documents) `span` lies in.
    pub fn document_index(&self, span: Span) -> usize {
        self.tree
            .roots
            .partition_point(|&root| self.tree.node(root).span.span().start <= span.start)
            .saturating_sub(1)
    }

    fn root_to_edit(&self, document: usize) -> Result<Node<'_>, EditError> {
        let root = self.tree.roots.get(document).filter(|_| self.problems().is_empty());
        let cause = if self.problems().is_empty() {
            "the file has no such document"
        } else {
            "the file does not parse cleanly"
        };
        root.map(|&id| Node { source: self, id }).ok_or_else(|| EditError::new(&Pointer::root(), cause))
    }

    /// Tries each way to write `step`, and keeps the first that reads back as intended.
    fn take(&self, document: usize, step: &Step) -> Result<Self, EditError> {
        let root = self.root_to_edit(document)?;
        let mut intended: Vec<Value> = self.documents().map(Node::to_value).collect();
        step.apply(&mut intended[document])?;
        let layout = Layout::new(self);
        let is_intended = |edited: &Self| {
            edited.problems().is_empty()
                && edited.documents().map(Node::to_value).eq(intended.iter().cloned())
        };
        let mut ways =
            plan::ways(&layout, root, step).into_iter().filter_map(|splices| layout.spliced(splices));
        ways.by_ref().map(|text| self.with_text(&text)).find(is_intended).ok_or_else(|| {
            let cause = if self.tree.has_properties {
                "an anchor, alias or tag ties it to other values, so change it by hand"
            } else {
                "the way that it is written allows no safe change, so change it by hand"
            };
            EditError::new(step.pointer(), cause)
        })
    }
}

/// The one stretch of whole lines in which two texts differ.
#[doc(hidden)]
pub fn difference(old: &str, new: &str) -> Option<Replacement> {
    let (old_lines, new_lines) = (|| old.split_inclusive('\n'), || new.split_inclusive('\n'));
    let start: usize =
        old_lines().zip(new_lines()).take_while(|(a, b)| a == b).map(|(line, _)| line.len()).sum();
    let tails = old[start..].split_inclusive('\n').rev().zip(new[start..].split_inclusive('\n').rev());
    let tail: usize = tails.take_while(|(a, b)| a == b).map(|(line, _)| line.len()).sum();
    (old != new).then(|| Replacement::new(Span::new(start, old.len() - tail), &new[start..new.len() - tail]))
}
