//! YAML into the tree, from granit's events.

mod errors;
pub(crate) mod fast;

use std::collections::HashMap;

use adl_diagnostics::Span;
use adl_diagnostics::wording::code;
use granit_parser::{Event, Parser, ScalarStyle, StructureStyle, Tag};

use crate::builder::{Builder, Fatal, syntax_error};
use crate::tree::Id;
use crate::{Kind, Style, scalar};

pub(crate) fn parse(text: &str, builder: &mut Builder<'_>) -> Result<(), Fatal> {
    errors::refuse_control_characters(text)?;
    let options = granit_parser::options! { emit_comments: false, block_scalar_eof_without_line_feed: true };
    let mut reader = Reader { text, builder, anchors: HashMap::new(), read_up_to: 0 };
    for step in Parser::new_from_str_with_options(text, options) {
        let (event, span) = step.map_err(|error| errors::explain(&error, text))?;
        let offsets =
            |span: granit_parser::Span| span.byte_range().map(|range| Span::new(range.start, range.end));
        let tag_span = span.tag_span().and_then(offsets);
        reader.event(event, offsets(span).unwrap_or_default(), tag_span.unwrap_or_default())?;
    }
    Ok(())
}

struct Reader<'t, 'b, 's> {
    text: &'t str,
    builder: &'b mut Builder<'s>,
    anchors: HashMap<usize, Id>,
    /// The end of the last scalar, alias or bracket.
    read_up_to: usize,
}

