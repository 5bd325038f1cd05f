use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::*;

#[test]
fn the_committed_schema_is_fresh() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../schema/a2a/agent-card.json");
    if std::env::var_os("ADL_BLESS").is_some() {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, generate()).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().replace("\r\n", "\n") == generate(),
        "stale: run `ADL_BLESS=1 cargo test -p adl-a2a-card --features schemars --lib schema`"
    );
}

/// Type and presence by message and JSON name. Message names are in lower case, since Rust
/// spells `APIKey` as `ApiKey`.
type Fields = BTreeMap<(String, String), (String, Presence)>;

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |text, word| text + &word[..1].to_uppercase() + &word[1..])
}

/// The card's messages in a proto file that has one declaration a line, and their fields' own names.
fn read_proto(text: &str) -> (Fields, BTreeMap<(String, String), String>) {
    let (mut fields, mut names) = (Fields::new(), BTreeMap::new());
    let mut pending = vec!["AgentCard".to_owned()];
    while let Some(message) = pending.pop() {
        let body = text.split(&format!("\nmessage {message} {{")).nth(1).expect(&message);
        let mut in_oneof = false;
        for line in body.split("\n}").next().unwrap().lines() {
            let line = line.split("//").next().unwrap().trim();
            if line.is_empty() || line.starts_with("reserved ") {
                continue;
            }
            if line.starts_with("oneof ") || line == "}" {
                in_oneof = line != "}";
                continue;
            }
            let (declaration, options) = line.split_once(" = ").expect(line);
            assert!(!options.contains("json_name"), "{line}");
            let (kind, name) = declaration.rsplit_once(' ').unwrap();
            let presence = match () {
                () if in_oneof => Presence::OneOf,
                () if options.contains("REQUIRED") => Presence::Required,
                () if kind.starts_with("optional ") => Presence::Explicit,
                () => Presence::Implicit,
            };
            let kind = kind.trim_start_matches("optional ");
            let element = kind.trim_end_matches('>').rsplit(' ').next().unwrap();
            if element.starts_with(char::is_uppercase) {
                pending.push(element.to_owned());
            }
            let key = (message.to_lowercase(), camel_case(name));
            names.insert(key.clone(), name.to_owned());
            fields.insert(key, (kind.to_lowercase(), presence));
        }
    }
    (fields, names)
}

fn type_in_layout(kind: Type) -> String {
    match kind {
        Type::Text => "string".into(),
        Type::Bool => "bool".into(),
        Type::Free => "google.protobuf.value".into(),
        Type::Map(Type::Free) => "google.protobuf.struct".into(),
        Type::List(item) => format!("repeated {}", type_in_layout(*item)),
        Type::Map(value) => format!("map<string, {}>", type_in_layout(*value)),
        Type::Message(message) => message.name.to_lowercase(),
    }
}

fn type_in_schema(schema: &Json) -> String {
    if let Some(target) = schema["$ref"].as_str() {
        return target.strip_prefix("#/definitions/").unwrap().to_lowercase();
    }
    match (schema["type"].as_str().unwrap(), schema.get("additionalProperties")) {
        ("boolean", _) => "bool".into(),
        ("array", _) => format!("repeated {}", type_in_schema(&schema["items"])),
        ("object", Some(value)) => format!("map<string, {}>", type_in_schema(value)),
        ("object", None) => "google.protobuf.struct".into(),
        (other, _) => other.into(),
    }
}

fn read_schema(root: &Json) -> Fields {
    let definitions = root["definitions"].as_object().unwrap().iter();
    let mut fields = Fields::new();
    for (message, schema) in definitions.map(|(name, it)| (name.as_str(), it)).chain([("AgentCard", root)]) {
        let lists =
            |keyword: &str, item: Json| schema[keyword].as_array().is_some_and(|it| it.contains(&item));
        for (name, property) in schema["properties"].as_object().unwrap() {
            let presence = match () {
                () if lists("required", json!(name)) => Presence::Required,
                () if lists("oneOf", json!({"required": [name]})) => Presence::OneOf,
                () => Presence::Implicit,
            };
            let needs_an_item = presence == Presence::Required && property["type"] == "array";
            assert_eq!(property["minItems"] == 1, needs_an_item, "{message}.{name}");
            fields.insert((message.to_lowercase(), name.clone()), (type_in_schema(property), presence));
        }
    }
    fields
}

#[test]
#[ignore = "needs ../shared"]
fn layout_and_schema_match_the_canonical_proto() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/canonical/a2a/v1.0.1/a2a.proto");
    let (mut canonical, names) = read_proto(&fs::read_to_string(path).unwrap());

    let mut layout = Fields::new();
    for message in messages() {
        for field in message.fields {
            let key = (message.name.to_lowercase(), field.name.to_owned());
            assert_eq!(names.get(&key).map(String::as_str), Some(field.proto_name), "{key:?}");
            layout.insert(key, (type_in_layout(field.kind), field.presence));
        }
    }
    assert_eq!(layout, canonical);

    // To JSON Schema, an `optional` member is one more that may be absent.
    for (_, presence) in canonical.values_mut().filter(|(_, presence)| *presence == Presence::Explicit) {
        *presence = Presence::Implicit;
    }
    assert_eq!(read_schema(&serde_json::from_str(&generate()).unwrap()), canonical);
}
