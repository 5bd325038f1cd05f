//! Assembles a [`Tree`] from a parser's steps: depth, aliases, merge keys and duplicates.

use std::collections::HashSet;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Span};

use crate::rules::{LIMIT_EXCEEDED, SYNTAX};
use crate::tree::{Extent, Id, LONGEST_UNINDEXED_MAP, NodeData, Tree, fingerprint, key_bit};
use crate::{Kind, MAX_ALIAS_BYTES, MAX_ALIAS_VALUES, MAX_DEPTH, Style, scalar};

/// A fault that ends reading.
pub(crate) type Fatal = Box<Diagnostic>;

pub(crate) fn syntax_error(span: Span, message: impl Into<String>, help: impl Into<String>) -> Fatal {
    Box::new(Diagnostic::new(&SYNTAX, message).at(span).with_help(help))
}

pub(crate) fn too_deep(span: Span) -> Fatal {
    let message = format!("nesting is deeper than the limit of {MAX_DEPTH} levels");
    Box::new(Diagnostic::new(&LIMIT_EXCEEDED, message).at(span).with_help("flatten the structure"))
}

/// A key that a later one of the same name replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Duplicate {
    pub(crate) map: Id,
    pub(crate) earlier: Id,
    pub(crate) later: Id,
}

pub(crate) struct Builder<'t> {
    text: &'t str,
    tree: Tree,
    duplicates: Vec<Duplicate>,
    /// Each open container, and where its children start in `pending`.
    open: Vec<(Id, usize)>,
    pending: Vec<Id>,
    alias_values: usize,
    alias_bytes: usize,
}

impl<'t> Builder<'t> {
    pub(crate) fn new(text: &'t str) -> Self {
        let mut tree = Tree::default();
        tree.nodes.reserve((text.len() / 10).min(4096));
        tree.children.reserve((text.len() / 8).min(4096));
        Self {
            text,
            tree,
            duplicates: Vec::new(),
            open: Vec::with_capacity(16),
            pending: Vec::with_capacity(128),
            alias_values: 0,
            alias_bytes: 0,
        }
    }

    pub(crate) fn finish(self) -> (Tree, Vec<Duplicate>) {
        (self.tree, self.duplicates)
    }

    pub(crate) fn note_property(&mut self) {
        self.tree.has_properties = true;
    }

    pub(crate) fn is_in_map(&self) -> bool {
        self.open.last().is_some_and(|&(id, _)| self.tree.node(id).kind == Kind::Map)
    }

    fn expects_key(&self) -> bool {
        self.open.last().is_some_and(|&(id, first)| {
            self.tree.node(id).kind == Kind::Map && (self.pending.len() - first).is_multiple_of(2)
        })
    }

    /// Adds a scalar that is written at `span`. Keys are strings, whatever they look like.
    pub(crate) fn scalar(&mut self, kind: Kind, style: Style, span: Span, value: &str) -> Result<Id, Fatal> {
        let kind = if self.expects_key() { Kind::String } else { kind };
        if kind == Kind::Number && scalar::number(value).is_none() {
            let message = format!("{} reads as a number that JSON cannot hold", code(value));
            return Err(syntax_error(span, message, "put it in quotes if it is meant as text"));
        }
        let quote = usize::from(matches!(style, Style::SingleQuoted | Style::DoubleQuoted));
        let inner = Extent::new(span.start + quote, span.end.saturating_sub(quote));
        let unescaped = self.text.get(inner.range()) != Some(value);
        let content = if unescaped {
            let start = self.tree.unescaped.len();
            self.tree.unescaped.push_str(value);
            Extent::new(start, self.tree.unescaped.len())
        } else {
            inner
        };
        let span = Extent::new(span.start, span.end);
        let id = self.push(NodeData { unescaped, ..NodeData::new(kind, style, span, content) });
        self.attach(id);
        Ok(id)
    }

    /// Adds a scalar whose value is its spelling, without `quote` bytes at each end.
    #[inline]
    pub(crate) fn verbatim(&mut self, kind: Kind, style: Style, span: Span, quote: usize) {
        let (content, span) =
            (Extent::new(span.start + quote, span.end - quote), Extent::new(span.start, span.end));
        let id = self.push(NodeData::new(kind, style, span, content));
        self.pending.push(id);
    }