impl Reader<'_, '_, '_> {
    fn event(&mut self, event: Event<'_>, span: Span, tag_span: Span) -> Result<(), Fatal> {
        let (id, anchor) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                (self.scalar(&value, style, span, tag.as_deref().map(|tag| (tag, tag_span)))?, anchor_id)
            }
            Event::SequenceStart { style, anchor_id, tag, .. } => {
                (self.open(Kind::List, style, span, tag.as_deref().map(|tag| (tag, tag_span)))?, anchor_id)
            }
            Event::MappingStart { style, anchor_id, tag, .. } => {
                (self.open(Kind::Map, style, span, tag.as_deref().map(|tag| (tag, tag_span)))?, anchor_id)
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let is_bracket = span.end > span.start && self.text[span.start..].starts_with([']', '}']);
                self.read_up_to = if is_bracket { span.start + 1 } else { self.read_up_to };
                return self.builder.close(is_bracket.then_some(span.start + 1));
            }
            Event::Alias { anchor_id, .. } => {
                self.read_up_to = span.end;
                let target = self.anchors.get(&anchor_id).ok_or_else(|| errors::unknown_anchor(span))?;
                return self.builder.alias(*target, span);
            }
            Event::DocumentStart { explicit: true, .. } => {
                self.read_up_to = span.end;
                return Ok(());
            }
            _ => return Ok(()),
        };
        if anchor != 0 || tag_span != Span::default() {
            self.builder.note_property();
        }
        if anchor != 0 {
            self.anchors.insert(anchor, id);
        }
        Ok(())
    }

    fn open(
        &mut self,
        kind: Kind,
        style: StructureStyle,
        span: Span,
        tag: Option<(&Tag, Span)>,
    ) -> Result<Id, Fatal> {
        if let Some((tag, tag_span)) = tag
            && tagged_kind(tag, kind) != Some(kind)
        {
            return Err(unusable_tag(tag, tag_span));
        }
        if matches!(style, StructureStyle::Flow) {
            self.read_up_to = span.end.max(self.read_up_to);
            return self.builder.open(kind, Style::Flow, span.start);
        }
        // A list that isn't indented below its key is announced after its first dash.
        let dash = (kind == Kind::List && self.builder.is_in_map())
            .then(|| self.indicators(span.start + 1).find(|&at| self.text.as_bytes()[at] == b'-'))
            .flatten();
        self.builder.open(kind, Style::Block, dash.unwrap_or(span.start))
    }

    fn scalar(
        &mut self,
        value: &str,
        style: ScalarStyle,
        span: Span,
        tag: Option<(&Tag, Span)>,
    ) -> Result<Id, Fatal> {
        let is_absent = matches!(style, ScalarStyle::Plain { implicit: true, .. });
        let (style, span, value) = match style {
            _ if is_absent => (Style::Plain, self.absent_value_span(span), ""),
            ScalarStyle::SingleQuoted { .. } => (Style::SingleQuoted, span, value),
            ScalarStyle::DoubleQuoted { .. } => (Style::DoubleQuoted, span, value),
            ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. } => {
                (Style::Block, self.block_scalar_span(span), value)
            }
            _ => (Style::Plain, span, value),
        };
        self.read_up_to = span.end;
        if style == Style::Plain
            && value.starts_with('\u{A0}')
            && errors::starts_its_line(self.text, span.start)
        {
            return Err(errors::non_breaking_indent(span.start));
        }
        let kind = match tag {
            None if style == Style::Plain => scalar::kind_of(value),
            None => Kind::String,
            Some((tag, tag_span)) => tagged_kind(tag, Kind::String)
                .filter(|&kind| kind == Kind::String || kind == scalar::kind_of(value))
                .ok_or_else(|| unusable_tag(tag, tag_span))?,
        };
        self.builder.scalar(kind, style, span, value)
    }

    /// A value that is left out stands just after its `:` or `-`.
    fn absent_value_span(&self, reported: Span) -> Span {
        let at = self.indicators(reported.end + 1).next().map_or(self.read_up_to, |indicator| indicator + 1);
        let inner_dash = self.indicators(reported.end).filter(|&at| self.text.as_bytes()[at] == b'-').last();
        let at = inner_dash.map_or(at, |dash| dash + 1);
        Span::new(at, at)
    }

    /// From the `|` or `>` to the last character of the text; granit's span has neither end.
    fn block_scalar_span(&self, reported: Span) -> Span {
        let is_header = |&at: &usize| matches!(self.text.as_bytes()[at], b'|' | b'>');
        let start = self.indicators(reported.end).find(is_header).unwrap_or(reported.start);
        let written =
            self.text.get(start..reported.end).unwrap_or("").trim_end_matches([' ', '\t', '\r', '\n']);
        let trailing_blanks =
            self.text[start + written.len()..].bytes().take_while(|byte| b" \t".contains(byte)).count();
        Span::new(start, start + written.len() + trailing_blanks)
    }

    /// The offsets of the indicators since the last node and before `limit`, past comments, anchors and tags.
    fn indicators(&self, limit: usize) -> impl Iterator<Item = usize> {
        let bytes = &self.text.as_bytes()[..limit.min(self.text.len())];
        let mut at = self.read_up_to;
        std::iter::from_fn(move || {
            loop {
                let rest = bytes.get(at..)?;
                at += match rest.first()? {
                    b'#' => rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count(),
                    b'&' | b'!' => rest.iter().take_while(|byte| !byte.is_ascii_whitespace()).count(),
                    b':' | b'-' | b'?' | b'|' | b'>' => {
                        at += 1;
                        return Some(at - 1);
                    }
                    _ => 1,
                };
            }
        })
    }
}

/// The type that `tag` asks for; `untyped` for the bare `!`.
fn tagged_kind(tag: &Tag, untyped: Kind) -> Option<Kind> {
    match tag.core_suffix() {
        Some("str") => Some(Kind::String),
        Some("int" | "float") => Some(Kind::Number),
        Some("bool") => Some(Kind::Bool),
        Some("null") => Some(Kind::Null),
        Some("seq") => Some(Kind::List),
        Some("map") => Some(Kind::Map),
        _ => (tag.original() == "!").then_some(untyped),
    }
}

fn unusable_tag(tag: &Tag, span: Span) -> Fatal {
    let problem =
        if tagged_kind(tag, Kind::String).is_some() { "does not fit its value" } else { "is not supported" };
    let help = "remove the tag; text that starts with `!` needs quotes";
    syntax_error(span, format!("the YAML tag {} {problem}", code(&tag.original())), help)
}
