//! The types of a tool's arguments, as far as its JSON Schema says.

use adl_source::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    /// As in JSON, so any text.
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) required: bool,
    pub(crate) shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Text,
    Integer,
    Number,
    Bool,
    List(Box<Shape>),
    Object(Vec<Field>),
    Map(Box<Shape>),
    /// One of these strings.
    Choice(Vec<String>),
    /// Whatever no one type describes. The schema is still checked at run time.
    Any,
}

/// Recursive references end here.
const DEEPEST: usize = 5;

pub(crate) fn fields(schema: &Value) -> Vec<Field> {
    fields_of(resolve(schema, schema), schema, 0)
}

fn resolve<'v>(schema: &'v Value, root: &'v Value) -> &'v Value {
    let target = schema
        .get("$ref")
        .and_then(Value::as_str)
        .and_then(|reference| root.at(reference.strip_prefix('#')?));
    target.unwrap_or(schema)
}

fn fields_of(schema: &Value, root: &Value, depth: usize) -> Vec<Field> {
    let required = schema.get("required").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let properties = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    properties
        .map(|(name, property)| Field {
            name: name.clone(),
            description: property.get("description").and_then(Value::as_str).unwrap_or_default().to_owned(),
            required: required.iter().any(|key| key.as_str() == Some(name)),
            shape: shape(property, root, depth + 1),
        })
        .collect()
}

fn shape(schema: &Value, root: &Value, depth: usize) -> Shape {
    let schema = resolve(schema, root);
    let inner =
        |keyword| Box::new(schema.get(keyword).map_or(Shape::Any, |inner| shape(inner, root, depth + 1)));
    let choices = schema.get("enum").and_then(Value::as_array).filter(|choices| !choices.is_empty());
    if let Some(choices) =
        choices.and_then(|all| all.iter().map(|choice| Some(choice.as_str()?.to_owned())).collect())
    {
        return Shape::Choice(choices);
    }
    match schema.get("type").and_then(Value::as_str) {
        _ if depth > DEEPEST => Shape::Any,
        Some("string") => Shape::Text,
        Some("integer") => Shape::Integer,
        Some("number") => Shape::Number,
        Some("boolean") => Shape::Bool,
        Some("array") if schema.get("prefixItems").is_some() => Shape::List(Box::new(Shape::Any)),
        Some("array") => Shape::List(inner("items")),
        Some("object") => match fields_of(schema, root, depth) {
            fields if !fields.is_empty() => Shape::Object(fields),
            _ if schema.get("patternProperties").is_some() => Shape::Map(Box::new(Shape::Any)),
            _ => Shape::Map(inner("additionalProperties")),
        },
        _ => Shape::Any,
    }
}