    #[inline]
    pub(crate) fn open(&mut self, kind: Kind, style: Style, start: usize) -> Result<Id, Fatal> {
        let at = Span::new(start, start + 1);
        if self.open.len() == MAX_DEPTH {
            return Err(too_deep(at));
        }
        if self.expects_key() {
            return Err(self.container_as_key(at));
        }
        let span = Extent::new(start, start);
        let id = self.push(NodeData::new(kind, style, span, Extent::default()));
        self.open.push((id, self.pending.len()));
        Ok(id)
    }

    /// Ends the innermost container: at `end`, or else with its last child.
    pub(crate) fn close(&mut self, end: Option<usize>) -> Result<(), Fatal> {
        let Some((id, first)) = self.open.pop() else { return Ok(()) };
        let last_child_end = self.pending[first..].last().map(|&child| self.tree.node(child).span.end);
        let span = &mut self.tree.nodes[id as usize].span;
        span.end = end.map(|end| end as u32).or(last_child_end).unwrap_or(span.start);
        if self.tree.node(id).kind == Kind::Map && !self.fingerprint_keys(first) {
            self.drop_duplicates(id, first);
            self.merge(id, first)?;
        }
        self.adopt(id, first);
        self.attach(id);
        Ok(())
    }

    /// Adds a copy of `target`, written as the alias at `span`.
    pub(crate) fn alias(&mut self, target: Id, span: Span) -> Result<(), Fatal> {
        if self.open.iter().any(|&(id, _)| id == target) {
            return Err(syntax_error(
                span,
                "this alias stands inside the value that it names",
                "a value cannot contain itself",
            ));
        }
        let is_key = self.expects_key();
        if is_key && matches!(self.tree.node(target).kind, Kind::List | Kind::Map) {
            return Err(self.container_as_key(span));
        }
        let id = self.copy(target, self.open.len(), span)?;
        let node = &mut self.tree.nodes[id as usize];
        (node.style, node.span) = (Style::Alias, Extent::new(span.start, span.end));
        if is_key {
            node.kind = Kind::String;
        }
        self.attach(id);
        Ok(())
    }

    fn copy(&mut self, original: Id, depth: usize, alias: Span) -> Result<Id, Fatal> {
        self.alias_values += 1;
        self.alias_bytes += self.key(original).len();
        if self.alias_values > MAX_ALIAS_VALUES || self.alias_bytes > MAX_ALIAS_BYTES {
            let limit = if self.alias_values > MAX_ALIAS_VALUES { "250,000 values" } else { "8 MiB of text" };
            let problem =
                Diagnostic::new(&LIMIT_EXCEEDED, format!("aliases expand to more than the limit of {limit}"));
            return Err(Box::new(problem.at(alias).with_help("use fewer aliases, or smaller anchors")));
        }
        let data = *self.tree.node(original);
        let id = self.push(data);
        if matches!(data.kind, Kind::List | Kind::Map) {
            if depth == MAX_DEPTH {
                return Err(too_deep(alias));
            }
            let first = self.pending.len();
            for index in data.content.range() {
                let child = self.copy(self.tree.children[index], depth + 1, alias)?;
                self.pending.push(child);
            }
            self.adopt(id, first);
        }
        Ok(id)
    }

    /// Says whether the fingerprints alone rule out a repeated key and a merge key.
    fn fingerprint_keys(&mut self, first: usize) -> bool {
        let (mut seen, mut are_plain) = ([0_u64; 4], true);
        for &[key, _] in self.pending[first..].as_chunks().0 {
            let bytes = self.tree.bytes_of(key, self.text);
            let print = fingerprint(bytes);
            let (word, bit) = (&mut seen[usize::from(print / 64)], 1 << (print % 64));
            are_plain &= *word & bit == 0 && bytes != b"<<";
            *word |= bit;
            self.tree.nodes[key as usize].fingerprint = print;
        }
        are_plain
    }

    /// Keeps the last entry of each name, as most readers do.
    fn drop_duplicates(&mut self, map: Id, first: usize) {
        let keys = || self.pending[first..].iter().step_by(2).copied();
        let is_short = self.pending.len() - first <= 2 * LONGEST_UNINDEXED_MAP;
        if is_short
            && !keys().enumerate().any(|(n, key)| keys().take(n).any(|other| self.are_same(other, key)))
        {
            return;
        }
        let mut sorted: Vec<Id> = keys().filter(|&key| !self.is_merge_key(key)).collect();
        sorted.sort_by_key(|&key| self.key(key));
        let repeats: Vec<Duplicate> = (sorted.windows(2))
            .filter(|pair| self.key(pair[0]) == self.key(pair[1]))
            .map(|pair| Duplicate { map, earlier: pair[0], later: pair[1] })
            .collect();
        if repeats.is_empty() {
            return;
        }
        let replaced: HashSet<Id> = repeats.iter().map(|repeat| repeat.earlier).collect();
        let entries = self.pending.split_off(first);
        self.pending.extend(entries.chunks(2).filter(|entry| !replaced.contains(&entry[0])).flatten());
        self.duplicates.extend(repeats);
    }

