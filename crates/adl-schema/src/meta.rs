//! Checking that a value is itself a JSON Schema.

use std::sync::OnceLock;

use adl_source::Node;

use crate::{Fault, Schema};

/// `jsonschema` carries these, so nothing is fetched. The first is the default.
const META_SCHEMAS: [(&str, &str); 5] = [
    ("draft-07", "http://json-schema.org/draft-07/schema#"),
    ("draft-04", "http://json-schema.org/draft-04/schema#"),
    ("draft-06", "http://json-schema.org/draft-06/schema#"),
    ("2019-09", "https://json-schema.org/draft/2019-09/schema"),
    ("2020-12", "https://json-schema.org/draft/2020-12/schema"),
];

/// What keeps `schema` from being a JSON Schema of the draft that its `$schema` names, or of Draft-07.
pub fn check_json_schema(schema: Node<'_>) -> Vec<Fault<'_>> {
    static COMPILED: [OnceLock<Schema>; META_SCHEMAS.len()] = [const { OnceLock::new() }; META_SCHEMAS.len()];
    let declared = schema.get("$schema").map_or("", Node::text);
    let draft = META_SCHEMAS.iter().position(|(name, _)| declared.contains(name)).unwrap_or(0);
    let compile = || {
        let uri = META_SCHEMAS[draft].1;
        Schema::compile(&serde_json::json!({"$schema": uri, "$ref": uri}), None)
            .expect("jsonschema carries the meta-schemas")
    };
    COMPILED[draft].get_or_init(compile).check(schema)
}
