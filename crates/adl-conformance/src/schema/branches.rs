//! The comparison's way into `anyOf`, `oneOf`, `then`, `else` and `dependencies`.
//!
//! Widening one of these branches widens the whole, so a change inside keeps its own pointer and kind.

use super::ChangeKind;
use super::compare::{Comparison, Pair, Place, Way};
use super::graph::{Constraint, SchemaId};
use super::search::{Goal, Step};

type Matched = Vec<(SchemaId, SchemaId, Vec<Goal>)>;

impl Comparison<'_> {
    /// Compares the branches of a changed keyword one by one. False if that doesn't decide it.
    pub(super) fn compare_branches(&mut self, changed: &Pair, pointer: &str) -> bool {
        let Some(matched) = self.match_branches(changed) else { return false };
        let first = self.changes.len();
        for (old, new, conditions) in matched {
            let pair = Pair { old: self.graph.schemas[old].clone(), new: self.graph.schemas[new].clone() };
            self.visit(Place { pair, way: Way::Branch(conditions), pointer: pointer.to_owned() });
        }
        let is_decided = self.changes[first..].iter().all(|change| change.kind != ChangeKind::Undecided);
        if !is_decided {
            self.changes.truncate(first);
        }
        is_decided
    }

    fn match_branches(&self, changed: &Pair) -> Option<Matched> {
        let graph = self.graph;
        if changed.old.len() != 1 || changed.new.len() != 1 {
            return None;
        }
        match (&graph.constraints[*changed.old.first()?], &graph.constraints[*changed.new.first()?]) {
            (Constraint::AnyOf(old), Constraint::AnyOf(new)) => self.pair_up(old, new),
            // Only where branches can't overlap does `oneOf` act as `anyOf` does.
            (Constraint::OneOf(old), Constraint::OneOf(new)) => {
                self.pair_up(old, new).filter(|_| self.are_disjoint(old) && self.are_disjoint(new))
            }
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
        if gone.len() != come.len() || old.len() != new.len() {
            return None;
        }
        let likeness = |a: SchemaId, b: SchemaId| {
            let (a, b) = (&graph.schemas[a], &graph.schemas[b]);
            let same_member =
                |name: &&&str| graph.member(a.iter().copied(), name) == graph.member(b.iter().copied(), name);
            a.intersection(b).count()
                + graph.names(a.clone()).intersection(&graph.names(b.clone())).filter(same_member).count()
        };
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
