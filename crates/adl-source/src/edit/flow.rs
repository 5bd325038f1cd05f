//! Splices in `[…]` and `{…}`, in YAML and in JSON.

use adl_diagnostics::{Replacement, Span};

use super::Splices;
use super::layout::{Layout, member_count};
use super::render::Member;
use crate::Node;

fn put(at: usize, text: impl Into<String>) -> Replacement {
    Replacement::new(Span::new(at, at), text)
}

impl Layout<'_> {
    /// Whether new content at `node` is to have a member on each line.
    pub(super) fn spreads(&self, node: Node<'_>) -> bool {
        match node.parent() {
            _ if member_count(node) > 0 => {
                self.starts_line(self.skip_forward(node.span().start + 1))
                    || self.starts_line(node.span().end - 1)
            }
            Some(_) => self.starts_line(self.member_start(node)) && self.is_json,
            None => self.is_json,
        }
    }

    pub(super) fn flow_append(&self, collection: Node<'_>, member: &Member) -> Splices {
        let Span { start: opener, end } = collection.span();
        let (first, closer) = (self.skip_forward(opener + 1), end - 1);
        let last_end = self.skip_back(closer);
        let (is_empty, has_trailing_comma) = (first == closer, self.text[..last_end].ends_with(','));
        if is_empty && self.comments_in(collection.span()).is_empty() {
            let whole = self.flow_collection(
                std::slice::from_ref(member),
                self.indent(opener),
                self.spreads(collection),
            );
            return vec![Replacement::new(collection.span(), whole)];
        }
        let margin = if self.starts_line(first) && !is_empty {
            self.indent(first).to_owned()
        } else {
            format!("{}{}", self.indent(opener), self.step)
        };
        let spread = self.starts_line(closer) || self.spreads(collection) && !is_empty;
        let text = self.flow_member(member, &margin, spread) + if has_trailing_comma { "," } else { "" };
        let comma = if is_empty || has_trailing_comma { "" } else { "," };
        match self.previous_line_end(closer).filter(|_| self.starts_line(closer)) {
            Some(above) if above > last_end => {
                vec![put(last_end, comma), put(above, format!("\n{margin}{text}"))]
            }
            _ if spread || !member.comments.is_empty() => {
                vec![put(last_end, format!("{comma}\n{margin}{text}"))]
            }
            _ => vec![put(last_end, format!("{comma} {text}"))],
        }
    }

    pub(super) fn flow_add_before(&self, sibling: Node<'_>, member: &Member) -> Splices {
        let start = self.member_start(sibling);
        if self.starts_line(start) {
            let margin = self.indent(start);
            return vec![put(
                self.above_comments(start),
                format!("{margin}{},\n", self.flow_member(member, margin, true)),
            )];
        }
        let margin = format!("{}{}", self.indent(start), self.step);
        let opening = if member.comments.is_empty() { String::new() } else { format!("\n{margin}") };
        vec![put(start, format!("{opening}{}, ", self.flow_member(member, &margin, false)))]
    }

    pub(super) fn flow_remove(
        &self,
        node: Node<'_>,
        collection: Node<'_>,
        with_comments_above: bool,
    ) -> Splices {
        let cut = |start, end| Replacement::new(Span::new(start, end), "");
        let start = self.member_start(node);
        let (before, after) = (self.skip_back(start), self.skip_forward(node.span().end));
        let (comma_before, comma_after) =
            (self.text[..before].ends_with(','), self.text[after..].starts_with(','));
        let comma_is_adjacent = comma_after && self.text[node.span().end..after].trim_matches(' ').is_empty();
        let end = if comma_is_adjacent { after + 1 } else { node.span().end };

        let line_end = self.line_end(end);
        let ends_in_a_comment =
            self.comments_in(Span::new(end, line_end)).last().is_some_and(|comment| comment.end > line_end);
        let has_own_lines =
            self.starts_line(start) && self.skip_forward(end) > line_end && !ends_in_a_comment;
        let spaces = self.text[end..line_end].len() - self.text[end..line_end].trim_start_matches(' ').len();
        let main = match (has_own_lines, comma_is_adjacent) {
            (true, _) => cut(
                if with_comments_above { self.above_comments(start) } else { self.line_start(start) },
                self.next_line(end),
            ),
            (false, true) if self.skip_forward(end) < line_end => cut(start, end + spaces),
            (false, _) if self.starts_line(start) => cut(start, end),
            (false, _) => cut(self.text[..start].trim_end_matches(' ').len(), end),
        };

        let inside = Span::new(collection.span().start + 1, collection.span().end - 1);
        let is_alone = !comma_before && (!comma_after || self.skip_forward(after + 1) == inside.end);
        if is_alone && self.comments_in(inside) == self.comments_in(main.span) {
            return vec![cut(inside.start, inside.end)];
        }
        let comma = match (comma_after, comma_before) {
            (true, _) => (!comma_is_adjacent).then_some(after),
            (false, comma_before) => comma_before.then(|| before - 1),
        };
        comma.map(|comma| cut(comma, comma + 1)).into_iter().chain([main]).collect()
    }
}
