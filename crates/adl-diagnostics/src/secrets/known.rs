//! Keeping one document's secrets out of its fixes, whose text may come from anywhere in it.

use std::collections::HashSet;

use super::{find, names};
use crate::{Edit, Fix, Replacement, Span};

/// Lengths of the stretches that give a secret away. A long secret is known by any part of it.
const SHORTEST_PIECE: usize = 4;
const LONGEST_PIECE: usize = 8;

pub(crate) struct Known<'a> {
    text: &'a str,
    /// Sorted, and apart from each other.
    hidden: &'a [Span],
    pieces: HashSet<&'a [u8]>,
}

impl<'a> Known<'a> {
    pub(crate) fn new(text: &'a str, hidden: &'a [Span]) -> Self {
        let secrets = hidden.iter().map(|span| bare(&text[span.range()]).as_bytes());
        let pieces = secrets.flat_map(|secret| secret.windows(secret.len().clamp(1, LONGEST_PIECE)));
        Self { text, hidden, pieces: pieces.collect() }
    }

    /// Empties what would show a secret. A masked edit could be applied, and would destroy it.
    pub(crate) fn withhold(&self, fix: &mut Fix, at: Span) {
        if fix.edits.iter().any(|edit| self.edit_shows(edit, at)) {
            fix.edits.clear();
        }
        let shows = |new: &Replacement| {
            self.shows(&new.text, at) || fix.replacements.iter().any(|old| self.repeats(&new.text, old.span))
        };
        if fix.edits.is_empty() || fix.replacements.iter().any(shows) {
            fix.replacements.clear();
        }
    }

    fn edit_shows(&self, edit: &Edit, at: Span) -> bool {
        let has_token = |text: &str| !find(text).is_empty();
        match edit {
            Edit::Set { pointer, json } | Edit::Insert { pointer, json } => {
                has_token(pointer.as_str()) || self.shows(json, at)
            }
            Edit::Quote { pointer } | Edit::Remove { pointer } => has_token(pointer.as_str()),
            Edit::Rename { pointer, key } => has_token(pointer.as_str()) || has_token(key),
            Edit::Move { from, to } => has_token(from.as_str()) || has_token(to.as_str()),
        }
    }

    fn shows(&self, new: &str, at: Span) -> bool {
        let mut stretches =
            (SHORTEST_PIECE..=LONGEST_PIECE).flat_map(|length| new.as_bytes().windows(length));
        !self.pieces.is_empty() && stretches.any(|stretch| self.pieces.contains(stretch))
            || self.repeats(new, at)
            || !find(new).is_empty()
    }

    /// Whether `new` holds a secret from `place` that is too short to have pieces.
    fn repeats(&self, new: &str, place: Span) -> bool {
        let first = self.hidden.partition_point(|secret| secret.end <= place.start);
        let here = self.hidden[first..].iter().take_while(|secret| secret.start < place.end);
        here.map(|secret| bare(&self.text[secret.range()]))
            .any(|secret| (1..SHORTEST_PIECE).contains(&secret.len()) && new.contains(secret))
    }
}

/// Where `text` holds one of the `others` that it does not itself treat as a secret.
pub(crate) fn carried_over(text: &str, own: &HashSet<&str>, others: &HashSet<&str>) -> Vec<Span> {
    let unknown = others.difference(own).filter(|secret| secret.len() >= SHORTEST_PIECE);
    let places = unknown.flat_map(|secret| text.match_indices(secret));
    places.map(|(start, secret)| Span::new(start, start + secret.len())).collect()
}

/// A hidden stretch without its quotes and its `Bearer`.
pub(crate) fn bare(hidden: &str) -> &str {
    names::without_auth_scheme(hidden.trim_matches(['"', '\'', '“', '”', '‘', '’', ' ']))
}
