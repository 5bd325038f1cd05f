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
    pub(crate) span: Extent,
    /// A scalar's text, or a container's part of `Tree::children`.
    pub(crate) content: Extent,
    pub(crate) parent: Id,
    /// The place among the parent's children, where keys and values alternate.
    pub(crate) slot: u32,
}

/// Aliases are expanded, so every node has one parent and one pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<NodeData>,
    /// Each container's children; behind those of a long mapping, its key ids sorted by text.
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

    #[inline(always)]
    pub(crate) fn text_of<'a>(&'a self, id: Id, source: &'a str) -> &'a str {
        let node = self.node(id);
        match node.kind {
            Kind::List | Kind::Map => "",
            _ => &(if node.unescaped { &self.unescaped } else { source })[node.content.range()],
        }
    }
}
