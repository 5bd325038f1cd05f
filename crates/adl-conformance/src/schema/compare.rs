//! The walk over both schemas, and the judgement of each difference.
//!
//! A difference narrows the schema if there is a witness for that, and doesn't if there is a proof.
//! With neither, it is undecided.

use std::collections::{BTreeMap, HashSet};

use adl_diagnostics::secrets::is_secret_name;

use super::graph::{Constraint, Constraints, Graph};
use super::search::{self, Goal, Step};
use super::{Change, ChangeKind, Document, Side, describe};

/// Below this many levels, differing schemas are not followed.
const DEEPEST: usize = 100;

/// A shared definition is compared at each place that uses it, up to this many places in all.
const MOST_REPEATED_VISITS: usize = 2000;

/// What each schema says about one place in a document.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Pair {
    pub(super) old: Constraints,
    pub(super) new: Constraints,
}

impl Pair {
    pub(super) fn map(&self, derive: impl Fn(&Constraints) -> Constraints) -> Self {
        Self { old: derive(&self.old), new: derive(&self.new) }
    }

    pub(super) fn both(&self) -> impl Iterator<Item = usize> {
        self.old.union(&self.new).copied()
    }

    /// The side that is to accept a witness, then the other.
    fn facing(&self, side: Side) -> (&Constraints, &Constraints) {
        if side == Side::Old { (&self.old, &self.new) } else { (&self.new, &self.old) }
    }
}

/// How one place is reached from the one before it.
#[derive(Clone)]
pub(super) enum Way {
    Into(Step),
    /// A branch, which applies to the same value where these goals are met.
    Branch(Vec<Goal>),
}

pub(super) struct Place {
    pub(super) pair: Pair,
    pub(super) way: Way,
    pub(super) pointer: String,
}

pub(super) struct Comparison<'a> {
    pub(super) graph: &'a Graph,
    documents: [&'a Document; 2],
    /// From the root to the place under comparison.
    pub(super) path: Vec<Place>,
    pub(super) changes: Vec<Change>,
    visited: HashSet<Pair>,
    repeated_visits: usize,
}

pub(super) fn run(old: &Document, new: &Document) -> Vec<Change> {
    let (graph, roots) = Graph::new(&old.schemas, &new.schemas);
    let [old_root, new_root] = roots.map(|root| graph.schemas[root].clone());
    let mut comparison = Comparison {
        graph: &graph,
        documents: [old, new],
        path: Vec::new(),
        changes: Vec::new(),
        visited: HashSet::new(),
        repeated_visits: 0,
    };
    comparison.visit(Place {
        pair: Pair { old: old_root, new: new_root },
        way: Way::Branch(Vec::new()),
        pointer: String::new(),
    });
    comparison.changes
}

