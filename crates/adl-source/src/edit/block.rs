//! Splices in indented lists and mappings.

use adl_diagnostics::{Replacement, Span};

use super::Splices;
use super::layout::{Layout, member_count};
use super::render::Member;
use crate::{Kind, Node, Style};

impl Layout<'_> {
    /// Just past the `:` or `-` before `node`.
    pub(super) fn after_indicator(&self, node: Node<'_>) -> usize {
        let indicator =
            node.key().map_or_else(|| self.member_start(node), |key| self.skip_forward(key.span().end));
        indicator + usize::from(self.text[indicator..].starts_with([':', '-']))
    }

    /// Where the last line of `node` ends, for a member at `column`. Comments further in are part of it.
    pub(super) fn block_end(&self, node: Node<'_>, column: usize) -> usize {
        let leaf = last_leaf(node);
        let keeps_blank_lines = leaf.style() == Style::Block && leaf.text().ends_with("\n\n");
        let mut end = self.line_end(node.span().end);
        let mut line = self.next_line(end);
        while line < self.text.len() {
            let indent = self.indent(line).len();
            match self.comment_at(line + indent) {
                Some(comment) if indent > column => end = comment.end,
                None if self.line(line).len() == indent && keeps_blank_lines => end = self.line_end(line),
                None if self.line(line).len() == indent => {}
                _ => break,
            }
            line = self.next_line(line);
        }
        end
    }

    /// `member` after `sibling`, or after all of `collection`.
    pub(super) fn block_add_after(
        &self,
        collection: Node<'_>,
        sibling: Option<Node<'_>>,
        member: &Member,
    ) -> Splices {
        let column = self.column(collection.span().start);
        let end = self.block_end(sibling.unwrap_or(collection), column);
        let lines = Replacement::new(Span::new(end, end), format!("\n{}", self.block_member(member, column)));
        // A `|` text that ends the file without a line end would gain one, unless it becomes `|-`.
        let leaf = last_leaf(sibling.unwrap_or(collection));
        let (header, written) = (leaf.span().start + 1, &self.text[leaf.span().range()]);
        let is_open_ended = leaf.style() == Style::Block
            && leaf.span().end == self.text.len()
            && !leaf.text().is_empty()
            && !written[1..].starts_with(['-', '+']);
        is_open_ended
            .then(|| Replacement::new(Span::new(header, header), "-"))
            .into_iter()
            .chain([lines])
            .collect()
    }

    pub(super) fn block_add_before(&self, sibling: Node<'_>, member: &Member) -> Splices {
        let start = self.member_start(sibling);
        let lines = self.block_member(member, self.column(start));
        if self.starts_line(start) {
            let top = self.top(sibling);
            return vec![Replacement::new(Span::new(top, top), lines + "\n")];
        }
        let margin = " ".repeat(self.column(start));
        vec![Replacement::new(Span::new(start, start), format!("{}\n{margin}", lines.trim_start()))]
    }

    /// The start of a member's first line, or of the comments above it. Those that open a document are its own.
    fn top(&self, node: Node<'_>) -> usize {
        let start = self.member_start(node);
        let opens_document =
            node.parent().is_some_and(|parent| parent.parent().is_none() && parent.span().start == start);
        if opens_document { self.line_start(start) } else { self.above_comments(start) }
    }

    /// Puts `tail` in the place of `node`, and keeps its anchor and the comment on its first line.
    pub(super) fn block_replace(&self, node: Node<'_>, tail: &str) -> Splices {
        let slot = self.slot(node);
        let (old, head_end) = (node.span(), self.line_end(slot));
        let (inline, lines) = tail.split_at(tail.find('\n').unwrap_or(tail.len()));
        if old.start > head_end {
            vec![
                Replacement::new(Span::new(slot, slot), inline),
                Replacement::new(Span::new(head_end, self.line_end(old.end)), lines),
            ]
        } else if old.end <= head_end {
            vec![
                Replacement::new(Span::new(slot, old.end.max(slot)), inline),
                Replacement::new(Span::new(head_end, head_end), lines),
            ]
        } else {
            vec![Replacement::new(Span::new(slot, old.end), tail)]
        }
    }

    /// Where a value for the place of `node` goes: after the indicator, and after an anchor.
    fn slot(&self, node: Node<'_>) -> usize {
        let indicator = self.after_indicator(node);
        let rest = self.text[indicator..].trim_start_matches(' ');
        let anchor = rest.starts_with('&').then(|| rest.find(char::is_whitespace).unwrap_or(rest.len()));
        anchor.map_or(indicator, |length| self.text.len() - rest.len() + length)
    }

    /// The ways to remove a member, the tidiest first.
    pub(super) fn block_remove(
        &self,
        node: Node<'_>,
        collection: Node<'_>,
        with_comments_above: bool,
    ) -> Vec<Splices> {
        let start = self.member_start(node);
        let end = self.block_end(node, self.column(start));
        let cut = |start, end| Replacement::new(Span::new(start, end), "");
        let top = if with_comments_above { self.top(node) } else { self.line_start(start) };
        let below = self.next_line(end);

        if member_count(collection) == 1 && collection.span() == Span::new(start, node.span().end) {
            let empty = if collection.kind() == Kind::Map { "{}" } else { "[]" };
            if !self.starts_line(start) || collection.parent().is_none() {
                return vec![vec![Replacement::new(Span::new(start, end), empty)]];
            }
            let slot = self.slot(collection);
            return vec![vec![Replacement::new(Span::new(slot, slot), format!(" {empty}")), cut(top, below)]];
        }
        if !self.starts_line(start) {
            // It shares its line with a dash, which the next member takes over unless a comment is in between.
            let next = self.skip_forward(end);
            let is_next_up = self.comments_in(Span::new(end, next)).is_empty();
            return vec![vec![if is_next_up { cut(start, next) } else { cut(self.skip_back(start), end) }]];
        }
        // An emptied collection's comments were about what it held, which may live on elsewhere.
        let comments = self.comments_in(Span::new(start, end));
        if matches!(node.kind(), Kind::Map | Kind::List)
            && member_count(node) == 0
            && !comments.is_empty()
            && !with_comments_above
        {
            let lines =
                comments.iter().map(|&comment| format!("{}{}\n", self.indent(start), self.excerpt(comment)));
            return vec![vec![Replacement::new(Span::new(top, below), lines.collect::<String>())]];
        }
        let is_blank = |at: usize| self.line(at).trim().is_empty();
        let blank_above = self.previous_line_end(top).filter(|&above| is_blank(above) && is_blank(below));
        blank_above
            .map(|above| self.line_start(above))
            .into_iter()
            .chain([top])
            .map(|top| vec![cut(top, below)])
            .collect()
    }
}

fn last_leaf(node: Node<'_>) -> Node<'_> {
    node.items().last().or_else(|| Some(node.entries().last()?.1)).map_or(node, last_leaf)
}