    /// Replaces each `<<` entry with the entries that it brings and that the mapping lacks.
    fn merge(&mut self, map: Id, first: usize) -> Result<(), Fatal> {
        let keys = self.pending[first..].iter().step_by(2).copied();
        let merge_keys: Vec<Id> = keys.filter(|&key| self.is_merge_key(key)).collect();
        if merge_keys.is_empty() {
            return Ok(());
        }
        self.duplicates.extend(merge_keys.windows(2).map(|pair| Duplicate {
            map,
            earlier: pair[0],
            later: pair[1],
        }));
        let entries = self.pending.split_off(first);
        let own_keys = entries.iter().step_by(2).filter(|&&key| !self.is_merge_key(key));
        let mut present: HashSet<&str> = own_keys.map(|&key| self.key(key)).collect();
        let mut merged = Vec::new();
        for entry in entries.chunks(2) {
            let (true, [_, value]) = (self.is_merge_key(entry[0]), entry) else {
                merged.extend(entry);
                continue;
            };
            let is_list = self.tree.node(*value).kind == Kind::List;
            for &base in if is_list { self.tree.children_of(*value) } else { std::slice::from_ref(value) } {
                let node = self.tree.node(base);
                if node.kind != Kind::Map {
                    let message = format!("`<<` merges mappings, and this is {}", node.kind.describe());
                    return Err(syntax_error(
                        node.span.span(),
                        message,
                        "give it an alias of a mapping: `<<: *name`",
                    ));
                }
                let inherited = self.tree.children_of(base).chunks(2);
                merged.extend(inherited.filter(|entry| present.insert(self.key(entry[0]))).flatten());
            }
        }
        self.pending.extend::<Vec<Id>>(merged);
        Ok(())
    }

    /// Makes the pending nodes from `first` on the children of `parent`.
    fn adopt(&mut self, parent: Id, first: usize) {
        let (start, children) = (self.tree.children.len(), &self.pending[first..]);
        for (slot, &child) in children.iter().enumerate() {
            let node = &mut self.tree.nodes[child as usize];
            (node.parent, node.slot) = (parent, slot as u32);
        }
        self.tree.children.extend_from_slice(children);
        self.tree.nodes[parent as usize].content = Extent::new(start, self.tree.children.len());
        if self.tree.node(parent).kind == Kind::Map {
            let keys = children.as_chunks().0.iter().map(|&[key, _]| key);
            let bits = keys.clone().fold(0, |bits, key| bits | key_bit(self.tree.node(key).fingerprint));
            self.tree.nodes[parent as usize].key_bits = bits;
            if keys.len() > LONGEST_UNINDEXED_MAP {
                let mut sorted: Vec<Id> = keys.collect();
                sorted.sort_unstable_by_key(|&key| self.key(key));
                self.tree.children.extend(sorted);
            }
        }
        self.pending.truncate(first);
    }

    fn attach(&mut self, id: Id) {
        if !self.open.is_empty() {
            self.pending.push(id);
        } else if self.tree.node(id).kind != Kind::Null {
            self.tree.roots.push(id);
        }
    }

    fn push(&mut self, data: NodeData) -> Id {
        self.tree.nodes.push(data);
        (self.tree.nodes.len() - 1) as Id
    }

    fn key(&self, id: Id) -> &str {
        self.tree.text_of(id, self.text)
    }

    fn are_same(&self, key: Id, other: Id) -> bool {
        self.tree.node(key).fingerprint == self.tree.node(other).fingerprint
            && self.key(key) == self.key(other)
    }

    fn is_merge_key(&self, key: Id) -> bool {
        let node = self.tree.node(key);
        node.content.len() == 2 && node.style == Style::Plain && self.key(key) == "<<"
    }

    fn container_as_key(&self, span: Span) -> Fatal {
        if self.text.get(span.start.saturating_sub(1)..).is_some_and(|text| text.starts_with("{{")) {
            let help = "fill in the template first, or put the value in quotes";
            return syntax_error(
                Span::new(span.start.saturating_sub(1), span.end),
                "`{{` is a template's placeholder, not YAML",
                help,
            );
        }
        syntax_error(span, "a key must be text, not a list or a mapping", "put the key in quotes")
    }
}