impl Comparison<'_> {
    pub(super) fn visit(&mut self, place: Place) {
        let pair = place.pair.clone();
        // A recursive schema differs here only if it differs where it was first met.
        if pair.old == pair.new || self.path.iter().any(|outer| outer.pair == pair) {
            return;
        }
        self.repeated_visits += usize::from(!self.visited.insert(pair.clone()));
        let pointer = place.pointer.clone();
        if self.path.len() == DEEPEST || self.repeated_visits > MOST_REPEATED_VISITS {
            return self.record(
                &pointer,
                ChangeKind::Undecided,
                "differs, and is too deep or too often reused to follow".to_owned(),
                None,
            );
        }
        self.path.push(place);
        let first = self.changes.len();
        if self.is_never(&pair.old) || self.is_never(&pair.new) {
            let message = if self.is_never(&pair.new) { "is no longer allowed" } else { "is now allowed" };
            self.judge(&pointer, &pair, message.to_owned());
        } else {
            if !self.compare_with_a_choice(&pair, &pointer) {
                self.compare_keywords(&pair, &pointer);
                self.compare_members(&pair, &pointer);
                self.compare_items(&pair, &pointer);
            }
            self.settle(&pair, first);
        }
        self.path.pop();
    }

    fn compare_keywords(&mut self, pair: &Pair, pointer: &str) {
        let mut by_keyword: BTreeMap<(&str, &str), Pair> = BTreeMap::new();
        for &id in pair.old.symmetric_difference(&pair.new) {
            let Some(keyword) = describe::keyword(&self.graph.constraints[id]) else { continue };
            let changed = by_keyword.entry(keyword).or_insert_with(|| pair.map(|_| Constraints::new()));
            if pair.old.contains(&id) { &mut changed.old } else { &mut changed.new }.insert(id);
        }
        for ((keyword, key), changed) in by_keyword {
            let message = describe::change(self.graph, keyword, key, &changed);
            match keyword {
                "default" if pointer.rsplit('/').next().is_some_and(is_secret_name) => {
                    self.record(pointer, ChangeKind::Default, "`default` changed".to_owned(), None)
                }
                "default" => self.record(pointer, ChangeKind::Default, message, None),
                "required" => self.judge(&member_pointer(pointer, key), &changed, message),
                _ if self.compare_branches(&changed, pointer) => {}
                _ => self.judge(pointer, &changed, message),
            }
        }
    }

    /// Records what it means that `changed.old` gave way to `changed.new` at the current place.
    pub(super) fn judge(&mut self, pointer: &str, changed: &Pair, message: String) {
        let Some(here) = self.path.last().map(|place| place.pair.clone()) else { return };
        let implied = |side: Side| {
            let (own, other) = changed.facing(side);
            self.graph.implies(own, other) || self.graph.implies(here.facing(side).0, other)
        };
        if let Some(witness) = self.witness(Side::Old, vec![Goal::Breaks(changed.new.clone())]) {
            self.record(pointer, ChangeKind::Breaking, message, Some(witness));
        } else if !implied(Side::Old) {
            self.record(pointer, ChangeKind::Undecided, message, None);
        } else if let Some(witness) = self.witness(Side::New, vec![Goal::Breaks(changed.old.clone())]) {
            self.record(pointer, ChangeKind::Compatible, message, Some(witness));
        } else if !implied(Side::New) {
            self.record(pointer, ChangeKind::Compatible, message, None);
        }
    }

    /// A change that couldn't be proved harmless alone may be so beside all else at this place.
    fn settle(&mut self, pair: &Pair, first: usize) {
        let is_open = |change: &Change| {
            matches!(change.kind, ChangeKind::Undecided | ChangeKind::Compatible) && change.witness.is_none()
        };
        let witnessed_on = |side| self.changes[first..].iter().any(|change| change.accepted_by == Some(side));
        if !self.changes[first..].iter().any(is_open)
            || witnessed_on(Side::Old)
            || !self.graph.implies(&pair.old, &pair.new)
        {
            return;
        }
        let is_equivalent = !witnessed_on(Side::New) && self.graph.implies(&pair.new, &pair.old);
        for mut change in self.changes.split_off(first) {
            match is_open(&change) {
                true if is_equivalent => continue,
                true => change.kind = ChangeKind::Compatible,
                false => {}
            }
            self.changes.push(change);
        }
    }

    /// A whole document that `side` alone accepts, and that meets `goals` at the current place.
    pub(super) fn witness(&self, side: Side, goals: Vec<Goal>) -> Option<(serde_json::Value, Side)> {
        let here = self.path.last()?.pair.facing(side).0;
        search::find(self.graph, [Goal::Meets(here.clone())].into_iter().chain(goals.clone()).collect(), 0)?;
        let [old, new] = self.documents.map(|document| &document.validator);
        let (accepting, rejecting) = if side == Side::Old { (old, new) } else { (new, old) };
        // The first try is quicker; the second also keeps other branches from accepting the document.
        [false, true].into_iter().find_map(|insists| {
            let whole = self.path.iter().rev().fold(goals.clone(), |mut goals, place| {
                let (own, other) = place.pair.facing(side);
                goals.push(Goal::Meets(own.clone()));
                goals.extend(insists.then(|| Goal::Breaks(other.clone())));
                match &place.way {
                    Way::Into(step) => vec![Goal::At(step.clone(), goals)],
                    Way::Branch(conditions) => [goals, conditions.clone()].concat(),
                }
            });
            let document = search::find(self.graph, whole, self.path.len())?;
            (accepting.is_valid(&document) && !rejecting.is_valid(&document)).then_some((document, side))
        })
    }

    pub(super) fn record(
        &mut self,
        pointer: &str,
        kind: ChangeKind,
        message: String,
        witness: Option<(serde_json::Value, Side)>,
    ) {
        let is_unconfirmed = kind == ChangeKind::Compatible && witness.is_none();
        let message = if is_unconfirmed {
            format!("{message} (no document was found that this lets in)")
        } else {
            message
        };
        let (witness, accepted_by) = witness.map(|(document, side)| (document.into(), side)).unzip();
        self.changes.push(Change { pointer: pointer.to_owned(), kind, message, witness, accepted_by });
    }

    pub(super) fn is_never(&self, constraints: &Constraints) -> bool {
        self.graph.each(constraints.iter().copied()).any(|constraint| *constraint == Constraint::Never)
    }
}

pub(super) fn member_pointer(object: &str, key: &str) -> String {
    format!("{object}{}", adl_diagnostics::Pointer::root().key(key))
}
