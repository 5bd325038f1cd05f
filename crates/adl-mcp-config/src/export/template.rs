//! A manifest's string, split into plain text and variables.

use adl_model::placeholder::{Piece, parse};
use adl_source::Node;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Text(String),
    Variable(String),
}

#[derive(Clone)]
pub(super) struct Template<'a> {
    pub(super) parts: Vec<Part>,
    /// Where findings about it go.
    pub(super) node: Node<'a>,
}

impl<'a> Template<'a> {
    pub(super) fn parse(text: &str, node: Node<'a>) -> Self {
        let mut parts = Vec::new();
        for piece in parse(text) {
            match (piece, parts.last_mut()) {
                (Piece::Variable(name), _) => parts.push(Part::Variable(name.to_owned())),
                (Piece::Text(text) | Piece::Malformed(text), Some(Part::Text(last))) => *last += text,
                (Piece::Text(text) | Piece::Malformed(text), _) => parts.push(Part::Text(text.to_owned())),
            }
        }
        Self { parts, node }
    }

    pub(super) fn literal(text: impl Into<String>, node: Node<'a>) -> Self {
        Self { parts: vec![Part::Text(text.into())], node }
    }

    /// The variable's name, if the template is `prefix` and then one variable.
    pub(super) fn variable_after(&self, prefix: &str) -> Option<&str> {
        match self.parts.as_slice() {
            [Part::Variable(name)] if prefix.is_empty() => Some(name),
            [Part::Text(text), Part::Variable(name)] if text == prefix => Some(name),
            _ => None,
        }
    }
}
