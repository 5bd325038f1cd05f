//! Comparing values.

use adl_source::Value;

/// Equality as JSON Schema has it: key order is ignored, and `1` is `1.0`.
pub fn same_value(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) if left.is_f64() || right.is_f64() => {
            left.as_f64() == right.as_f64()
        }
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| same_value(left, right))
        }
        (Value::Object(left), Value::Object(right)) => {
            left.len() == right.len()
                && left.iter().all(|(key, left)| right.get(key).is_some_and(|right| same_value(left, right)))
        }
        _ => left == right,
    }
}

/// What we write, as YAML or as JSON, reads back as the same value.
pub fn check_round_trip(value: &Value) {
    for text in [value.to_yaml(), value.to_json()] {
        assert_eq!(adl_source::read::<Value>(&text).as_ref(), Ok(value), "written as {text:?}");
    }
}
