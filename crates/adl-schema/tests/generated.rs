//! The committed schema files are what the types generate.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use adl_model::Manifest;
use adl_schema::generate;
use serde_json::{Value, json};

const BLESS: &str = "ADL_BLESS=1 cargo test -p adl-schema --test generated";

#[test]
fn committed_schemas_are_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let bless = std::env::var_os("ADL_BLESS").is_some_and(|value| value == "1");
    let mut stale = Vec::new();
    for (name, text) in [("schema.json", generate::pinned()), ("current.schema.json", generate::current())] {
        // The crate has its own copy, since a package holds nothing from outside its folder.
        for folder in ["schema/v1", "crates/adl-schema/schemas"] {
            let path = root.join(folder).join(name);
            let committed = fs::read_to_string(&path).unwrap_or_default();
            if committed.replace("\r\n", "\n") == text {
                continue;
            }
            if bless {
                fs::write(&path, &text).unwrap();
            } else {
                stale.push(format!("{folder}/{name}"));
            }
        }
    }
    assert!(stale.is_empty(), "{stale:?} differ from the types; run `{BLESS}`");
}

#[test]
fn revisions_differ_by_the_marked_fields() {
    let pinned: Value = serde_json::from_str(&generate::pinned()).unwrap();
    let current: Value = serde_json::from_str(&generate::current()).unwrap();
    let (pinned, current) = (&pinned["definitions"], &current["definitions"]);

    let mut added = Vec::new();
    for (name, definition) in current.as_object().unwrap() {
        let Some(older) = pinned.get(name) else {
            added.push(name.clone());
            continue;
        };
        let keys = definition["properties"].as_object().unwrap().keys();
        let new_keys = keys.filter(|key| older["properties"].get(key).is_none());
        added.extend(new_keys.map(|key| format!("{name}.{key}")));
    }
    added.sort();
    assert_eq!(
        added,
        [
            "Capabilities.extendedAgentCard",
            "Card.securityRequirements",
            "Card.supportedInterfaces",
            "Context",
            "Contract",
            "Host",
            "Interface",
            "Limits",
            "Pin",
            "Policy",
            "Scm.ci_app_id_secret",
            "Scm.ci_app_private_key_secret",
            "Spec.x-host",
            "ToolProgram",
        ]
    );
    assert_eq!(
        pinned["Capabilities"]["required"],
        json!(["streaming", "pushNotifications", "stateTransitionHistory"])
    );
    assert_eq!(current["Capabilities"]["required"], json!(["streaming", "pushNotifications"]));
}

#[test]
fn schemas_hold_no_traces_of_rust() {
    for text in [generate::pinned(), generate::current()] {
        for trace in ["\"null\"", "\"anyOf\"", "\"allOf\"", "\"x-", "\"extra\"", "[`"] {
            assert!(!text.replace("\"x-host", "").contains(trace), "a schema contains {trace}");
        }
    }
}

#[test]
fn examples_use_every_property() {
    let schema: Value = serde_json::from_str(&generate::current()).unwrap();
    let mut unused = BTreeSet::new();
    property_paths(&schema, &schema, "", &mut unused);
    assert!(unused.contains("/spec/agent/mcp/servers/*/headers"));

    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    for entry in fs::read_dir(examples).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "yaml") {
            let manifest = Manifest::parse(fs::read(&path).unwrap())
                .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            let document = serde_json::to_value(manifest).unwrap();
            unused.retain(|path| !has(&document, &path.split('/').skip(1).collect::<Vec<_>>()));
        }
    }
    assert!(unused.is_empty(), "no example sets {unused:#?}");
}

/// Collects the path of every property, with `*` for any item of a list or entry of a map.
fn property_paths(root: &Value, schema: &Value, path: &str, paths: &mut BTreeSet<String>) {
    let schema = match schema["$ref"].as_str() {
        Some(reference) => root.pointer(&reference[1..]).unwrap(),
        None => schema,
    };
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        let path = format!("{path}/{name}");
        property_paths(root, property, &path, paths);
        paths.insert(path);
    }
    for keyword in ["items", "additionalProperties"] {
        if schema[keyword].is_object() {
            property_paths(root, &schema[keyword], &format!("{path}/*"), paths);
        }
    }
}

fn has(value: &Value, path: &[&str]) -> bool {
    match (path, value) {
        ([], _) => true,
        (["*", rest @ ..], Value::Array(items)) => items.iter().any(|item| has(item, rest)),
        (["*", rest @ ..], Value::Object(map)) => map.values().any(|item| has(item, rest)),
        ([key, rest @ ..], _) => value.get(key).is_some_and(|item| has(item, rest)),
    }
}
