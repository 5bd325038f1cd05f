//! Two schemas in one graph, in which equal parts are one and the same.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use jsonschema::Validator;
use serde_json::Value;

pub(super) type SchemaId = usize;
pub(super) type ConstraintId = usize;

/// The constraints that apply to one value together.
pub(super) type Constraints = BTreeSet<ConstraintId>;

/// The schema `true`.
pub(super) const ANYTHING: SchemaId = 0;

/// One keyword, or several that only mean something together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Constraint {
    /// The schema `false`.
    Never,
    /// Constrains nothing, and is reported when it changes.
    Default(Value),
    /// A keyword without subschemas.
    Assertion(&'static str, Value),
    Required(String),
    Members {
        named: BTreeMap<String, SchemaId>,
        patterns: BTreeMap<String, SchemaId>,
        others: SchemaId,
    },
    Items {
        tuple: Vec<SchemaId>,
        rest: SchemaId,
    },
    Contains(SchemaId),
    PropertyNames(SchemaId),
    Dependency(String, SchemaId),
    Not(SchemaId),
    AnyOf(Vec<SchemaId>),
    OneOf(Vec<SchemaId>),
    /// `if`, `then` and `else`.
    If([SchemaId; 3]),
}

impl Constraint {
    fn renumbered(&self, new_ids: &[SchemaId]) -> Self {
        let mut copy = self.clone();
        let ids: Vec<&mut SchemaId> = match &mut copy {
            Self::Never | Self::Default(_) | Self::Assertion(..) | Self::Required(_) => Vec::new(),
            Self::Members { named, patterns, others } => {
                named.values_mut().chain(patterns.values_mut()).chain([others]).collect()
            }
            Self::Items { tuple, rest } => tuple.iter_mut().chain([rest]).collect(),
            Self::Contains(id) | Self::PropertyNames(id) | Self::Dependency(_, id) | Self::Not(id) => {
                vec![id]
            }
            Self::AnyOf(ids) | Self::OneOf(ids) => ids.iter_mut().collect(),
            Self::If(ids) => ids.iter_mut().collect(),
        };
        ids.into_iter().for_each(|id| *id = new_ids[*id]);
        if let Self::AnyOf(branches) | Self::OneOf(branches) = &mut copy {
            branches.sort_unstable();
        }
        copy
    }
}

/// One file's schemas. The first is [`ANYTHING`].
#[derive(Clone, Debug)]
pub(super) struct Draft7 {
    pub(super) schemas: Vec<Vec<Constraint>>,
    pub(super) root: SchemaId,
}

#[derive(Default)]
pub(super) struct Graph {
    pub(super) constraints: Vec<Constraint>,
    pub(super) schemas: Vec<Constraints>,
    ids: HashMap<Constraint, ConstraintId>,
    /// For each assertion that has been evaluated.
    pub(super) validators: Vec<OnceCell<Option<Validator>>>,
}

impl Graph {
    /// The graph, and the two roots in it.
    ///
    /// All schemas start as one class, and classes split until their members agree. That makes
    /// recursive schemas equal however they are named, inlined or unrolled.
    pub(super) fn new(old: &Draft7, new: &Draft7) -> (Self, [SchemaId; 2]) {
        let split = old.schemas.len();
        let total = split + new.schemas.len();
        // Only a long chain needs more. Equal parts then stay apart, which is slower and as sound.
        let most_rounds = (500_000 / total).clamp(16, 512);
        let mut classes = vec![ANYTHING; total];
        let mut count = 1;
        for round in 0.. {
            let (old_classes, new_classes) = classes.split_at(split);
            let members = old
                .schemas
                .iter()
                .map(|schema| (schema, old_classes))
                .chain(new.schemas.iter().map(|schema| (schema, new_classes)));
            let mut graph = Self::default();
            let mut seen: HashMap<(SchemaId, Constraints), SchemaId> = HashMap::new();
            let mut refined = Vec::with_capacity(total);
            for ((schema, own_classes), &class) in members.zip(&classes) {
                let constraints: Constraints = schema
                    .iter()
                    .map(|constraint| graph.intern(constraint.renumbered(own_classes)))
                    .collect();
                refined.push(*seen.entry((class, constraints.clone())).or_insert_with(|| {
                    graph.schemas.push(constraints);
                    graph.schemas.len() - 1
                }));
            }
            if seen.len() == count {
                return (graph.finish(), [classes[old.root], classes[split + new.root]]);
            }
            (classes, count) =
                if round < most_rounds { (refined, seen.len()) } else { ((0..total).collect(), total) };
        }
        unreachable!("classes cannot split for ever")
    }

