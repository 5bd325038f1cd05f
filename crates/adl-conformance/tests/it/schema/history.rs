//! ADL's own tags, which broke its promise to only grow.

use adl_conformance::schema::{ChangeKind, Verdict};
use serde_json::Value;

use super::diff;

fn tag(name: &str) -> Value {
    let path = format!("{}/../../../shared/canonical/adl/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
#[ignore = "needs ../shared/canonical/adl"]
fn the_known_breaks_between_tags_are_found() {
    let orchestrators = ["claudecode", "codex", "gemini", "infer", "opencode"]
        .map(|name| format!("/spec/development/ai/{name}"));
    let orchestrators: Vec<&str> = orchestrators.iter().map(String::as_str).collect();
    let steps: [(&str, &str, &[&str]); 5] = [
        ("v0.2.0", "v0.5.0", &["/spec/skills/*/inject", "/spec/skills/*/schema"]),
        ("v0.5.0", "v0.7.0", &["/spec/ai", "/spec/sandbox"]),
        ("v0.7.0", "v0.11.0", &["/spec/development/ai/enabled"]),
        ("v0.11.0", "v0.22.0", &orchestrators),
        ("v0.22.0", "v0.25.0", &["/spec/agent/mcps"]),
    ];
    for (old, new, breaks) in steps {
        let found = diff(&tag(old), &tag(new));

        assert_eq!(found.verdict(), Verdict::Breaking);
        assert!(
            found
                .changes()
                .iter()
                .all(|change| change.kind != ChangeKind::Undecided || change.message.contains("`pattern`"))
        );
        for pointer in breaks {
            assert!(
                found
                    .changes()
                    .iter()
                    .any(|change| change.kind == ChangeKind::Breaking && change.pointer == *pointer),
                "{pointer}"
            );
        }
    }
}
