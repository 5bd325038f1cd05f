//! The search for a value that meets some constraints and breaks others.
//!
//! It tries each way through the branches, then builds candidates at the bounds. It may miss a
//! value that exists, so finding none proves nothing.

mod containers;
mod numbers;
mod strings;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::graph::{Constraint, ConstraintId, Constraints, Graph, SchemaId};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

#[derive(Clone, Debug)]
pub(super) enum Goal {
    Meets(Constraints),
    /// At least one of them fails.
    Breaks(Constraints),
    /// The member or item is there, and meets the goals.
    At(Step, Vec<Goal>),
    Lacks(String),
    IsNoneOf(Vec<Value>),
    IsText,
    IsNoList,
}

/// A value that meets all `goals`, which reach `depth` levels down. Small values come first.
pub(super) fn find(graph: &Graph, goals: Vec<Goal>, depth: usize) -> Option<Value> {
    const STEPS: usize = 4000;
    [6, 24]
        .into_iter()
        .find_map(|spare| Search { graph, steps: Cell::new(STEPS) }.value(goals.clone(), depth + spare))
}

/// A key that meets `goals`, and is none of `taken`.
pub(super) fn key(graph: &Graph, goals: Vec<Goal>, taken: &BTreeSet<&str>) -> Option<String> {
    Search { graph, steps: Cell::new(100) }.key(goals, taken.iter().copied())
}

struct Search<'g> {
    graph: &'g Graph,
    steps: Cell<usize>,
}

/// The goals of one value, with a way chosen through each branch so far.
#[derive(Clone, Default)]
struct Plan {
    meets: Constraints,
    breaks: Constraints,
    below: BTreeMap<Step, Vec<Goal>>,
    others: Vec<Goal>,
    /// For each open branching, its alternatives.
    choices: Vec<Vec<Vec<Goal>>>,
}

