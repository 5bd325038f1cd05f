//! The comparison's way into an object's members and a list's items.

use std::collections::BTreeSet;

use serde_json::json;

use super::compare::{Comparison, Pair, Place, Way, member_pointer};
use super::graph::{Constraint, Constraints, Graph};
use super::search::{self, Goal, Step};
use super::{ChangeKind, Side};

impl Comparison<'_> {
    pub(super) fn compare_members(&mut self, pair: &Pair, pointer: &str) {
        let graph = self.graph;
        let own =
            pair.map(|side| only(graph, side, |constraint| matches!(constraint, Constraint::Members { .. })));
        // Where a side takes no object at all, the change of `type` says everything.
        if own.old == own.new || !graph.admits(&pair.old, &json!({})) || !graph.admits(&pair.new, &json!({}))
        {
            return;
        }
        let (old_names, new_names) = (graph.names(own.old.clone()), graph.names(own.new.clone()));
        for &name in old_names.union(&new_names) {
            let member = pair.map(|side| graph.member(side.iter().copied(), name));
            let (pointer, step) = (member_pointer(pointer, name), Step::Key(name.to_owned()));
            let is_required = |side: &Constraints| {
                graph
                    .each(side.iter().copied())
                    .any(|each| matches!(each, Constraint::Required(key) if key == name))
            };
            let is_new = !old_names.contains(name)
                && member.old.is_empty()
                && !self.is_never(&member.new)
                && !self.is_in_a_branch(Side::Old, name);
            let is_dropped = !new_names.contains(name)
                && member.new.is_empty()
                && !self.is_never(&member.old)
                && !self.is_in_a_branch(Side::New, name);
            if is_new && !is_required(&pair.new) && !is_required(&pair.old) {
                let witness = self.witness(Side::Old, vec![Goal::At(step, vec![Goal::Breaks(member.new)])]);
                self.record(&pointer, ChangeKind::Additive, "is a new optional property".to_owned(), witness);
            } else if is_dropped {
                self.record(
                    &pointer,
                    ChangeKind::Breaking,
                    "was dropped, so tools no longer read it".to_owned(),
                    None,
                );
            } else if !(is_new && self.is_already_breaking(&pointer)) {
                self.visit(Place { pair: member, way: Way::Into(step), pointer });
            }
        }
        self.compare_other_members(pair, &own, &(&old_names | &new_names), pointer);
    }

    /// The keys that neither side names fall into groups by the patterns that they match.
    fn compare_other_members(&mut self, pair: &Pair, own: &Pair, names: &BTreeSet<&str>, pointer: &str) {
        const MOST_PATTERNS_TO_COMBINE: usize = 4;
        let graph = self.graph;
        let patterns: Vec<_> =
            graph.patterns(own.both()).into_iter().map(|pattern| graph.pattern(pattern)).collect();
        let matched_sets: Vec<Constraints> = if patterns.len() <= MOST_PATTERNS_TO_COMBINE {
            (0..1 << patterns.len())
                .map(|bits| {
                    (0..).zip(&patterns).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, &id)| id).collect()
                })
                .collect()
        } else {
            patterns.iter().map(|&id| Constraints::from([id])).chain([Constraints::new()]).collect()
        };
        let first = self.changes.len();
        let mut is_complete = patterns.len() <= MOST_PATTERNS_TO_COMBINE;
        for matched in matched_sets {
            let unmatched =
                patterns.iter().filter(|id| !matched.contains(id)).map(|&id| Goal::Breaks([id].into()));
            let goals: Vec<Goal> = unmatched.chain([Goal::Meets(matched.clone())]).collect();
            let allowed = [graph.key(pair.both()), graph.key(pair.old.clone()), Constraints::new()];
            let key = allowed.into_iter().find_map(|allowed| {
                search::key(graph, [goals.clone(), vec![Goal::Meets(allowed)]].concat(), names)
            });
            let Some(key) = key else {
                is_complete = false;
                continue;
            };
            let member = pair.map(|side| graph.member(side.iter().copied(), &key));
            let opens_or_closes =
                matched.is_empty() && self.is_never(&member.old) != self.is_never(&member.new);
            let way = Way::Into(Step::Key(key));
            if opens_or_closes {
                let message = if self.is_never(&member.new) {
                    "no longer takes other keys"
                } else {
                    "now takes other keys"
                };
                self.path.push(Place { pair: member.clone(), way, pointer: pointer.to_owned() });
                self.judge(pointer, &member, message.to_owned());
                self.path.pop();
            } else {
                self.visit(Place { pair: member, way, pointer: format!("{pointer}/*") });
            }
        }
        let found = |kind| self.changes[first..].iter().any(|change| change.kind == kind);
        if is_complete
            || found(ChangeKind::Breaking)
            || found(ChangeKind::Undecided)
            || self.agree_on_other_members(own)
        {
            return;
        }
        let message = "`patternProperties` or `additionalProperties` changed".to_owned();
        if !graph.implies_apart_from(names, &own.old, &own.new) {
            self.record(pointer, ChangeKind::Undecided, message, None);
        } else if !found(ChangeKind::Compatible) && !graph.implies_apart_from(names, &own.new, &own.old) {
            self.record(pointer, ChangeKind::Compatible, message, None);
        }
    }

    fn agree_on_other_members(&self, own: &Pair) -> bool {
        let unnamed = |side: &Constraints| -> BTreeSet<_> {
            let members = self.graph.each(side.iter().copied());
            members
                .filter_map(|each| {
                    if let Constraint::Members { patterns, others, .. } = each {
                        Some((patterns, others))
                    } else {
                        None
                    }
                })
                .collect()
        };
        unnamed(&own.old) == unnamed(&own.new)
    }

    pub(super) fn compare_items(&mut self, pair: &Pair, pointer: &str) {
        let graph = self.graph;
        if !graph.admits(&pair.old, &json!([])) || !graph.admits(&pair.new, &json!([])) {
            return;
        }
        let lengths = graph
            .each(pair.both())
            .map(|each| if let Constraint::Items { tuple, .. } = each { tuple.len() } else { 0 });
        let longest_tuple = lengths.max().unwrap_or(0);
        for index in 0..=longest_tuple {
            let pointer =
                if index == longest_tuple { format!("{pointer}/*") } else { format!("{pointer}/{index}") };
            let item = pair.map(|side| graph.item(side.iter().copied(), index));
            self.visit(Place { pair: item, way: Way::Into(Step::Index(index)), pointer });
        }
    }

    /// Whether `side` has a schema for `name` elsewhere on this value: in a branch, or around this one.
    fn is_in_a_branch(&self, side: Side, name: &str) -> bool {
        let same_value = self.path.iter().rposition(|place| matches!(place.way, Way::Into(_))).unwrap_or(0);
        let of_side =
            |place: &Place| if side == Side::Old { place.pair.old.clone() } else { place.pair.new.clone() };
        let (around, here) = self.path[same_value..].split_at(self.path.len() - 1 - same_value);
        let mut pending: Vec<_> = here.iter().flat_map(of_side).collect();
        let mut reached: Constraints = around.iter().flat_map(of_side).collect();
        while let Some(id) = pending.pop() {
            let branches = match &self.graph.constraints[id] {
                _ if !reached.insert(id) => continue,
                Constraint::AnyOf(branches) | Constraint::OneOf(branches) => branches,
                Constraint::If(parts) => &parts[1..],
                Constraint::Dependency(_, dependent) => std::slice::from_ref(dependent),
                _ => continue,
            };
            pending.extend(branches.iter().flat_map(|&branch| &self.graph.schemas[branch]));
        }
        self.graph.names(reached).contains(name)
    }

    /// That a new property is required says more than its type.
    fn is_already_breaking(&self, pointer: &str) -> bool {
        self.changes.iter().any(|change| change.pointer == pointer && change.kind == ChangeKind::Breaking)
    }
}

fn only(graph: &Graph, constraints: &Constraints, keep: impl Fn(&Constraint) -> bool) -> Constraints {
    constraints.iter().copied().filter(|&id| keep(&graph.constraints[id])).collect()
}
