//! A bound on what references make of a schema. Each level of a few lines can double the work.

use std::collections::HashMap;

use serde_json::{Map, Value};

/// Beyond the subschemas that are written out.
const MOST_ADDED: usize = 10_000;
const LONGEST_CHAIN: usize = 256;

/// Refuses a schema whose references apply too many subschemas to one value.
///
/// # Errors
/// The cause, in words.
#[doc(hidden)]
pub fn check_expansion(schema: &Value) -> Result<(), String> {
    let mut objects = Vec::new();
    collect(schema, &mut objects);
    let mut counter = Counter { root: schema, named: HashMap::new(), counts: HashMap::new() };
    for &object in &objects {
        let names =
            ["$id", "id", "$anchor", "$dynamicAnchor"].iter().filter_map(|key| object.get(*key)?.as_str());
        counter.named.extend(names.map(|name| (name.trim_matches('#'), object)));
    }
    for &object in &objects {
        let count = counter.count(object, 0);
        let count =
            count.ok_or(format!("its references nest deeper than the limit of {LONGEST_CHAIN} levels"))?;
        if count > objects.len() + MOST_ADDED {
            return Err(
                "its references expand to more than the limit of 10,000 subschemas for one value".into()
            );
        }
    }
    Ok(())
}

fn collect<'a>(value: &'a Value, objects: &mut Vec<&'a Value>) {
    objects.extend(value.is_object().then_some(value));
    let members = value.as_object().into_iter().flat_map(Map::values);
    members.chain(value.as_array().into_iter().flatten()).for_each(|inner| collect(inner, objects));
}

struct Counter<'a> {
    root: &'a Value,
    named: HashMap<&'a str, &'a Value>,
    counts: HashMap<*const Value, usize>,
}

impl<'a> Counter<'a> {
    /// The subschemas that `schema` applies to the value that it is applied to, with itself.
    fn count(&mut self, schema: &'a Value, depth: usize) -> Option<usize> {
        if let Some(&count) = self.counts.get(&std::ptr::from_ref(schema)) {
            return Some(count);
        }
        if depth > LONGEST_CHAIN {
            return None;
        }
        // The engine leaves a cycle where it closes.
        self.counts.insert(schema, 0);
        let mut total = 1_usize;
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            let inner: Vec<&Value> = match (keyword.as_str(), value) {
                ("$ref" | "$dynamicRef", Value::String(reference)) => {
                    self.resolve(reference).into_iter().collect()
                }
                ("allOf" | "anyOf" | "oneOf", Value::Array(branches)) => branches.iter().collect(),
                ("dependencies" | "dependentSchemas", Value::Object(by_key)) => by_key.values().collect(),
                ("not" | "if" | "then" | "else", _) => vec![value],
                _ => continue,
            };
            for inner in inner.into_iter().filter(|inner| inner.is_object()) {
                total = total.saturating_add(self.count(inner, depth + 1)?);
            }
        }
        self.counts.insert(schema, total);
        Some(total)
    }

    fn resolve(&self, reference: &str) -> Option<&'a Value> {
        let (base, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let fragment = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
        let base = self.named.get(base).copied().unwrap_or(self.root);
        base.pointer(&fragment).or_else(|| self.named.get(&*fragment).copied())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn chain(levels: usize, copies: usize, keyword: &str, prefix: &str) -> Value {
        let level = |n| json!({"$id": format!("#d{n}"), keyword: vec![json!({"$ref": format!("{prefix}{}", n + 1)}); copies]});
        let definitions: Map<_, _> = (0..levels).map(|n| (format!("d{n}"), level(n))).collect();
        json!({"$ref": format!("{prefix}0"), "definitions": definitions})
    }

    #[test]
    fn doubling_is_refused_however_it_is_spelt() {
        for (keyword, prefix) in
            [("allOf", "#/definitions/d"), ("anyOf", "#d"), ("oneOf", "#/definitions/%64")]
        {
            assert_eq!(check_expansion(&chain(8, 2, keyword, prefix)), Ok(()));
            assert!(check_expansion(&chain(80, 2, keyword, prefix)).unwrap_err().contains("10,000"));
        }
        assert!(check_expansion(&chain(5000, 1, "allOf", "#d")).unwrap_err().contains("256 levels"));
    }

    #[test]
    fn a_wide_or_recursive_schema_passes() {
        assert_eq!(check_expansion(&json!({"oneOf": vec![json!({"const": 1}); 20_000]})), Ok(()));
        assert_eq!(check_expansion(&json!({"allOf": [{"$ref": "#"}], "items": {"$ref": "#"}})), Ok(()));
    }
}