impl Search<'_> {
    fn value(&self, goals: Vec<Goal>, depth: usize) -> Option<Value> {
        self.solve(Plan::default(), goals, depth.checked_sub(1)?, 0)
    }

    fn key<'k>(&self, mut goals: Vec<Goal>, taken: impl IntoIterator<Item = &'k str>) -> Option<String> {
        goals.extend([Goal::IsText, Goal::IsNoneOf(taken.into_iter().map(Value::from).collect())]);
        self.value(goals, 1)?.as_str().map(str::to_owned)
    }

    fn solve(
        &self,
        mut plan: Plan,
        mut goals: Vec<Goal>,
        depth: usize,
        choices_made: usize,
    ) -> Option<Value> {
        /// Keeps the recursion within a thread's stack.
        const MOST_CHOICES: usize = 64;
        self.steps.set(self.steps.get().checked_sub(1).filter(|_| choices_made < MOST_CHOICES)?);
        while let Some(goal) = goals.pop() {
            match goal {
                Goal::Meets(ids) => {
                    ids.into_iter().try_for_each(|id| self.meet(id, &mut plan, &mut goals))?
                }
                Goal::Breaks(ids) if ids.len() == 1 => self.violate(*ids.first()?, &mut plan, &mut goals)?,
                Goal::Breaks(ids) => {
                    plan.choices.push(ids.into_iter().map(|id| vec![Goal::Breaks([id].into())]).collect())
                }
                Goal::At(step, inner) => plan.below.entry(step).or_default().extend(inner),
                other => plan.others.push(other),
            }
        }
        let Some(mut alternatives) = plan.choices.pop() else { return self.build(&plan, depth) };
        // A member that has to be there anyway is the likeliest place to break a constraint.
        alternatives.sort_by_key(
            |goals| !matches!(goals.first(), Some(Goal::At(step, _)) if plan.below.contains_key(step)),
        );
        alternatives.into_iter().find_map(|goals| self.solve(plan.clone(), goals, depth, choices_made + 1))
    }

    fn meets(&self, schema: &SchemaId) -> Goal {
        Goal::Meets(self.graph.schemas[*schema].clone())
    }

    fn breaks(&self, schema: &SchemaId) -> Goal {
        Goal::Breaks(self.graph.schemas[*schema].clone())
    }

    fn meet(&self, id: ConstraintId, plan: &mut Plan, goals: &mut Vec<Goal>) -> Option<()> {
        if plan.breaks.contains(&id) {
            return None;
        }
        if !plan.meets.insert(id) {
            return Some(());
        }
        let alternatives = match &self.graph.constraints[id] {
            Constraint::Never => return None,
            Constraint::Not(schema) => {
                goals.push(self.breaks(schema));
                return Some(());
            }
            Constraint::AnyOf(branches) => branches.iter().map(|branch| vec![self.meets(branch)]).collect(),
            Constraint::OneOf(branches) => {
                let alone = |chosen| {
                    (0..)
                        .zip(branches)
                        .map(
                            |(index, branch)| {
                                if index == chosen { self.meets(branch) } else { self.breaks(branch) }
                            },
                        )
                        .collect()
                };
                (0..branches.len()).map(alone).collect()
            }
            Constraint::If([test, then, otherwise]) => {
                vec![vec![self.breaks(test), self.meets(otherwise)], vec![self.meets(test), self.meets(then)]]
            }
            Constraint::Dependency(key, schema) => {
                vec![vec![Goal::Lacks(key.clone())], vec![self.meets(schema)]]
            }
            Constraint::Contains(schema) => (0..4)
                .map(|index| vec![Goal::At(Step::Index(index), vec![self.meets(schema)])])
                .chain([vec![Goal::IsNoList]])
                .collect(),
            _ => return Some(()),
        };
        plan.choices.push(alternatives);
        Some(())
    }

    fn violate(&self, id: ConstraintId, plan: &mut Plan, goals: &mut Vec<Goal>) -> Option<()> {
        let graph = self.graph;
        if plan.meets.contains(&id) {
            return None;
        }
        if !plan.breaks.insert(id) {
            return Some(());
        }
        let at = |step: Step, broken: Constraints| {
            (!broken.is_empty()).then(|| vec![Goal::At(step, vec![Goal::Breaks(broken)])])
        };
        let mut alternatives: Vec<Vec<Goal>> = match &graph.constraints[id] {
            Constraint::Default(_) => return None,
            Constraint::Not(schema) => vec![vec![self.meets(schema)]],
            Constraint::AnyOf(branches) => vec![branches.iter().map(|branch| self.breaks(branch)).collect()],
            Constraint::OneOf(branches) => {
                let pairs = branches
                    .iter()
                    .enumerate()
                    .flat_map(|(index, later)| branches[..index].iter().map(move |earlier| [earlier, later]));
                let none = branches.iter().map(|branch| self.breaks(branch)).collect();
                [none]
                    .into_iter()
                    .chain(pairs.take(500).map(|pair| pair.map(|branch| self.meets(branch)).to_vec()))
                    .collect()
            }
            Constraint::If([test, then, otherwise]) => vec![
                vec![self.meets(test), self.breaks(then)],
                vec![self.breaks(test), self.breaks(otherwise)],
            ],
            Constraint::Dependency(key, schema) => {
                vec![vec![Goal::At(Step::Key(key.clone()), Vec::new()), self.breaks(schema)]]
            }
            Constraint::Items { tuple, .. } => (0..=tuple.len() + 1)
                .filter_map(|index| at(Step::Index(index), graph.item([id], index)))
                .collect(),
            Constraint::Members { .. } => self
                .telling_keys(id, plan)
                .into_iter()
                .filter_map(|key| at(Step::Key(key.clone()), graph.member([id], &key)))
                .collect(),
            Constraint::PropertyNames(schema) => {
                let fresh =
                    self.key(vec![self.breaks(schema), Goal::Meets(graph.key(plan.meets.clone()))], []);
                let known = self
                    .known_keys(plan)
                    .into_iter()
                    .filter(|key| !graph.all_hold(&graph.schemas[*schema], &json!(key)));
                fresh.into_iter().chain(known).map(|key| vec![Goal::At(Step::Key(key), Vec::new())]).collect()
            }
            _ => return Some(()),
        };
        match alternatives.len() {
            1 => goals.append(&mut alternatives[0]),
            _ => plan.choices.push(alternatives),
        }
        Some(())
    }

    /// The keys that the plan has a schema or a goal for.
    fn known_keys(&self, plan: &Plan) -> BTreeSet<String> {
        let demanded = plan
            .below
            .keys()
            .filter_map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None });
        self.graph
            .names(plan.meets.iter().chain(&plan.breaks).copied())
            .into_iter()
            .chain(demanded)
            .map(str::to_owned)
            .collect()
    }

    /// The known keys, one more for each pattern, and one that matches none.
    fn telling_keys(&self, members: ConstraintId, plan: &Plan) -> BTreeSet<String> {
        let graph = self.graph;
        let mut keys = self.known_keys(plan);
        let patterns: Vec<_> = graph
            .patterns(plan.meets.iter().copied().chain([members]))
            .into_iter()
            .map(|pattern| graph.pattern(pattern))
            .collect();
        let unmatched = patterns.iter().map(|&id| Goal::Breaks([id].into())).collect();
        for mut goals in patterns.iter().map(|&id| vec![Goal::Meets([id].into())]).chain([unmatched]) {
            goals.push(Goal::Meets(graph.key(plan.meets.clone())));
            keys.extend(self.key(goals, keys.iter().map(String::as_str)));
        }
        keys
    }

    fn build(&self, plan: &Plan, depth: usize) -> Option<Value> {
        let graph = self.graph;
        let fits = |value: &Value| self.fits(plan, value);
        if let Some(choices) = self.arguments(&plan.meets, "enum").next() {
            return choices.as_array()?.iter().find(|choice| fits(choice)).cloned();
        }
        let may_be = |sample: Value| graph.admits(&plan.meets, &sample);
        let scalar = || {
            (may_be(json!("")).then(|| strings::find(self, plan)).flatten())
                .or_else(|| may_be(json!(0)).then(|| numbers::find(self, plan)).flatten())
                .or_else(|| [json!(true), json!(false), Value::Null].into_iter().find(fits))
        };
        let object = || may_be(json!({})).then(|| containers::object(self, plan, depth)).flatten();
        let list = || may_be(json!([])).then(|| containers::list(self, plan, depth)).flatten();
        match plan.below.keys().next() {
            Some(Step::Key(_)) => object(),
            Some(Step::Index(_)) => list(),
            None if !graph.names(plan.meets.clone()).is_empty() => object().or_else(scalar).or_else(list),
            None => scalar().or_else(object).or_else(list),
        }
    }

    fn fits(&self, plan: &Plan, value: &Value) -> bool {
        plan.others.iter().all(|goal| self.reaches(goal, value))
            && !plan.breaks.iter().any(|&id| self.graph.holds(id, value))
            && self.graph.all_hold(&plan.meets, value)
            && plan.below.iter().all(|(step, goals)| self.reaches_below(step, goals, value))
    }

    fn reaches(&self, goal: &Goal, value: &Value) -> bool {
        match goal {
            Goal::Meets(ids) => self.graph.all_hold(ids, value),
            Goal::Breaks(ids) => !self.graph.all_hold(ids, value),
            Goal::At(step, goals) => self.reaches_below(step, goals, value),
            Goal::Lacks(key) => value.get(key).is_none(),
            Goal::IsNoneOf(values) => !values.contains(value),
            Goal::IsText => value.is_string(),
            Goal::IsNoList => !value.is_array(),
        }
    }

    fn reaches_below(&self, step: &Step, goals: &[Goal], value: &Value) -> bool {
        let inner = match step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.get(index),
        };
        inner.is_some_and(|inner| goals.iter().all(|goal| self.reaches(goal, inner)))
    }

    fn arguments<'a>(
        &'a self,
        constraints: &'a Constraints,
        keyword: &'a str,
    ) -> impl Iterator<Item = &'a Value> {
        self.graph.each(constraints.iter().copied()).filter_map(move |constraint| match constraint {
            Constraint::Assertion(own, argument) if *own == keyword => Some(argument),
            _ => None,
        })
    }

    /// The least size that the plan allows under a pair of keywords such as `minItems` and `maxItems`.
    fn least_size(&self, plan: &Plan, minimum: &str, maximum: &str) -> usize {
        let at_least = self.arguments(&plan.meets, minimum).filter_map(Value::as_u64);
        let beyond = self
            .arguments(&plan.breaks, maximum)
            .filter_map(Value::as_u64)
            .map(|most| most.saturating_add(1));
        at_least.chain(beyond).max().map_or(0, |size| usize::try_from(size).unwrap_or(usize::MAX))
    }

    /// How many values the plan rules out one by one, and so how many spare candidates it needs.
    fn excluded(&self, plan: &Plan) -> usize {
        let listed =
            plan.others.iter().map(|goal| if let Goal::IsNoneOf(values) = goal { values.len() } else { 0 });
        listed.chain(self.arguments(&plan.breaks, "enum").filter_map(Value::as_array).map(Vec::len)).sum()
    }
}
