//! Whether a value meets single constraints. This only steers the search for a witness.

use serde_json::{Value, json};

use super::document::compile;
use super::graph::{Constraint, ConstraintId, Constraints, Graph, SchemaId};

impl Graph {
    pub(super) fn all_hold(&self, constraints: &Constraints, value: &Value) -> bool {
        constraints.iter().all(|&id| self.holds(id, value))
    }

    pub(super) fn holds(&self, id: ConstraintId, value: &Value) -> bool {
        let fits = |schema: &SchemaId, value: &Value| self.all_hold(&self.schemas[*schema], value);
        let mut members = value.as_object().into_iter().flatten();
        let mut items = value.as_array().into_iter().flatten().enumerate();
        match &self.constraints[id] {
            Constraint::Never => false,
            Constraint::Default(_) => true,
            Constraint::Assertion("type", Value::Array(names)) => {
                names.iter().any(|name| has_type(value, name))
            }
            Constraint::Assertion("enum", Value::Array(choices)) => choices.contains(value),
            Constraint::Assertion(keyword, argument) => {
                let validator =
                    self.validators[id].get_or_init(|| compile(&assertion_json(keyword, argument)).ok());
                validator.as_ref().is_some_and(|validator| validator.is_valid(value))
            }
            Constraint::Required(key) => !value.is_object() || value.get(key).is_some(),
            Constraint::Members { .. } => {
                members.all(|(key, member)| self.all_hold(&self.member([id], key), member))
            }
            Constraint::Items { tuple, rest } => {
                items.all(|(index, item)| fits(tuple.get(index).unwrap_or(rest), item))
            }
            Constraint::Contains(schema) => !value.is_array() || items.any(|(_, item)| fits(schema, item)),
            Constraint::PropertyNames(schema) => members.all(|(key, _)| fits(schema, &json!(key))),
            Constraint::Dependency(key, schema) => value.get(key).is_none() || fits(schema, value),
            Constraint::Not(schema) => !fits(schema, value),
            Constraint::AnyOf(branches) => branches.iter().any(|branch| fits(branch, value)),
            Constraint::OneOf(branches) => branches.iter().filter(|branch| fits(branch, value)).count() == 1,
            Constraint::If([test, then, otherwise]) => {
                fits(if fits(test, value) { then } else { otherwise }, value)
            }
        }
    }

    /// Whether `type` lets values like `sample` through.
    pub(super) fn admits(&self, constraints: &Constraints, sample: &Value) -> bool {
        constraints.iter().all(|&id| {
            !matches!(self.constraints[id], Constraint::Assertion("type", _)) || self.holds(id, sample)
        })
    }
}

pub(super) fn assertion_json(keyword: &str, argument: &Value) -> Value {
    if keyword == "content" { argument.clone() } else { json!({keyword: argument}) }
}

fn has_type(value: &Value, name: &Value) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => {
            name == "number" || name == "integer" && number.as_f64().is_some_and(|float| float.fract() == 0.0)
        }
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}
