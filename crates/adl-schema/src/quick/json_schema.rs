//! The Draft-07 schemas that tools ordinarily have, recognised without the meta-schema.

use adl_source::{Kind, Node};

pub(crate) fn is_ordinary_schema(schema: Node<'_>) -> bool {
    schema.kind() == Kind::Map && schema.entries().all(|(keyword, value)| is_ordinary(keyword.text(), value))
}

fn is_ordinary(keyword: &str, value: Node<'_>) -> bool {
    match keyword {
        "type" => {
            matches!(value.as_str(), Some("object" | "array" | "string" | "boolean" | "integer" | "number"))
        }
        "description" | "title" | "format" => value.kind() == Kind::String,
        "properties" => {
            value.kind() == Kind::Map && value.entries().all(|(_, inner)| is_ordinary_schema(inner))
        }
        "items" | "additionalProperties" => value.kind() == Kind::Bool || is_ordinary_schema(value),
        "required" => are_distinct_strings(value),
        "enum" => value.items().len() > 0 && are_distinct_strings(value),
        "minimum" | "maximum" => value.kind() == Kind::Number,
        "minLength" | "maxLength" | "minItems" | "maxItems" => {
            value.as_number().is_some_and(|count| count.is_u64())
        }
        "default" => true,
        _ => false,
    }
}

fn are_distinct_strings(list: Node<'_>) -> bool {
    /// Comparing in pairs takes quadratic time.
    const LONGEST: usize = 32;
    let is_new = |(index, item): (usize, Node<'_>)| {
        item.as_str().is_some_and(|text| list.items().take(index).all(|earlier| earlier.text() != text))
    };
    list.kind() == Kind::List && list.items().len() <= LONGEST && list.items().enumerate().all(is_new)
}
