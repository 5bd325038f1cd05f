//! Changes that probe each keyword at one place in a document.

use serde_json::{Value, json};

use super::generate::{Site, list};

/// Keys that the model knows and the pinned schema does not, by their parent.
const LATER_KEYS: &[(&str, &[&str])] = &[
    ("/spec", &["x-host"]),
    ("/spec/capabilities", &["extendedAgentCard"]),
    ("/spec/card", &["supportedInterfaces", "securityRequirements"]),
    ("/spec/scm", &["ci_app_id_secret", "ci_app_private_key_secret"]),
    ("/spec/config", &["tools"]),
];

/// On either side of the patterns and formats, where engines tend to differ.
#[rustfmt::skip]
const NEAR_MISSES: &[&str] = &[
    "a", "A", "0", "-", "_", "é", "a b", "a.b", "a..b", "a.", "1.2", "1.2.3", "01.2.3", "1.2.3.4", "v1.2.3",
    "1.2.3-rc.1", "١.٢.٣", "１.２.３", "a@b", "a@", "@b", "a@@b", "a @b", "a\u{a0}@b", "a\u{feff}@b",
    "a\u{85}@b", "a..b@example.com", "\"a b\"@example.com", "é@example.com", "example.com", "//example.com",
    "urn:a", "https://example.com/a b", "https://example.com/%zz", "https://example.com/é", "https://[::1",
];

pub(super) enum Mutation {
    Drop,
    Replace(Value),
    Insert(String, Value),
    Append(Value),
    Affix(&'static str, &'static str),
}

fn of_every_type() -> [Value; 11] {
    [
        json!(null),
        json!(true),
        json!(7),
        json!(1.5),
        json!(""),
        json!("7"),
        json!("true"),
        json!([]),
        json!(["a"]),
        json!({}),
        json!({"a": 1}),
    ]
}

pub(super) fn mutations(site: &Site<'_>) -> Vec<Mutation> {
    let schema = site.schema;
    let mut values = of_every_type().to_vec();
    let mut all = vec![Mutation::Drop];
    for bound in ["minimum", "maximum"].iter().filter_map(|keyword| schema[keyword].as_i64()) {
        values.extend([-1, 0, 1].map(|step| json!(bound + step)));
        values.extend([-1.0, -1e-9, 0.0, 1e-9, 1.0].map(|step| json!(bound as f64 + step)));
    }
    for choice in list(schema, "enum").iter().chain(schema.get("const")).filter_map(Value::as_str) {
        let near = [choice.to_owned(), choice.to_uppercase(), choice.to_lowercase(), format!("{choice} ")];
        values.extend(near.map(Value::from));
    }
    if schema.get("pattern").or(schema.get("format")).is_some() {
        values.extend(NEAR_MISSES.iter().copied().map(Value::from));
        all.extend(
            [("", "\n"), ("\n", ""), (" ", ""), ("", "!"), ("", "٣")].map(|(a, b)| Mutation::Affix(a, b)),
        );
    }
    match schema["type"].as_str() {
        Some("integer" | "number") => values.extend([
            json!(8080.0),
            json!(-0.0),
            json!(-1),
            json!(1_u64 << 32),
            json!(i64::MIN),
            json!(u64::MAX),
            json!(1e30),
            json!(-1e30),
        ]),
        Some("array") => all.extend(of_every_type().map(Mutation::Append)),
        Some("object") => all.extend(insertions(site)),
        _ => {}
    }
    all.extend(values.into_iter().map(Mutation::Replace));
    all
}

fn insertions(site: &Site<'_>) -> Vec<Mutation> {
    let insert = |key: &str, value: Value| Mutation::Insert(key.to_owned(), value);
    let mut all: Vec<_> = of_every_type().map(|value| insert("extra", value)).into();
    all.extend(["x-extra", "", "<<", "1", "a/b~c"].map(|key| insert(key, json!({"a": "b"}))));
    // With one rival present, this makes both; dropping it makes neither.
    let rivals = list(site.schema, "oneOf").iter().filter_map(|one| one["required"][0].as_str());
    all.extend(rivals.map(|key| insert(key, json!({}))));
    let later = LATER_KEYS.iter().filter(|(parent, _)| *parent == pointer(&site.path));
    for key in later.flat_map(|(_, keys)| *keys) {
        let nested = [
            json!([{"url": 1}]),
            json!([{"a": "b"}]),
            json!({"limits": {"maxIterations": "many"}, "policy": 1}),
            json!({"read": 1, "bash": {"enabled": "yes", "extra": 1}, "fetch": {"allow_internal": []}}),
        ];
        all.extend(of_every_type().into_iter().chain(nested).map(|value| insert(key, value)));
    }
    all
}

pub(super) fn pointer(path: &[&str]) -> String {
    path.iter().flat_map(|key| ["/", key]).collect()
}

impl Mutation {
    /// `None` where the document has nothing at `path` that this could change.
    pub(super) fn apply(&self, mut document: Value, path: &[&str]) -> Option<Value> {
        if let Self::Drop = self {
            let (key, parent) = path.split_last()?;
            match document.pointer_mut(&pointer(parent))? {
                Value::Array(items) if !items.is_empty() => items.remove(0),
                other => other.as_object_mut()?.remove(*key)?,
            };
            return Some(document);
        }
        match (self, document.pointer_mut(&pointer(path))?) {
            (Self::Replace(value), target) => *target = value.clone(),
            (Self::Insert(key, value), Value::Object(object)) => {
                drop(object.insert(key.clone(), value.clone()))
            }
            (Self::Append(value), Value::Array(items)) => items.push(value.clone()),
            (Self::Affix(before, after), Value::String(text)) => *text = format!("{before}{text}{after}"),
            _ => return None,
        }
        Some(document)
    }
}
