//! One tree with spans for JSON and TOML alike.

use std::ops::Range;
use std::rc::Rc;

use adl_diagnostics::wording::{code, is_invisible};
use adl_diagnostics::{Diagnostic, Pointer, RuleInfo, Span};
use adl_source::{Kind, Node};

/// A value of a host's file. It has no `Debug`, since it may hold secrets.
pub(super) struct Item {
    pub(super) kind: Kind,
    /// A scalar's text; a number stays as it is typed.
    pub(super) text: String,
    pub(super) children: Vec<Item>,
    pub(super) span: Span,
    key_span: Option<Span>,
    /// Where `text` starts in the file, if it stands there without escapes.
    verbatim_at: Option<usize>,
    place: Rc<Place>,
}

/// A key or index, linked upwards so that a long key is stored once.
#[derive(Default)]
struct Place {
    parent: Option<Rc<Place>>,
    key: String,
}

impl Place {
    fn child(self: &Rc<Self>, key: impl ToString) -> Rc<Self> {
        Rc::new(Self { parent: Some(Rc::clone(self)), key: key.to_string() })
    }

    fn pointer(&self) -> Pointer {
        self.parent.as_ref().map_or_else(Pointer::root, |parent| parent.pointer().key(&self.key))
    }
}

impl Item {
    fn new(file: &str, kind: Kind, text: String, span: Span, place: Rc<Place>) -> Self {
        let written = file.get(span.range()).unwrap_or_default();
        let quotes = written.len().saturating_sub(text.len()) / 2;
        let is_verbatim = written.get(quotes..quotes + text.len()) == Some(&text);
        let verbatim_at = is_verbatim.then_some(span.start + quotes);
        Self { kind, text, children: Vec::new(), span, key_span: None, verbatim_at, place }
    }

    pub(super) fn from_json(root: Node<'_>) -> Self {
        Self::json(root, Rc::default())
    }

    fn json(node: Node<'_>, place: Rc<Place>) -> Self {
        let items = node.items().enumerate().map(|(index, item)| Self::json(item, place.child(index)));
        let entries = node.entries().map(|(key, value)| Self::json(value, place.child(key.text())));
        let children = items.chain(entries).collect();
        let item = Self::new(node.source().text(), node.kind(), node.text().to_owned(), node.span(), place);
        Self { children, key_span: node.key().map(Node::span), ..item }
    }

    pub(super) fn from_toml(file: &str) -> Result<Self, Box<Diagnostic>> {
        match toml_edit::Document::parse(file) {
            Ok(document) => Ok(Self::toml_table(file, document.as_table(), None, Rc::default())),
            Err(error) => {
                let message = adl_diagnostics::wording::toml_fault(error.message());
                let span = to_span(error.span());
                let mut fault = Diagnostic::new(&adl_source::rules::SYNTAX, message).at(span);
                let line_start =
                    file.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
                let line = file[line_start..].lines().next().unwrap_or_default();
                if let Some(odd) = line.chars().find(|&c| !c.is_ascii() && is_invisible(c)) {
                    fault = fault.with_help(format!(
                        "this line holds the invisible character {}",
                        code(&odd.to_string())
                    ));
                }
                Err(Box::new(fault))
            }
        }
    }

    fn toml_table(
        file: &str,
        table: &dyn toml_edit::TableLike,
        span: Option<Range<usize>>,
        place: Rc<Place>,
    ) -> Self {
        let entry = |(key, item): (&str, &toml_edit::Item)| {
            let place = place.child(key);
            let child = match item {
                toml_edit::Item::Value(value) => Self::toml_value(file, value, place),
                toml_edit::Item::Table(table) => Self::toml_table(file, table, table.span(), place),
                _ => {
                    let tables = item.as_array_of_tables().into_iter().flatten().enumerate();
                    let tables = tables
                        .map(|(at, table)| Self::toml_table(file, table, table.span(), place.child(at)));
                    let children = tables.collect();
                    Self {
                        children,
                        ..Self::new(file, Kind::List, String::new(), to_span(item.span()), place)
                    }
                }
            };
            Self { key_span: Some(to_span(table.key(key).and_then(toml_edit::Key::span))), ..child }
        };
        let children = table.iter().map(entry).collect();
        Self { children, ..Self::new(file, Kind::Map, String::new(), to_span(span), place) }
    }

    fn toml_value(file: &str, value: &toml_edit::Value, place: Rc<Place>) -> Self {
        use toml_edit::Value;
        let span = to_span(value.span());
        let typed = || file.get(span.range()).unwrap_or_default().to_owned();
        match value {
            Value::InlineTable(table) => Self::toml_table(file, table, value.span(), place),
            Value::Array(items) => {
                let items = items.iter().enumerate();
                let children =
                    items.map(|(at, item)| Self::toml_value(file, item, place.child(at))).collect();
                Self { children, ..Self::new(file, Kind::List, String::new(), span, place) }
            }
            Value::String(text) => Self::new(file, Kind::String, text.value().clone(), span, place),
            Value::Boolean(_) => Self::new(file, Kind::Bool, typed(), span, place),
            Value::Datetime(_) => Self::new(file, Kind::String, typed(), span, place),
            Value::Integer(_) | Value::Float(_) => Self::new(file, Kind::Number, typed(), span, place),
        }
    }

    pub(super) fn key(&self) -> &str {
        &self.place.key
    }

    /// What a message calls it: `` `url` `` or `` `args[2]` ``.
    pub(super) fn label(&self) -> String {
        match (&self.place.parent, self.key_span) {
            (Some(list), None) => code(&format!("{}[{}]", list.key, self.key())),
            _ => code(self.key()),
        }
    }

    pub(super) fn entries(&self) -> &[Self] {
        if self.kind == Kind::Map { &self.children } else { &[] }
    }

    pub(super) fn items(&self) -> &[Self] {
        if self.kind == Kind::List { &self.children } else { &[] }
    }

    /// The value of `key`, unless it is null.
    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|entry| entry.key() == key && entry.kind != Kind::Null)
    }

    pub(super) fn at(&self, keys: &[&str]) -> Option<&Self> {
        keys.iter().try_fold(self, |item, key| item.get(key))
    }

    pub(super) fn is_scalar(&self) -> bool {
        matches!(self.kind, Kind::String | Kind::Number | Kind::Bool)
    }

    /// Whether it says nothing: null, `""`, `[]` or `{}`.
    pub(super) fn is_empty(&self) -> bool {
        self.kind == Kind::Null || self.text.is_empty() && self.children.is_empty()
    }

    /// Where the bytes `part` of its text are written, or else the whole value.
    pub(super) fn span_of(&self, part: Range<usize>) -> Span {
        self.verbatim_at.map_or(self.span, |start| Span::new(start + part.start, start + part.end))
    }

    /// A finding that underlines a scalar itself, or else the key.
    pub(super) fn finding(&self, rule: &RuleInfo, message: impl Into<String>) -> Diagnostic {
        let found = self.key_finding(rule, message);
        if self.is_scalar() { found.at(self.span) } else { found }
    }

    pub(super) fn key_finding(&self, rule: &RuleInfo, message: impl Into<String>) -> Diagnostic {
        let opening = Span::new(self.span.start, self.span.end.min(self.span.start + 1));
        Diagnostic::new(rule, message).with_pointer(self.place.pointer()).at(self.key_span.unwrap_or(opening))
    }
}

fn to_span(range: Option<Range<usize>>) -> Span {
    range.map_or_else(Span::default, |range| Span::new(range.start, range.end))
}
