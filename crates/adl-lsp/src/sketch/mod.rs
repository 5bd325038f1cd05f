//! The keys and items of YAML or JSON that may be half typed.
//!
//! The real parser stops at the first fault, and a file that is being edited mostly has one. This
//! reader goes by indentation and brackets, and never fails. It gives no findings.

mod block;
mod flow;
#[cfg(test)]
mod tests;
mod token;

use adl_diagnostics::Span;

pub(crate) use self::token::Token;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Root,
    Entry,
    Item,
    /// A word without a colon, where a key could stand.
    Loose,
}

struct Data {
    role: Role,
    parent: Option<usize>,
    children: Vec<usize>,
    key: Option<Token>,
    scalar: Option<Token>,
    anchor: Option<String>,
    in_brackets: bool,
    extent: Span,
}

/// A parent stands before its children.
pub(crate) struct Sketch(Vec<Data>);

impl Sketch {
    pub(crate) fn new(text: &str) -> Self {
        let mut sketch = Self(Vec::new());
        block::read(text, &mut sketch);
        for id in (0..sketch.0.len()).rev() {
            if let Data { parent: Some(parent), extent, .. } = sketch.0[id] {
                sketch.extend(parent, extent.end);
            }
        }
        sketch
    }

    fn add(&mut self, parent: Option<usize>, role: Role, extent: Span) -> usize {
        let (id, children) = (self.0.len(), Vec::new());
        self.0.push(Data {
            role,
            parent,
            children,
            key: None,
            scalar: None,
            anchor: None,
            in_brackets: false,
            extent,
        });
        if let Some(parent) = parent {
            self.0[parent].children.push(id);
        }
        id
    }

    fn add_key(&mut self, parent: usize, key: Token) -> usize {
        let id =
            self.add(Some(parent), if key.colon.is_some() { Role::Entry } else { Role::Loose }, key.span);
        self.0[id].key = Some(key);
        id
    }

    fn set_scalar(&mut self, id: usize, scalar: Token) {
        self.extend(id, scalar.span.end);
        self.0[id].scalar = Some(scalar);
    }

    /// Notes an anchor at `at`, and gives the place past it and any tag.
    fn read_properties(&mut self, id: usize, text: &str, at: usize) -> usize {
        let end = token::skip_properties(text, at);
        if let Some(name) = text[at..end].split_whitespace().find_map(|word| word.strip_prefix('&')) {
            self.0[id].anchor = Some(name.to_owned());
        }
        end
    }

    fn extend(&mut self, id: usize, end: usize) {
        let extent = &mut self.0[id].extent;
        extent.end = extent.end.max(end);
    }

    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        (0..self.0.len()).map(|id| Part { sketch: self, id })
    }

    pub(crate) fn roots(&self) -> impl Iterator<Item = Part<'_>> {
        self.parts().filter(|part| part.role() == Role::Root)
    }

    /// The key or scalar that `offset` is in, or at the end of.
    pub(crate) fn word_at(&self, offset: usize) -> Option<Word<'_>> {
        let words = self.parts().flat_map(|part| {
            [(part.key(), true), (part.scalar(), false)]
                .map(|(token, is_key)| token.map(|token| Word { part, token, is_key }))
        });
        words.flatten().filter(|word| (word.token.span.start..=word.token.span.end).contains(&offset)).last()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub(crate) part: Part<'a>,
    pub(crate) token: &'a Token,
    pub(crate) is_key: bool,
}

/// A document, an entry or an item.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    sketch: &'a Sketch,
    id: usize,
}

impl<'a> Part<'a> {
    fn data(self) -> &'a Data {
        &self.sketch.0[self.id]
    }

    pub(crate) fn role(self) -> Role {
        self.data().role
    }

    pub(crate) fn key(self) -> Option<&'a Token> {
        self.data().key.as_ref()
    }

    /// Its value, as far as that stands on the first line.
    pub(crate) fn scalar(self) -> Option<&'a Token> {
        self.data().scalar.as_ref()
    }

    pub(crate) fn in_brackets(self) -> bool {
        self.data().in_brackets
    }

    pub(crate) fn extent(self) -> Span {
        self.data().extent
    }

    pub(crate) fn parent(self) -> Option<Self> {
        self.data().parent.map(|id| Self { id, ..self })
    }

    pub(crate) fn root(self) -> Self {
        self.parent().map_or(self, Self::root)
    }

    /// Its entries and items.
    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        let children = self.data().children.iter().map(move |&id| Self { id, ..self });
        children.filter(|child| child.role() != Role::Loose)
    }

    /// Its children, with those that an alias or a merge key brings in.
    pub(crate) fn members(self) -> Vec<Self> {
        /// Each costs a search of the file.
        const MOST_ALIASES: usize = 32;
        let is_merge = |part: &Self| part.key().is_some_and(|key| key.text == "<<");
        let (mut members, mut sources, mut followed) = (Vec::new(), vec![self], Vec::new());
        while let Some(source) = sources.pop() {
            let alias = source.scalar().filter(|it| !it.is_quoted).and_then(|it| it.text.strip_prefix('*'));
            if alias.is_some() && followed.len() < MOST_ALIASES && !followed.contains(&alias) {
                followed.push(alias);
                let earlier = self.sketch.parts().take(source.id);
                sources.extend(earlier.filter(|part| part.data().anchor.as_deref() == alias).last());
            }
            for child in source.children() {
                let is_source = is_merge(&child) || is_merge(&source) && child.role() == Role::Item;
                if is_source { &mut sources } else { &mut members }.push(child);
            }
        }
        members
    }

    pub(crate) fn get(self, keys: &[&str]) -> Option<Self> {
        keys.iter().try_fold(self, |part, wanted| {
            part.children().find(|child| child.key().is_some_and(|key| key.text == *wanted))
        })
    }

    /// The keys from the root to it, with [`ITEM`] for each list.
    pub(crate) fn path(self) -> Vec<&'a str> {
        let Some(parent) = self.parent() else { return Vec::new() };
        let mut path = parent.path();
        path.push(self.key().map_or(ITEM, |key| &key.text));
        path
    }
}

/// In a path, any item of a list. No line of text can spell it.
pub(crate) const ITEM: &str = "\n";
