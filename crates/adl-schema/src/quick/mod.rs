//! A quick proof that a value is valid and has no unknown key, which spares compiling the schema.
//!
//! `false` means only "ask the engine", so this may refuse whatever is inconvenient.

mod json_schema;
mod strings;
#[cfg(test)]
mod tests;

use adl_source::{Kind, Node};
use serde_json::Value;

pub(crate) use json_schema::is_ordinary_schema;

use crate::shape::{Shape, Shapes};

/// What a [`Shape`] asks for, in a form that is quick to test.
#[derive(Debug, Default)]
pub(crate) struct Demands {
    /// Whether some keyword, or a combination of them, is beyond this module.
    needs_engine: bool,
    /// Whether a part with demands of its own has been added.
    is_filled: bool,
    kind: Option<Kind>,
    is_whole: bool,
    text_test: Option<fn(&str) -> bool>,
    least_members: usize,
    /// The mapping needs exactly one of these keys.
    one_key_of: Vec<String>,
    required: Vec<String>,
}

impl Demands {
    /// Takes a schema, and then those that it refers to or branches into.
    pub(crate) fn add(&mut self, part: &Value) {
        let Some(keywords) = part.as_object() else { return self.needs_engine = true };
        if self.one_key_of.iter().any(|key| Some(key.as_str()) == only_required_key(part)) {
            return;
        }
        let mut has_demands = false;
        for (keyword, value) in keywords {
            let is_understood = match keyword.as_str() {
                "$schema" | "title" | "description" | "default" | "definitions" | "$ref" => continue,
                _ => self.add_keyword(keyword, value).is_some(),
            };
            self.needs_engine |= !is_understood;
            has_demands = true;
        }
        // Draft-07 ignores what stands beside a `$ref`.
        self.needs_engine |= has_demands && (self.is_filled || keywords.contains_key("$ref"));
        self.is_filled |= has_demands;
    }

    fn add_keyword(&mut self, keyword: &str, value: &Value) -> Option<()> {
        match keyword {
            "type" => {
                self.is_whole = value == "integer";
                self.kind = Some(match value.as_str()? {
                    "object" => Kind::Map,
                    "array" => Kind::List,
                    "string" => Kind::String,
                    "boolean" => Kind::Bool,
                    "integer" | "number" => Kind::Number,
                    _ => return None,
                });
            }
            "pattern" | "format" if self.text_test.is_none() => {
                self.text_test = Some(strings::test_for(keyword, value.as_str()?)?);
            }
            "minItems" | "minProperties" => self.least_members = value.as_u64()?.try_into().ok()?,
            "required" => self.required = names(value, Value::as_str)?,
            "oneOf" => self.one_key_of = names(value, only_required_key)?,
            "items" => value.as_object().map(drop)?,
            // The shape holds these.
            "properties" | "additionalProperties" | "enum" | "const" | "minimum" | "maximum" => {}
            _ => return None,
        }
        Some(())
    }
}

fn names(list: &Value, name_of: fn(&Value) -> Option<&str>) -> Option<Vec<String>> {
    list.as_array()?.iter().map(|item| name_of(item).map(str::to_owned)).collect()
}

/// The key of `{"required": [key]}`.
fn only_required_key(branch: &Value) -> Option<&str> {
    match branch.as_object().filter(|keywords| keywords.len() == 1)?.get("required")?.as_array()?.as_slice() {
        [key] => key.as_str(),
        _ => None,
    }
}

/// For the built-in schemas only, whose references all resolve.
#[inline(always)]
pub(crate) fn is_faultless(shapes: &Shapes, shape: &Shape, node: Node<'_>) -> bool {
    let demands = &shape.demands;
    let is_chosen = || node.as_str().is_some_and(|text| shape.choices.iter().any(|choice| choice == text));
    if demands.needs_engine
        || demands.kind.is_some_and(|kind| kind != node.kind())
        || !shape.choices.is_empty() && !is_chosen()
    {
        return false;
    }
    match node.kind() {
        Kind::Map => is_faultless_map(shapes, shape, node),
        _ if !demands.one_key_of.is_empty() => false,
        Kind::List => is_faultless_list(shapes, shape, node),
        Kind::String => demands.text_test.is_none_or(|test| test(node.text())),
        Kind::Number => node.as_f64().is_some_and(|number| {
            // Beyond this, a float no longer tells neighbouring integers apart.
            number.abs() < 1e15
                && (!demands.is_whole || number.fract() == 0.0)
                && shape.minimum.is_none_or(|least| number >= least)
                && shape.maximum.is_none_or(|most| number <= most)
        }),
        Kind::Null | Kind::Bool => true,
    }
}

fn is_faultless_list(shapes: &Shapes, shape: &Shape, list: Node<'_>) -> bool {
    list.items().len() >= shape.demands.least_members
        && shapes.item(shape).is_none_or(|inner| list.items().all(|item| is_faultless(shapes, inner, item)))
}

fn is_faultless_map(shapes: &Shapes, shape: &Shape, map: Node<'_>) -> bool {
    let (demands, has) = (&shape.demands, |key: &&String| map.get(key).is_some());
    let is_faultless_entry = |(key, value): (Node<'_>, Node<'_>)| match shapes.member(shape, key.text()) {
        Some(inner) => is_faultless(shapes, inner, value),
        None => !shape.is_closed && (!shape.has_fixed_keys() || key.text().starts_with("x-")),
    };
    map.entries().len() >= demands.least_members
        && demands.required.iter().all(|key| has(&key))
        && (demands.one_key_of.is_empty() || demands.one_key_of.iter().filter(has).count() == 1)
        && map.entries().all(is_faultless_entry)
}
