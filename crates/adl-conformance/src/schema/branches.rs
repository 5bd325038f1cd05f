//! The comparison's way into `anyOf`, `oneOf`, `then`, `else` and `dependencies`.
//!
//! Widening one of these branches widens the whole, so a change inside keeps its own pointer and kind.

use super::compare::{Comparison, Pair, Place, Way};
use super::graph::{Constraint, ConstraintId, Constraints, SchemaId};
use super::search::{Goal, Step};
use super::{ChangeKind, Side};

type Matched = Vec<(SchemaId, SchemaId, Vec<Goal>)>;

impl<'a> Comparison<'a> {
    /// Compares the branches of a changed keyword one by one. False if that doesn't decide it.
    pub(super) fn compare_branches(&mut self, changed: &Pair, pointer: &str) -> bool {
        let Some(matched) = self.match_branches(changed) else { return false };
        let schemas = &self.graph.schemas;
        let pairs = matched.into_iter().map(|(old, new, conditions)| {
            (Pair { old: schemas[old].clone(), new: schemas[new].clone() }, conditions)
        });
        let is_decided = self.visit_branches(pairs.collect(), pointer);
        let count = |side: &Constraints| {
            side.iter().filter_map(|&id| self.alternatives(id)).map(<[_]>::len).sum::<usize>()
        };
        if is_decided && count(&changed.new) > count(&changed.old) {
            self.record_other_forms(changed, pointer);
        }
        is_decided
    }

    /// Compares a plain schema with one that became, or was, a choice of forms: `X` and `X or null`.
    pub(super) fn compare_with_a_choice(&mut self, pair: &Pair, pointer: &str) -> bool {
        let choices = |side: &Constraints| {
            side.iter().copied().filter(|&id| self.alternatives(id).is_some()).collect::<Vec<_>>()
        };
        let (choice, is_new) = match (&choices(&pair.old)[..], &choices(&pair.new)[..]) {
            ([], &[choice]) => (choice, true),
            (&[choice], []) => (choice, false),
            _ => return false,
        };
        let (plain, choosing) = if is_new { (&pair.old, &pair.new) } else { (&pair.new, &pair.old) };
        let form = |&branch: &SchemaId| &(choosing - &[choice].into()) | &self.graph.schemas[branch];
        let forms = self.alternatives(choice).unwrap_or_default().iter().map(form);
        // A choice that only adds to the same constraints is a keyword like any other.
        if plain.is_subset(choosing)
            || choosing.iter().all(|id| *id == choice || plain.contains(id)) && choosing.len() > 1
        {
            return false;
        }
        if !is_new {
            let pairs = forms.map(|old| (Pair { old, new: plain.clone() }, Vec::new()));
            return self.visit_branches(pairs.collect(), pointer);
        }
        let Some(new) = forms.rev().max_by_key(|form| self.likeness(plain, form)) else { return false };
        let is_decided =
            self.visit_branches(vec![(Pair { old: plain.clone(), new: new.clone() }, Vec::new())], pointer);
        if is_decided {
            self.record_other_forms(&Pair { old: new, new: choosing.clone() }, pointer);
        }
        is_decided
    }

    /// Takes back what it recorded if some change is left undecided.
    fn visit_branches(&mut self, pairs: Vec<(Pair, Vec<Goal>)>, pointer: &str) -> bool {
        let first = self.changes.len();
        for (pair, conditions) in pairs {
            self.visit(Place { pair, way: Way::Branch(conditions), pointer: pointer.to_owned() });
        }
        let is_decided = self.changes[first..].iter().all(|change| change.kind != ChangeKind::Undecided);
        if !is_decided {
            self.changes.truncate(first);
        }
        is_decided
    }

    fn record_other_forms(&mut self, changed: &Pair, pointer: &str) {
        let witness = self.witness(Side::New, vec![Goal::Breaks(changed.old.clone())]);
        if witness.is_some() || !self.graph.implies(&changed.new, &changed.old) {
            self.record(
                pointer,
                ChangeKind::Compatible,
                "now takes another form as well".to_owned(),
                witness,
            );
        }
    }

    /// The branches of an `anyOf`, or of a `oneOf` that acts as one because they can't overlap.
    fn alternatives(&self, id: ConstraintId) -> Option<&'a [SchemaId]> {
        match &self.graph.constraints[id] {
            Constraint::AnyOf(branches) => Some(branches),
            Constraint::OneOf(branches) if self.are_disjoint(branches) => Some(branches),
            _ => None,
        }
    }

    fn likeness(&self, a: &Constraints, b: &Constraints) -> usize {
        let graph = self.graph;
        let same_member =
            |name: &&&str| graph.member(a.iter().copied(), name) == graph.member(b.iter().copied(), name);
        a.intersection(b).count()
            + graph.names(a.clone()).intersection(&graph.names(b.clone())).filter(same_member).count()
    }

    fn match_branches(&self, changed: &Pair) -> Option<Matched> {
        let graph = self.graph;
        if changed.old.len() != 1 || changed.new.len() != 1 {
            return None;
        }
        let (old, new) = (*changed.old.first()?, *changed.new.first()?);
        if let Some((old, new)) = self.alternatives(old).zip(self.alternatives(new)) {
            return self.pair_up(old, new);
        }
        match (&graph.constraints[old], &graph.constraints[new]) {
            (Constraint::If([test, old_then, old_else]), Constraint::If([new_test, new_then, new_else]))
                if test == new_test =>
            {
                let test = &graph.schemas[*test];
                Some(vec![
                    (*old_then, *new_then, vec![Goal::Meets(test.clone())]),
                    (*old_else, *new_else, vec![Goal::Breaks(test.clone())]),
                ])
            }
            (Constraint::Dependency(key, old), Constraint::Dependency(_, new)) => {
                Some(vec![(*old, *new, vec![Goal::At(Step::Key(key.clone()), Vec::new())])])
            }
            _ => None,
        }
    }

    /// Gives each changed branch the new one that is most like it.
    fn pair_up(&self, old: &[SchemaId], new: &[SchemaId]) -> Option<Matched> {
        let graph = self.graph;
        let gone: Vec<SchemaId> = old.iter().copied().filter(|id| !new.contains(id)).collect();
        let mut come: Vec<SchemaId> = new.iter().copied().filter(|id| !old.contains(id)).collect();
        if gone.len() > come.len() || gone.len() < come.len() && old.len() >= new.len() {
            return None;
        }
        let likeness = |a: SchemaId, b: SchemaId| self.likeness(&graph.schemas[a], &graph.schemas[b]);
        let best_match = |old: SchemaId| {
            let (index, _) = come.iter().enumerate().rev().max_by_key(|&(_, &new)| likeness(old, new))?;
            Some((old, come.remove(index), Vec::new()))
        };
        gone.into_iter().map(best_match).collect()
    }

    fn are_disjoint(&self, branches: &[SchemaId]) -> bool {
        const MOST_BRANCHES: usize = 32;
        let apart_from_earlier = |(index, &branch): (usize, &SchemaId)| {
            branches[..index].iter().all(|&earlier| self.graph.exclude_each_other(earlier, branch))
        };
        branches.len() <= MOST_BRANCHES && branches.iter().enumerate().all(apart_from_earlier)
    }
}
