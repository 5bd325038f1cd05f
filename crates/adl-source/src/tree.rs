//! The flat storage behind [`Node`](crate::Node).

use adl_diagnostics::Span;

/// The JSON type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// `null`, `~` or nothing at all.
    Null,
    /// `true` or `false`.
    Bool,
    /// An integer or a fraction.
    Number,
    /// Text.
    String,
    /// A sequence.
    List,
    /// A mapping from keys to values.
    Map,
}

impl Kind {
    /// The type as a message names it: `a string`, `a list`.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Null => "no value",
            Self::Bool => "a boolean",
            Self::Number => "a number",
            Self::String => "a string",
            Self::List => "a list",
            Self::Map => "a mapping",
        }
    }
}

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// A scalar without quotes.
    Plain,
    /// A scalar in `'`.
    SingleQuoted,
    /// A scalar in `"`.
    DoubleQuoted,
    /// A `|` or `>` scalar, or an indented list or mapping.
    Block,
    /// A list in `[]` or a mapping in `{}`.
    Flow,
    /// A `*name` that stands for a value written elsewhere.
    Alias,
}

pub(crate) type Id = u32;
pub(crate) const NO_PARENT: Id = Id::MAX;

/// Mappings with more entries than this carry an index sorted by key.
pub(crate) const LONGEST_UNINDEXED_MAP: usize = 16;

/// A byte that tells most keys of a mapping apart.
#[inline]
pub(crate) fn fingerprint(key: &[u8]) -> u8 {
    match key {
        [first, .., last] => first.wrapping_mul(7).wrapping_add(*last).wrapping_add((key.len() * 29) as u8),
        _ => 0,
    }
}

/// The bit that a key with this fingerprint sets in [`NodeData::key_bits`].
#[inline]
pub(crate) fn key_bit(fingerprint: u8) -> u32 {
    1 << (fingerprint % 32)
}

/// As `==`, which calls `memcmp` even for the few bytes that a key has.
#[inline(always)]
fn are_equal(left: &[u8], right: &[u8]) -> bool {
    fn by_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
        left.first_chunk::<N>() == right.first_chunk() && left.last_chunk::<N>() == right.last_chunk()
    }
    match left.len() {
        length if length != right.len() => false,
        4..8 => by_ends::<4>(left, right),
        8..=16 => by_ends::<8>(left, right),
        _ => left == right,
    }
}

/// A range that fits the size limit, in half the room of a [`Span`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Extent {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.end.saturating_sub(self.start) as usize
    }

    #[inline]
    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub(crate) fn span(self) -> Span {
        Span::new(self.start as usize, self.end as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeData {
    pub(crate) kind: Kind,
    pub(crate) style: Style,
    /// Whether `content` lies in `Tree::unescaped` and not in the source text.
    pub(crate) unescaped: bool,
    /// The [`fingerprint`] of a key, once its mapping is closed.
    pub(crate) fingerprint: u8,
    /// The [`key_bit`] of each key of a mapping. Most keys that rules ask for are absent, and this shows it.
    pub(crate) key_bits: u32,
    pub(crate) span: Extent,
    /// A scalar's text, or a container's part of `Tree::children`.
    pub(crate) content: Extent,
    pub(crate) parent: Id,
    /// The place among the parent's children, where keys and values alternate.
    pub(crate) slot: u32,
}

impl NodeData {
    /// A node that no container has adopted yet.
    #[inline]
    pub(crate) fn new(kind: Kind, style: Style, span: Extent, content: Extent) -> Self {
        Self {
            kind,
            style,
            unescaped: false,
            fingerprint: 0,
            key_bits: 0,
            span,
            content,
            parent: NO_PARENT,
            slot: 0,
        }
    }
}

/// Aliases are expanded, so every node has one parent and one pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<NodeData>,
    /// Each container's children. Behind those of a long mapping are its key ids sorted by text.
    pub(crate) children: Vec<Id>,
    /// Scalars whose value differs from their spelling.
    pub(crate) unescaped: String,
    pub(crate) roots: Vec<Id>,
    /// Whether any node has an anchor or a tag.
    pub(crate) has_properties: bool,
}

impl Tree {
    #[inline]
    pub(crate) fn node(&self, id: Id) -> &NodeData {
        &self.nodes[id as usize]
    }

    #[inline]
    pub(crate) fn children_of(&self, id: Id) -> &[Id] {
        let node = self.node(id);
        match node.kind {
            Kind::List | Kind::Map => &self.children[node.content.range()],
            _ => &[],
        }
    }

    /// A scalar's text, without the cost of checking for character boundaries.
    #[inline]
    pub(crate) fn bytes_of<'a>(&'a self, id: Id, source: &'a str) -> &'a [u8] {
        let node = self.node(id);
        &(if node.unescaped { &self.unescaped } else { source }).as_bytes()[node.content.range()]
    }

    /// The value for `key`, if `map` is a mapping that has one.
    #[inline(always)]
    pub(crate) fn value_of(&self, map: Id, key: &[u8], source: &str) -> Option<Id> {
        let (map, wanted) = (self.node(map), fingerprint(key));
        if map.key_bits & key_bit(wanted) == 0 { None } else { self.search(map.content, key, wanted, source) }
    }

    fn search(&self, content: Extent, key: &[u8], wanted: u8, source: &str) -> Option<Id> {
        if content.len() > 2 * LONGEST_UNINDEXED_MAP {
            return self.value_by_index(content, key, source);
        }
        let is_key = |id| self.node(id).fingerprint == wanted && are_equal(self.bytes_of(id, source), key);
        self.children[content.range()]
            .as_chunks()
            .0
            .iter()
            .find(|&&[id, _]| is_key(id))
            .map(|&[_, value]| value)
    }

    #[cold]
    fn value_by_index(&self, content: Extent, key: &[u8], source: &str) -> Option<Id> {
        let sorted = &self.children[content.end as usize..][..content.len() / 2];
        let found = sorted.binary_search_by(|&id| self.bytes_of(id, source).cmp(key)).ok()?;
        Some(self.children[content.start as usize + self.node(sorted[found]).slot as usize + 1])
    }

    #[inline(always)]
    pub(crate) fn text_of<'a>(&'a self, id: Id, source: &'a str) -> &'a str {
        let node = self.node(id);
        match node.kind {
            Kind::List | Kind::Map => "",
            _ => &(if node.unescaped { &self.unescaped } else { source })[node.content.range()],
        }
    }
}
