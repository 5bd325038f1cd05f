//! The annotations that the types' `JsonSchema` implementations carry.
//!
//! The schema of [`Manifest`](crate::Manifest) has the fields of every revision. These keywords
//! say how it differs from v0.25.0, so that one set of types yields a schema for each revision.

use schemars::Schema;
use schemars::transform::Transform;
use serde_json::Value;

/// On a property that v0.25.0 lacks: the revision that added it.
pub const ADDED: &str = "x-added";
/// On a property that v0.25.0 has: the revision that removed it.
pub const REMOVED: &str = "x-removed";
/// On a removed property: `true` if v0.25.0 requires it.
pub const WAS_REQUIRED: &str = "x-was-required";
/// On an object: its properties' names in declaration order, which `serde_json` does not keep.
pub const ORDER: &str = "x-order";

/// Finishes the derived schema of an object that has the given keys.
pub(crate) struct Object(pub(crate) &'static [&'static str]);

impl Transform for Object {
    fn transform(&mut self, schema: &mut Schema) {
        schema.insert(ORDER.to_owned(), self.0.into());
        if let Some(Value::Object(properties)) = schema.get_mut("properties") {
            properties.values_mut().for_each(forbid_null);
        }
    }
}

/// schemars lets an `Option` be null. In a manifest it may only be absent.
fn forbid_null(property: &mut Value) {
    let Value::Object(property) = property else {
        return;
    };
    if let Some(Value::Array(branches)) = property.remove("anyOf")
        && let Some(Value::Object(not_null)) = branches.into_iter().next()
    {
        property.extend(not_null);
    }
    if let Some(types) = property.get_mut("type")
        && let Some(not_null) = types.get(0)
    {
        *types = not_null.clone();
    }
    if let Some(Value::Array(values)) = property.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
}
