mod cases;
mod history;
mod keywords;
mod properties;

use adl_conformance::schema::{self, ChangeKind, Diff, Document, Side};
use jsonschema::Validator;
use serde_json::Value;

fn validator(schema: &Value) -> Validator {
    jsonschema::draft7::options().should_validate_formats(true).build(schema).unwrap()
}

/// Compares, and checks each witness on its own account.
fn diff(old: &Value, new: &Value) -> Diff {
    let document = |schema: &Value| {
        Document::parse(schema.to_string()).unwrap_or_else(|error| panic!("{error}: {schema}"))
    };
    let diff = schema::diff(&document(old), &document(new));
    for change in diff.changes() {
        let Some(witness) = change.witness.as_ref().map(Value::from) else {
            assert!(change.kind != ChangeKind::Breaking || change.message.contains("dropped"), "{change:?}");
            continue;
        };
        let by_old = change.kind != ChangeKind::Compatible;
        assert_eq!(change.accepted_by, Some(if by_old { Side::Old } else { Side::New }));
        assert_eq!(
            (validator(old).is_valid(&witness), validator(new).is_valid(&witness)),
            (by_old, !by_old),
            "{change:?}"
        );
    }
    diff
}

/// Each change as `kind pointer`.
fn summary(diff: &Diff) -> Vec<String> {
    diff.changes()
        .iter()
        .map(|change| format!("{} {}", change.kind, change.pointer).trim_end().to_owned())
        .collect()
}

fn yaml(text: &str) -> Value {
    adl_source::read(text).unwrap()
}
