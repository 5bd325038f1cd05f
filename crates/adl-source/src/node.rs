use std::fmt;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Pointer, RuleInfo, Span};
use serde::de::DeserializeOwned;

use crate::tree::{Id, NO_PARENT, NodeData};
use crate::{Kind, Number, ReadError, Source, Style, Value, scalar};

/// A key or a value in a [`Source`]. Cheap to copy.
///
/// Asking a node for what it doesn't have gives `None` or nothing to iterate, so a rule can walk a
/// broken document without checking types first.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(crate) source: &'a Source,
    pub(crate) id: Id,
}

impl<'a> Node<'a> {
    #[inline]
    fn data(self) -> &'a NodeData {
        self.source.tree.node(self.id)
    }

    #[inline]
    fn with_id(self, id: Id) -> Self {
        Self { source: self.source, id }
    }

    #[inline]
    fn children_if(self, kind: Kind) -> &'a [Id] {
        if self.kind() == kind { self.source.tree.children_of(self.id) } else { &[] }
    }

    /// The file that this node is part of.
    #[inline]
    pub fn source(self) -> &'a Source {
        self.source
    }

    /// A number that no other node of this [`Source`] has.
    #[inline]
    #[doc(hidden)]
    pub fn id(self) -> u32 {
        self.id
    }

    /// Its JSON type.
    #[inline]
    pub fn kind(self) -> Kind {
        self.data().kind
    }

    /// How it is written.
    #[inline]
    pub fn style(self) -> Style {
        self.data().style
    }

    /// Where it is written, quotes included. What an alias brings in stands at its anchor.
    #[inline]
    pub fn span(self) -> Span {
        self.data().span.span()
    }

    /// A scalar's text, whatever its type: `1.20` stays `1.20`. Empty for a list or a mapping.
    #[inline]
    pub fn text(self) -> &'a str {
        self.source.tree.text_of(self.id, self.source.text())
    }

    /// The string, if it is one.
    #[inline]
    pub fn as_str(self) -> Option<&'a str> {
        (self.kind() == Kind::String).then(|| self.text())
    }

    /// The boolean, if it is one.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self.kind() == Kind::Bool).then(|| self.text().starts_with(['t', 'T']))
    }

    /// The number, if it is one.
    pub fn as_number(self) -> Option<Number> {
        (self.kind() == Kind::Number).then(|| scalar::number(self.text()))?
    }

    /// The number as a float, if it is one.
    pub fn as_f64(self) -> Option<f64> {
        self.as_number()?.as_f64()
    }

    /// Whether it is null or left out.
    #[inline]
    pub fn is_null(self) -> bool {
        self.kind() == Kind::Null
    }

    /// A list's items.
    #[inline]
    pub fn items(self) -> Items<'a> {
        Items { source: self.source, ids: self.children_if(Kind::List).iter() }
    }

    /// A mapping's keys and values, in order, with merge keys resolved.
    #[inline]
    pub fn entries(self) -> Entries<'a> {
        Entries { source: self.source, pairs: self.children_if(Kind::Map).as_chunks().0.iter() }
    }

    /// A mapping's value for `key`.
    #[inline]
    pub fn get(self, key: &str) -> Option<Self> {
        self.member(key.as_bytes())
    }

    #[inline(always)]
    fn member(self, key: &[u8]) -> Option<Self> {
        self.source.tree.value_of(self.id, key, self.source.text()).map(|id| self.with_id(id))
    }

    /// The value at a JSON Pointer below this one.
    pub fn at(self, pointer: &str) -> Option<Self> {
        // Rules ask for some hundred short pointers in each file, for which `split` is too slow.
        let (mut node, mut rest) = (self, pointer.as_bytes());
        rest = &rest[rest.iter().position(|&byte| byte == b'/').unwrap_or(rest.len())..];
        while let [_, after @ ..] = rest {
            let length = after.iter().position(|&byte| byte == b'/' || byte == b'~').unwrap_or(after.len());
            if node.kind() != Kind::Map || after.get(length) == Some(&b'~') {
                return node.at_any(&pointer[pointer.len() - after.len()..]);
            }
            (node, rest) = (node.member(&after[..length])?, &after[length..]);
        }
        Some(node)
    }

    /// As [`at`](Self::at), for segments that may be indexes or have escapes.
    fn at_any(self, segments: &str) -> Option<Self> {
        segments.split('/').try_fold(self, |node, segment| match node.kind() {
            Kind::List => node.items().nth(segment.parse().ok()?),
            _ => node.get(&segment.replace("~1", "/").replace("~0", "~")),
        })
    }

    /// The list or mapping that holds it.
    #[inline]
    pub fn parent(self) -> Option<Self> {
        let parent = self.data().parent;
        (parent != NO_PARENT).then(|| self.with_id(parent))
    }

    /// The key of the entry that it is the key or the value of.
    pub fn key(self) -> Option<Self> {
        let siblings = self.parent()?.children_if(Kind::Map);
        siblings.get(self.data().slot as usize & !1).map(|&id| self.with_id(id))
    }

    /// Its JSON Pointer. A key has the pointer of its value.
    pub fn pointer(self) -> Pointer {
        match (self.parent(), self.key()) {
            (None, _) => Pointer::root(),
            (Some(parent), Some(key)) => parent.pointer().key(key.text()),
            (Some(parent), None) => parent.pointer().index(self.data().slot as usize),
        }
    }

    /// What a message calls it: `` `port` ``, `` `tools[2]` `` or `the document`.
    pub fn label(self) -> String {
        match (self.key(), self.parent()) {
            (Some(key), _) => code(key.text()),
            (None, Some(list)) => {
                code(&format!("{}[{}]", list.key().map_or("", Self::text), self.data().slot))
            }
            (None, None) => "the document".to_owned(),
        }
    }

    /// Calls `visit` on this value and on every value below it, in order.
    pub fn walk(self, visit: &mut impl FnMut(Self)) {
        visit(self);
        match self.kind() {
            Kind::List => self.items().for_each(|item| item.walk_or_visit(visit)),
            Kind::Map => self.entries().for_each(|(_, value)| value.walk_or_visit(visit)),
            _ => {}
        }
    }

    /// Most values are scalars, which are spared a call.
    #[inline(always)]
    fn walk_or_visit(self, visit: &mut impl FnMut(Self)) {
        if matches!(self.kind(), Kind::List | Kind::Map) { self.walk(visit) } else { visit(self) }
    }

    /// What to underline for it: a short value itself, else its key or its first line.
    pub fn highlight(self) -> Span {
        const LONGEST: usize = 400;
        let span = self.span();
        let written = self.source.text().as_bytes().get(span.range()).unwrap_or_default();
        let line_end = written.iter().take(LONGEST).position(|byte| matches!(byte, b'\n' | b'\r'));
        let is_container = matches!(self.kind(), Kind::List | Kind::Map) && self.style() != Style::Alias;
        let is_large = line_end.is_some() || written.len() > LONGEST || self.style() == Style::Block;
        match self.key() {
            Some(key) if written.is_empty() || (is_container && is_large) => key.span(),
            _ if is_container && written.len() > LONGEST && line_end.is_none() => {
                Span::new(span.start, span.start + 1)
            }
            _ => line_end.map_or(span, |length| Span::new(span.start, span.start + length)),
        }
    }

    /// Where the bytes `part` of [`text`](Self::text) are written, or else [`highlight`](Self::highlight).
    pub fn span_of(self, part: std::ops::Range<usize>) -> Span {
        /// How far indentation and escapes may have moved a part before the search gives up.
        const FURTHEST_SHIFT: usize = 1 << 14;
        let data = self.data();
        if !data.unescaped && data.style != Style::Alias {
            let start = data.content.start as usize;
            return Span::new(start + part.start, start + part.end);
        }
        // Spelling only adds bytes, so the part stands at its own offset or later.
        let wanted = self.text().as_bytes().get(part.clone()).filter(|wanted| !wanted.is_empty());
        let written = self.source.text().as_bytes().get(self.span().start + part.start..self.span().end);
        let shift = wanted.zip(written).and_then(|(wanted, written)| {
            memchr::memmem::find(&written[..written.len().min(FURTHEST_SHIFT + wanted.len())], wanted)
        });
        shift.map_or_else(
            || self.highlight(),
            |shift| Span::new(self.span().start + part.start + shift, self.span().start + part.end + shift),
        )
    }

    /// A finding of `rule` about this node.
    pub fn finding(self, rule: &RuleInfo, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(rule, message).with_pointer(self.pointer()).at(self.highlight())
    }

    /// A finding of `rule` that underlines this value's key.
    pub fn key_finding(self, rule: &RuleInfo, message: impl Into<String>) -> Diagnostic {
        self.key().unwrap_or(self).finding(rule, message)
    }

    /// A copy without positions.
    pub fn to_value(self) -> Value {
        match self.kind() {
            Kind::Null => Value::Null,
            Kind::Bool => Value::Bool(self.as_bool() == Some(true)),
            Kind::Number => self.as_number().map_or(Value::Null, Value::Number),
            Kind::String => Value::String(self.text().to_owned()),
            Kind::List => Value::Array(self.items().map(Self::to_value).collect()),
            Kind::Map => Value::Object(
                self.entries().map(|(key, value)| (key.text().to_owned(), value.to_value())).collect(),
            ),
        }
    }

    /// Reads it into `T`.
    ///
    /// # Errors
    /// Where it doesn't fit `T`, with the line and column of the value at fault.
    pub fn to_type<T: DeserializeOwned>(self) -> Result<T, ReadError> {
        self.to_value().to_type().map_err(|error| {
            let culprit = self.at(error.pointer().as_str()).unwrap_or(self);
            self.source.error(culprit.finding(&crate::rules::SYNTAX, error.to_string()))
        })
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.source, other.source) && self.id == other.id
    }
}

impl Eq for Node<'_> {}

/// Shows the place and not the value, which may be a secret.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:?}", self.kind(), self.pointer().as_str())
    }
}

/// The items of a list.
#[derive(Clone, Debug)]
pub struct Items<'a> {
    source: &'a Source,
    ids: std::slice::Iter<'a, Id>,
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.ids.nth(n).map(|&id| Node { source: self.source, id })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.ids.size_hint()
    }
}

impl ExactSizeIterator for Items<'_> {}

/// The keys and values of a mapping.
#[derive(Clone, Debug)]
pub struct Entries<'a> {
    source: &'a Source,
    pairs: std::slice::Iter<'a, [Id; 2]>,
}

impl<'a> Iterator for Entries<'a> {
    type Item = (Node<'a>, Node<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.pairs.nth(n).map(|pair| pair.map(|id| Node { source: self.source, id }).into())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.pairs.size_hint()
    }
}

impl ExactSizeIterator for Entries<'_> {}
