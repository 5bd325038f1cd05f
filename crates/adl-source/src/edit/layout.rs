//! Where things stand in the text, and the habits of whoever wrote it.

use adl_diagnostics::Span;

use super::Splices;
use crate::{Kind, Node, Source, Style, Syntax};

const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(super) struct Layout<'a> {
    pub(super) text: &'a str,
    pub(super) is_json: bool,
    comments: Vec<Span>,
    /// One level of indentation.
    pub(super) step: String,
    /// Whether a list's dashes stand further in than its key.
    pub(super) indents_lists: bool,
    pub(super) prefers_single_quotes: bool,
}

impl<'a> Layout<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        let mut layout = Self { comments: source.comments(), ..Self::for_tokens(source) };
        let (mut step, mut indents_lists) = (None, None);
        for root in source.documents() {
            root.walk(&mut |node| {
                let first = node
                    .entries()
                    .map(|(key, _)| key)
                    .next()
                    .filter(|key| layout.starts_line(key.span().start));
                let (Some(first), None) = (first, &step) else { return };
                let outer = match (node.style(), node.key()) {
                    (Style::Flow, _) => layout.indent(node.span().start).len(),
                    (Style::Block, Some(key)) => layout.column(key.span().start),
                    _ => return,
                };
                step = layout.indent(first.span().start).get(outer..).filter(|step| !step.is_empty());
            });
            root.walk(&mut |node| {
                if let (Kind::List, Style::Block, Some(key), None) =
                    (node.kind(), node.style(), node.key(), indents_lists)
                {
                    indents_lists = Some(layout.column(node.span().start) > layout.column(key.span().start));
                }
            });
        }
        (layout.step, layout.indents_lists) =
            (step.unwrap_or("  ").to_owned(), indents_lists.unwrap_or(true));
        layout
    }

    /// Enough to change single tokens, in constant time.
    pub(super) fn for_tokens(source: &'a Source) -> Self {
        let count = |style| source.tree.nodes.iter().take(500).filter(|node| node.style == style).count();
        Self {
            text: source.text(),
            is_json: source.syntax() != Syntax::Yaml,
            comments: Vec::new(),
            step: "  ".to_owned(),
            indents_lists: true,
            prefers_single_quotes: count(Style::SingleQuoted) > count(Style::DoubleQuoted),
        }
    }

    /// The text with `splices` made, whose new lines get the file's own ending. `None` if they overlap.
    pub(super) fn spliced(&self, mut splices: Splices) -> Option<String> {
        let first_end = self.text.find(LINE_ENDS).map_or("\n", |at| &self.text[at..self.next_line(at)]);
        splices.sort_by_key(|splice| splice.span);
        let mut edited = String::with_capacity(self.text.len());
        let mut at = 0;
        for splice in splices {
            edited.push_str(self.text.get(at..splice.span.start)?);
            edited.push_str(&splice.text.replace('\n', first_end));
            at = splice.span.end;
        }
        Some(edited + self.text.get(at..)?)
    }

    /// A stretch of the text, with `\n` for each line end.
    pub(super) fn excerpt(&self, span: Span) -> String {
        self.text.get(span.range()).unwrap_or_default().replace("\r\n", "\n").replace('\r', "\n")
    }

    pub(super) fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind(LINE_ENDS).map_or(0, |end| end + 1)
    }

    pub(super) fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(LINE_ENDS).map_or(self.text.len(), |length| at + length)
    }

    pub(super) fn next_line(&self, at: usize) -> usize {
        let end = self.line_end(at);
        (end + if self.text[end..].starts_with("\r\n") { 2 } else { 1 }).min(self.text.len())
    }

    /// Where the line before that of `at` ends.
    pub(super) fn previous_line_end(&self, at: usize) -> Option<usize> {
        let start = self.line_start(at);
        start.checked_sub(if self.text[..start].ends_with("\r\n") { 2 } else { 1 })
    }

    pub(super) fn line(&self, at: usize) -> &'a str {
        &self.text[self.line_start(at)..self.line_end(at)]
    }

    pub(super) fn indent(&self, at: usize) -> &'a str {
        let line = self.line(at);
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub(super) fn column(&self, at: usize) -> usize {
        at - self.line_start(at)
    }

    pub(super) fn starts_line(&self, at: usize) -> bool {
        let before = self.text[..at].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(LINE_ENDS)
    }

    pub(super) fn comments_in(&self, span: Span) -> &[Span] {
        let index = |at| self.comments.partition_point(|comment| comment.start < at);
        &self.comments[index(span.start)..index(span.end.max(span.start))]
    }

    pub(super) fn comment_at(&self, at: usize) -> Option<Span> {
        self.comments_in(Span::new(at, at + 1)).first().copied()
    }

    /// The first byte from `at` on that is neither blank nor in a comment.
    pub(super) fn skip_forward(&self, mut at: usize) -> usize {
        loop {
            at = self.text.len() - self.text[at..].trim_start_matches([' ', '\t', '\n', '\r']).len();
            let Some(comment) = self.comment_at(at) else { return at };
            at = comment.end;
        }
    }

    /// Just past the last byte before `at` that is neither blank nor in a comment.
    pub(super) fn skip_back(&self, mut at: usize) -> usize {
        loop {
            at = self.text[..at].trim_end_matches([' ', '\t', '\n', '\r']).len();
            let Some(comment) = self.comments_in(Span::new(0, at)).last().filter(|comment| comment.end >= at)
            else {
                return at;
            };
            at = comment.start;
        }
    }

    /// Where the comment lines right above a member start. One that is further in belongs to the member before.
    pub(super) fn above_comments(&self, member_start: usize) -> usize {
        let mut top = member_start;
        while let Some(comment) = self.comments_in(Span::new(0, top)).last() {
            let is_adjacent = self.next_line(comment.end) == self.line_start(top)
                && self.skip_forward(comment.end) == member_start;
            if !is_adjacent
                || !self.starts_line(comment.start)
                || self.column(comment.start) > self.column(member_start)
            {
                break;
            }
            top = comment.start;
        }
        self.line_start(top)
    }

    /// Where the entry or item that holds `node` starts: at its key, its dash, or the item itself.
    pub(super) fn member_start(&self, node: Node<'_>) -> usize {
        let (None, Some(list)) = (node.key(), node.parent()) else {
            return node.key().unwrap_or(node).span().start;
        };
        let is_flow = list.style() == Style::Flow;
        match list.items().take_while(|&item| item != node).last() {
            None if is_flow => self.skip_forward(list.span().start + 1),
            None => list.span().start,
            Some(previous) if is_flow => {
                self.skip_forward((self.skip_forward(previous.span().end) + 1).min(self.text.len()))
            }
            Some(previous) => self.skip_forward(previous.span().end),
        }
    }
}

/// Whether `node` is written where its pointer says, and not brought in by an alias or `<<`.
pub(super) fn is_written_in_place(node: Node<'_>) -> bool {
    node.parent().is_none_or(|parent| {
        let is_inside = parent.span().start <= node.span().start && node.span().end <= parent.span().end;
        is_inside && parent.style() != Style::Alias && is_written_in_place(parent)
    })
}

pub(super) fn is_in_flow(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| parent.style() == Style::Flow)
}

pub(super) fn member_count(node: Node<'_>) -> usize {
    node.items().len() + node.entries().len()
}
