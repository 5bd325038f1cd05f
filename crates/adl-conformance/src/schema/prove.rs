//! Proofs that one set of constraints implies another, by `jsonschema`'s set algebra.

use std::collections::BTreeSet;

use jsonschema::Draft;
use jsonschema::canonical::{self, CanonicalSchema, Containment, Satisfiability};
use serde_json::{Map, Value, json};

use super::evaluate::assertion_json;
use super::graph::{Constraint, Constraints, Graph, SchemaId};

/// `jsonschema` doesn't check these as we build it, so its algebra would take them for no constraint.
const UNCHECKED_FORMATS: [&str; 2] = ["idn-email", "idn-hostname"];

/// The algebra recurses along references.
const MOST_SCHEMAS: usize = 1000;

impl Graph {
    /// Whether every value that meets `premises` provably meets `conclusions`.
    pub(super) fn implies(&self, premises: &Constraints, conclusions: &Constraints) -> bool {
        self.implies_apart_from(&BTreeSet::new(), premises, conclusions)
    }

    /// As [`implies`](Self::implies), with the members called `names` left free on both sides.
    pub(super) fn implies_apart_from(
        &self,
        names: &BTreeSet<&str>,
        premises: &Constraints,
        conclusions: &Constraints,
    ) -> bool {
        let is_open = |id: &&usize| !matches!(self.constraints[**id], Constraint::Default(_));
        let open: Constraints = conclusions.difference(premises).filter(is_open).copied().collect();
        if open.is_empty() {
            return true;
        }
        let Some((given, wanted)) = self.canonical(premises, names).zip(self.canonical(&open, names)) else {
            return false;
        };
        wanted.covers(&given).is_ok_and(|answer| answer == Containment::Yes)
            || given.subtract(&wanted).is_ok_and(|rest| rest.satisfiability() == Satisfiability::No)
    }

    /// Whether provably no value meets both.
    pub(super) fn exclude_each_other(&self, first: SchemaId, second: SchemaId) -> bool {
        let both = &self.schemas[first] | &self.schemas[second];
        self.canonical(&both, &BTreeSet::new())
            .is_some_and(|both| both.satisfiability() == Satisfiability::No)
    }

    fn canonical(&self, constraints: &Constraints, free: &BTreeSet<&str>) -> Option<CanonicalSchema> {
        let mut writer =
            Writer { graph: self, reached: BTreeSet::new(), queue: Vec::new(), is_opaque: false };
        let mut schema = writer.all(constraints, free);
        let mut definitions = Map::new();
        while let Some(id) = writer.queue.pop() {
            definitions.insert(id.to_string(), writer.all(&self.schemas[id], &BTreeSet::new()));
        }
        if writer.is_opaque || definitions.len() > MOST_SCHEMAS {
            return None;
        }
        schema["definitions"] = definitions.into();
        canonical::options()
            .offline()
            .with_draft(Draft::Draft7)
            .should_validate_formats(true)
            .canonicalize(&schema)
            .ok()
    }
}

struct Writer<'g> {
    graph: &'g Graph,
    reached: BTreeSet<SchemaId>,
    queue: Vec<SchemaId>,
    is_opaque: bool,
}

impl Writer<'_> {
    fn all(&mut self, constraints: &Constraints, free: &BTreeSet<&str>) -> Value {
        let graph = self.graph;
        let parts = graph.each(constraints.iter().copied()).map(|constraint| self.one(constraint, free));
        json!({"allOf": parts.chain([json!(true)]).collect::<Vec<_>>()})
    }

    fn one(&mut self, constraint: &Constraint, free: &BTreeSet<&str>) -> Value {
        match constraint {
            Constraint::Never => json!(false),
            Constraint::Default(_) => json!(true),
            Constraint::Assertion(keyword, argument) => {
                self.is_opaque |=
                    *keyword == "format" && UNCHECKED_FORMATS.iter().any(|format| argument == format);
                assertion_json(keyword, argument)
            }
            Constraint::Required(key) => json!({"required": [key]}),
            Constraint::Members { named, patterns, others } => {
                let kept = named.iter().filter(|(name, _)| !free.contains(name.as_str()));
                let mut properties: Map<_, _> =
                    kept.map(|(name, id)| (name.clone(), self.link(id))).collect();
                properties.extend(free.iter().map(|&name| (name.to_owned(), json!(true))));
                let patterns: Map<_, _> =
                    patterns.iter().map(|(pattern, id)| (pattern.clone(), self.link(id))).collect();
                json!({"properties": properties, "patternProperties": patterns, "additionalProperties": self.link(others)})
            }
            Constraint::Items { tuple, rest } if tuple.is_empty() => json!({"items": self.link(rest)}),
            Constraint::Items { tuple, rest } => {
                json!({"items": self.links(tuple), "additionalItems": self.link(rest)})
            }
            Constraint::Contains(id) => json!({"contains": self.link(id)}),
            Constraint::PropertyNames(id) => json!({"propertyNames": self.link(id)}),
            Constraint::Dependency(key, id) => json!({"dependencies": {key: self.link(id)}}),
            Constraint::Not(id) => json!({"not": self.link(id)}),
            Constraint::AnyOf(ids) => json!({"anyOf": self.links(ids)}),
            Constraint::OneOf(ids) => json!({"oneOf": self.links(ids)}),
            Constraint::If([test, then, otherwise]) => {
                json!({"if": self.link(test), "then": self.link(then), "else": self.link(otherwise)})
            }
        }
    }

    fn links(&mut self, ids: &[SchemaId]) -> Value {
        ids.iter().map(|id| self.link(id)).collect()
    }

    /// A schema without subschemas is written in place, where the algebra sees more of it.
    fn link(&mut self, &id: &SchemaId) -> Value {
        let graph = self.graph;
        let is_flat = |constraint: &Constraint| {
            matches!(
                constraint,
                Constraint::Never
                    | Constraint::Default(_)
                    | Constraint::Assertion(..)
                    | Constraint::Required(_)
            )
        };
        if graph.each(graph.schemas[id].iter().copied()).all(is_flat) {
            return self.all(&graph.schemas[id], &BTreeSet::new());
        }
        if self.reached.insert(id) {
            self.queue.push(id);
        }
        json!({"$ref": format!("#/definitions/{id}")})
    }
}
