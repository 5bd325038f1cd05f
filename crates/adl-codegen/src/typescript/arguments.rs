//! The type of a tool's arguments.

use super::syntax::{TABLE, doc, key, string};
use crate::arguments::{Field, Shape};

pub(super) fn module(fields: &[Field]) -> String {
    format!("{TABLE}export type Arguments = {};\n", object(fields, ""))
}

fn object(fields: &[Field], indent: &str) -> String {
    if fields.is_empty() {
        return "Record<string, unknown>".to_owned();
    }
    let inner = format!("{indent}  ");
    let member = |field: &Field| {
        let mark = if field.required { "" } else { "?" };
        let comment = doc(&inner, &field.description);
        format!("{comment}{inner}{}{mark}: {};\n", key(&field.name), type_of(&field.shape, &inner))
    };
    format!("{{\n{}{indent}}}", fields.iter().map(member).collect::<String>())
}

fn type_of(shape: &Shape, indent: &str) -> String {
    match shape {
        Shape::Text => "string".to_owned(),
        Shape::Integer | Shape::Number => "number".to_owned(),
        Shape::Bool => "boolean".to_owned(),
        Shape::List(item) if matches!(**item, Shape::Choice(_)) => format!("({})[]", type_of(item, indent)),
        Shape::List(item) => format!("{}[]", type_of(item, indent)),
        Shape::Object(fields) => object(fields, indent),
        Shape::Map(value) => format!("Record<string, {}>", type_of(value, indent)),
        Shape::Choice(texts) if texts.is_empty() => "never".to_owned(),
        Shape::Choice(texts) => texts.iter().map(|text| string(text)).collect::<Vec<_>>().join(" | "),
        Shape::Any => "unknown".to_owned(),
    }
}
