//! Structure by indentation.

use adl_diagnostics::Span;
use adl_source::MAX_DEPTH;

use super::token::{Ends, Token, is_blank, line_end, skip_spaces};
use super::{Role, Sketch, flow};

/// A part that later lines may belong to.
#[derive(Clone, Copy)]
struct Open {
    id: usize,
    /// From 1. A root has 0.
    column: usize,
    /// Whether deeper lines only go on with its scalar.
    has_value: bool,
}

struct Reader<'a> {
    text: &'a str,
    sketch: &'a mut Sketch,
    top: Open,
    below: Vec<Open>,
}

pub(super) fn read(text: &str, sketch: &mut Sketch) {
    let top = new_root(sketch, 0);
    let mut reader = Reader { text, sketch, top, below: Vec::new() };
    let mut start = 0;
    while start < text.len() {
        start = reader.line(start) + 1;
    }
}

fn new_root(sketch: &mut Sketch, at: usize) -> Open {
    Open { id: sketch.add(None, Role::Root, Span::new(at, at)), column: 0, has_value: false }
}

impl Reader<'_> {
    /// Reads the line at `start`, or more for brackets, and gives the end of the last.
    fn line(&mut self, start: usize) -> usize {
        let (text, mut at) = (self.text, skip_spaces(self.text, start));
        let (end, column) = (line_end(text, at), at - start + 1);
        if at == end || text[at..].starts_with('#') {
            return end;
        }
        if self.is_indicator(start, "---") || self.is_indicator(start, "...") {
            (self.top, self.below) = (new_root(self.sketch, start), Vec::new());
            return end;
        }
        if self.top.has_value && column > self.top.column {
            self.sketch.extend(self.top.id, end);
            return end;
        }
        // A list may stand at its key's own indentation.
        let starts_item = self.is_indicator(at, "-");
        while self.top.column > column
            || self.top.column == column
                && !(starts_item && self.role() == Role::Entry && !self.top.has_value)
        {
            let Some(below) = self.below.pop() else { break };
            self.top = below;
        }
        let first = at;
        while self.below.len() < MAX_DEPTH && self.is_indicator(at, "-") {
            let id = self.sketch.add(Some(self.top.id), Role::Item, Span::new(at, at + 1));
            self.open(id, at - start + 1);
            at = skip_spaces(text, at + 1);
        }
        if self.below.len() >= MAX_DEPTH {
            return end;
        }
        line_end(text, self.content(at, at - start + 1, at > first))
    }

    fn content(&mut self, at: usize, column: usize, follows_dash: bool) -> usize {
        let at = self.sketch.read_properties(self.top.id, self.text, at);
        if self.is_over(at) || self.text[at..].starts_with(['[', '{', '|', '>']) {
            return self.value(at);
        }
        let word = Token::read(self.text, at, Ends::Colon);
        let colon = word.colon;
        if colon.is_none() && follows_dash {
            // Unquoted, it may be the first key of a mapping that goes on below.
            self.top.has_value = word.is_quoted;
            self.sketch.set_scalar(self.top.id, word);
            return at;
        }
        let id = self.sketch.add_key(self.top.id, word);
        self.open(id, column);
        let Some(colon) = colon else { return at };
        let at = self.sketch.read_properties(id, self.text, skip_spaces(self.text, colon + 1));
        self.value(at)
    }

    fn value(&mut self, at: usize) -> usize {
        if self.is_over(at) {
            return at;
        }
        self.top.has_value = true;
        if self.text[at..].starts_with(['[', '{']) {
            return flow::read(self.text, at, self.top.id, self.top.column, self.sketch);
        }
        self.sketch.set_scalar(self.top.id, Token::read(self.text, at, Ends::Line));
        at
    }

    fn open(&mut self, id: usize, column: usize) {
        self.below.push(std::mem::replace(&mut self.top, Open { id, column, has_value: false }));
    }

    fn role(&self) -> Role {
        self.sketch.0[self.top.id].role
    }

    fn is_over(&self, at: usize) -> bool {
        matches!(self.text.as_bytes().get(at), None | Some(b'\n' | b'\r' | b'#'))
    }

    fn is_indicator(&self, at: usize, sign: &str) -> bool {
        self.text[at..].strip_prefix(sign).is_some_and(|rest| is_blank(rest.as_bytes().first()))
    }
}