    fn intern(&mut self, constraint: Constraint) -> ConstraintId {
        *self.ids.entry(constraint).or_insert_with_key(|constraint| {
            self.constraints.push(constraint.clone());
            self.constraints.len() - 1
        })
    }

    /// Makes each of `patternProperties`' patterns a constraint that a key can be held against.
    fn finish(mut self) -> Self {
        let patterns: Vec<String> =
            self.patterns(0..self.constraints.len()).into_iter().map(str::to_owned).collect();
        for pattern in patterns {
            self.intern(Constraint::Assertion("pattern", pattern.into()));
        }
        self.validators.resize_with(self.constraints.len(), OnceCell::new);
        self
    }

    pub(super) fn pattern(&self, pattern: &str) -> ConstraintId {
        self.ids[&Constraint::Assertion("pattern", pattern.into())]
    }

    pub(super) fn each(
        &self,
        ids: impl IntoIterator<Item = ConstraintId>,
    ) -> impl Iterator<Item = &Constraint> {
        ids.into_iter().map(|id| &self.constraints[id])
    }

    /// The keys that have a schema of their own.
    pub(super) fn names(&self, ids: impl IntoIterator<Item = ConstraintId>) -> BTreeSet<&str> {
        let named = self.each(ids).filter_map(|constraint| match constraint {
            Constraint::Members { named, .. } => Some(named),
            _ => None,
        });
        named.flat_map(BTreeMap::keys).map(String::as_str).collect()
    }

    pub(super) fn patterns(&self, ids: impl IntoIterator<Item = ConstraintId>) -> BTreeSet<&str> {
        let patterns = self.each(ids).filter_map(|constraint| match constraint {
            Constraint::Members { patterns, .. } => Some(patterns),
            _ => None,
        });
        patterns.flat_map(BTreeMap::keys).map(String::as_str).collect()
    }

    /// What applies to the member `key` of an object under `ids`.
    pub(super) fn member(&self, ids: impl IntoIterator<Item = ConstraintId>, key: &str) -> Constraints {
        let mut applying = Vec::new();
        for constraint in self.each(ids) {
            if let Constraint::Members { named, patterns, others } = constraint {
                let matching =
                    patterns.iter().filter(|(pattern, _)| self.holds(self.pattern(pattern), &key.into()));
                let own: Vec<SchemaId> =
                    named.get(key).into_iter().chain(matching.map(|(_, id)| id)).copied().collect();
                applying.extend(if own.is_empty() { vec![*others] } else { own });
            }
        }
        self.together(applying)
    }

    /// What applies to the item at `index` of a list under `ids`.
    pub(super) fn item(&self, ids: impl IntoIterator<Item = ConstraintId>, index: usize) -> Constraints {
        self.together(self.each(ids).filter_map(|constraint| match constraint {
            Constraint::Items { tuple, rest } => Some(*tuple.get(index).unwrap_or(rest)),
            _ => None,
        }))
    }

    /// What applies to the keys of an object under `ids`.
    pub(super) fn key(&self, ids: impl IntoIterator<Item = ConstraintId>) -> Constraints {
        self.together(self.each(ids).filter_map(|constraint| match constraint {
            Constraint::PropertyNames(names) => Some(*names),
            _ => None,
        }))
    }

    fn together(&self, schemas: impl IntoIterator<Item = SchemaId>) -> Constraints {
        schemas.into_iter().flat_map(|id| &self.schemas[id]).copied().collect()
    }
}
