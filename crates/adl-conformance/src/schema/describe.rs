//! Changes in words.

use adl_diagnostics::wording::{all_of, code};
use serde_json::Value;

use super::compare::Pair;
use super::graph::{Constraint, Constraints, Graph};

/// The keyword that a constraint is compared under, and the key that it is about.
/// Members and items have none, since they are compared one by one.
pub(super) fn keyword(constraint: &Constraint) -> Option<(&str, &str)> {
    Some(match constraint {
        Constraint::Never | Constraint::Members { .. } | Constraint::Items { .. } => return None,
        Constraint::Required(key) => ("required", key),
        Constraint::Dependency(key, _) => ("dependencies", key),
        Constraint::Assertion(keyword, _) => (keyword, ""),
        Constraint::Default(_) => ("default", ""),
        Constraint::Contains(_) => ("contains", ""),
        Constraint::PropertyNames(_) => ("propertyNames", ""),
        Constraint::Not(_) => ("not", ""),
        Constraint::AnyOf(_) => ("anyOf", ""),
        Constraint::OneOf(_) => ("oneOf", ""),
        Constraint::If(_) => ("if", ""),
    })
}

pub(super) fn change(graph: &Graph, keyword: &str, key: &str, changed: &Pair) -> String {
    let (old, new) = (arguments(graph, &changed.old), arguments(graph, &changed.new));
    let list = |values: &[&Value]| {
        all_of(values.iter().map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
    };
    let branches = |side: &Constraints| -> usize {
        graph
            .each(side.iter().copied())
            .map(
                |each| if let Constraint::AnyOf(all) | Constraint::OneOf(all) = each { all.len() } else { 0 },
            )
            .sum()
    };
    let subject = if key.is_empty() { code(keyword) } else { format!("{} of {}", code(keyword), code(key)) };
    match (keyword, changed.old.is_empty(), changed.new.is_empty()) {
        ("required", true, _) => "is now required".to_owned(),
        ("required", ..) => "is no longer required".to_owned(),
        ("enum", true, _) => format!("is now limited to {}", list(&new)),
        ("enum", _, true) => format!("is no longer limited to {}", list(&old)),
        ("anyOf" | "oneOf", false, false) if branches(&changed.old) != branches(&changed.new) => {
            format!("{subject} went from {} to {} branches", branches(&changed.old), branches(&changed.new))
        }
        ("enum", ..) => {
            let parts =
                [("no longer takes", &old, &new), ("now takes", &new, &old)].map(|(verb, side, other)| {
                    let own: Vec<&Value> =
                        side.iter().copied().filter(|value| !other.contains(value)).collect();
                    (!own.is_empty()).then(|| format!("{verb} {}", list(&own)))
                });
            Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", and "))
                .filter(|words| !words.is_empty())
                .unwrap_or(format!("{subject} changed"))
        }
        (_, true, _) if new.is_empty() => format!("{subject} was added"),
        (_, _, true) if old.is_empty() => format!("{subject} was removed"),
        (_, true, _) => format!("{subject} is now {}", list(&new)),
        (_, _, true) => format!("{subject} was {}, and is gone", list(&old)),
        _ if old.is_empty() => format!("{subject} changed"),
        _ => format!("{subject} changed from {} to {}", list(&old), list(&new)),
    }
}

fn arguments<'g>(graph: &'g Graph, constraints: &Constraints) -> Vec<&'g Value> {
    let of_each = graph.each(constraints.iter().copied()).map(|constraint| match constraint {
        Constraint::Assertion("type" | "enum", Value::Array(values)) => values.as_slice(),
        Constraint::Assertion(_, value) | Constraint::Default(value) => std::slice::from_ref(value),
        _ => &[],
    });
    of_each.flatten().collect()
}
