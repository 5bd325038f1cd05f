//! Candidate objects and lists: the smallest that the plan allows.

use serde_json::{Map, Value};

use super::{Goal, Plan, Search, Step};
use crate::schema::graph::Constraint;

const LARGEST: usize = 100_000;

pub(super) fn object(search: &Search<'_>, plan: &Plan, depth: usize) -> Option<Value> {
    let graph = search.graph;
    let meets = || plan.meets.iter().copied();
    let member = |key: &str| {
        let mut goals = plan.below.get(&Step::Key(key.to_owned())).cloned().unwrap_or_default();
        goals.push(Goal::Meets(graph.member(meets(), key)));
        search.value(goals, depth)
    };
    let is_barred = |key: &str| {
        required(search, plan.breaks.iter().copied()).any(|absent| absent == key)
            || plan.others.iter().any(|goal| matches!(goal, Goal::Lacks(absent) if absent == key))
    };
    let demanded = plan
        .below
        .keys()
        .filter_map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None });
    let needed: Vec<&str> = demanded.chain(required(search, meets())).collect();
    if needed.iter().any(|key| is_barred(key)) {
        return None;
    }
    let mut object = Map::new();
    for key in needed {
        if !object.contains_key(key) {
            object.insert(key.to_owned(), member(key)?);
        }
    }

    let least =
        Some(search.least_size(plan, "minProperties", "maxProperties")).filter(|&least| least <= LARGEST)?;
    let names = graph.names(meets());
    let mut optional = names.iter().map(|&name| name.to_owned());
    let patterns: Vec<Goal> = graph
        .patterns(meets())
        .into_iter()
        .map(|pattern| Goal::Meets([graph.pattern(pattern)].into()))
        .collect();
    // One more member than needed makes it differ from an object that is ruled out.
    for size in [least, least.max(object.len()) + 1].into_iter().take(1 + search.excluded(plan).min(1)) {
        while object.len() < size {
            let is_usable = |key: &String| {
                !object.contains_key(key)
                    && !is_barred(key)
                    && graph.all_hold(&graph.key(meets()), &key.as_str().into())
            };
            let named = optional.by_ref().filter(is_usable).find_map(|key| Some((member(&key)?, key)));
            let (value, key) = named.or_else(|| {
                patterns.iter().cloned().map(Some).chain([None]).find_map(|pattern| {
                    let goals = pattern.into_iter().chain([Goal::Meets(graph.key(meets()))]).collect();
                    let key =
                        search.key(goals, object.keys().map(String::as_str).chain(names.iter().copied()))?;
                    Some((member(&key)?, key))
                })
            })?;
            object.insert(key, value);
        }
        let candidate = Value::Object(object.clone());
        if search.fits(plan, &candidate) {
            return Some(candidate);
        }
        if let Some(varied) = vary(search, plan, &object, depth) {
            return Some(varied);
        }
    }
    None
}

/// `object` with one member changed, so that it is none of the objects that the plan rules out.
fn vary(search: &Search<'_>, plan: &Plan, object: &Map<String, Value>, depth: usize) -> Option<Value> {
    let ruled_out = || {
        plan.others
            .iter()
            .flat_map(|goal| if let Goal::IsNoneOf(values) = goal { values.as_slice() } else { &[] })
    };
    ruled_out().next()?;
    object.keys().find_map(|key| {
        let taken = Goal::IsNoneOf(ruled_out().filter_map(|other| other.get(key)).cloned().collect());
        let mut varied = Value::Object(object.clone());
        varied[key] =
            search.value(vec![taken, Goal::Meets(search.graph.member(plan.meets.clone(), key))], depth)?;
        search.fits(plan, &varied).then_some(varied)
    })
}

fn required<'g>(search: &Search<'g>, ids: impl Iterator<Item = usize>) -> impl Iterator<Item = &'g str> {
    search.graph.each(ids).filter_map(|constraint| {
        if let Constraint::Required(key) = constraint { Some(key.as_str()) } else { None }
    })
}

pub(super) fn list(search: &Search<'_>, plan: &Plan, depth: usize) -> Option<Value> {
    let graph = search.graph;
    let is_unique = search.arguments(&plan.meets, "uniqueItems").next().is_some();
    let repeats = search.arguments(&plan.breaks, "uniqueItems").next().is_some();
    let demanded = plan.below.keys().map(|step| if let Step::Index(index) = step { index + 1 } else { 0 });
    let least =
        demanded.chain([search.least_size(plan, "minItems", "maxItems"), 2 * usize::from(repeats)]).max()?;
    let shunned = graph.each(plan.breaks.iter().copied()).filter_map(|each| {
        if let Constraint::Contains(schema) = each { Some(search.breaks(schema)) } else { None }
    });
    let shunned: Vec<Goal> = shunned.collect();
    let goals_at = |index: usize| {
        let own = plan.below.get(&Step::Index(index)).into_iter().flatten();
        own.chain(&shunned)
            .cloned()
            .chain([Goal::Meets(graph.item(plan.meets.iter().copied(), index))])
            .collect::<Vec<_>>()
    };

    let mut items: Vec<Value> = Vec::new();
    for length in (least..=LARGEST).take(1 + search.excluded(plan).min(4)) {
        while items.len() < length {
            let mut goals = goals_at(items.len());
            match items.last() {
                _ if is_unique => goals.push(Goal::IsNoneOf(items.clone())),
                Some(last) if goals.iter().all(|goal| search.reaches(goal, last)) => {
                    items.push(last.clone());
                    continue;
                }
                None if repeats => goals.extend(goals_at(1)),
                _ => {}
            }
            items.push(search.value(goals, depth)?);
        }
        let candidate = Value::Array(items.clone());
        if search.fits(plan, &candidate) {
            return Some(candidate);
        }
    }
    None
}
