//! The differ's claims hold. The input is a list: the old schema, the new one, then documents to try.

#![no_main]

use adl_conformance::schema::{ChangeKind, Document, Side, Verdict, diff};
use adl_source::{Source, Value};
use adl_validate::Schema;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(values) = adl_source::read::<Vec<Value>>(bytes) else { return };
    let [old, new, documents @ ..] = &values[..] else { return };
    let (Ok(old_document), Ok(new_document)) = (Document::from_value(old), Document::from_value(new)) else {
        return;
    };
    assert!(diff(&old_document, &old_document).is_empty(), "a schema differs from itself");
    let found = diff(&old_document, &new_document);
    let _ = (found.to_text(), found.to_markdown());
    serde_json::from_str::<serde_json::Value>(&found.to_json()).unwrap();

    let (Some(old), Some(new)) = (judge(old), judge(new)) else { return };
    let verdicts = |document: &Value| {
        let source = Source::parse(document.to_json());
        source.document().ok().map(|root| (old.accepts(root), new.accepts(root)))
    };
    for change in found.changes() {
        if let Some(verdicts) = change.witness.as_ref().and_then(verdicts) {
            let claimed = (change.accepted_by == Some(Side::Old), change.accepted_by == Some(Side::New));
            assert_eq!(verdicts, claimed, "a false witness: {change:?}");
        }
    }
    let only_widens = found
        .changes()
        .iter()
        .all(|change| matches!(change.kind, ChangeKind::Compatible | ChangeKind::Default));
    for document in documents {
        let Some((by_old, by_new)) = verdicts(document) else { continue };
        assert!(!only_widens || by_new || !by_old, "{document} is no longer valid, yet: {found}");
        assert!(found.verdict() != Verdict::Equivalent || by_old == by_new, "{document} tells them apart");
    }
});

fn judge(schema: &Value) -> Option<Schema> {
    Schema::parse(schema.to_json()).ok()
}
