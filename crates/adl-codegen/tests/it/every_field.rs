//! No field of the manifest is ignored in silence.

use std::collections::HashMap;

use adl_codegen::{File, RenderOptions};
use adl_diagnostics::{Diagnostic, Severity};
use adl_skills::Fetched;
use serde_json::{Value, json};

const LANGUAGES: [&str; 3] = ["go", "rust", "typescript"];
const OLD_CARD: [&str; 5] =
    ["protocolVersion", "url", "preferredTransport", "supportsExtendedAgentCard", "security"];

/// Each field's schema, and its place in `manifest`. Of a list or a map, the first entry that has it.
fn fields<'s>(
    root: &'s Value,
    schema: &'s Value,
    manifest: &Value,
    places: Vec<String>,
    found: &mut Vec<(String, &'s Value)>,
) {
    let reference = schema["$ref"].as_str().or(schema["allOf"][0]["$ref"].as_str());
    let schema = reference.map_or(schema, |reference| root.pointer(&reference[1..]).unwrap());
    let entry =
        [&schema["items"], &schema["additionalProperties"]].into_iter().find(|inner| inner.is_object());
    if let Some(properties) = schema["properties"].as_object() {
        // `adl run` reads this block, and a generated agent does not.
        for (key, inner) in properties.iter().filter(|(key, _)| *key != "x-host") {
            let all = places.iter().map(|place| format!("{place}/{key}"));
            let present: Vec<String> = all.filter(|place| manifest.pointer(place).is_some()).collect();
            assert!(!present.is_empty(), "every_field.yaml lacks {}/{key}", places[0]);
            fields(root, inner, manifest, present, found);
        }
    } else if let Some(entry) = entry {
        let entries = places.iter().flat_map(|place| match manifest.pointer(place).unwrap() {
            Value::Array(items) => {
                (0..items.len()).map(|index| format!("{place}/{index}")).collect::<Vec<_>>()
            }
            map => map.as_object().unwrap().keys().map(|key| format!("{place}/{key}")).collect(),
        });
        fields(root, entry, manifest, entries.collect(), found);
    } else if schema.get("const").is_none() {
        found.push((places[0].clone(), schema));
    }
}

/// The manifest without what excludes the field at `place`.
fn setting_for(mut manifest: Value, place: &str, language: &str) -> Value {
    let spec = &mut manifest["spec"];
    let keep = |object: &mut Value, wanted: &dyn Fn(&str) -> bool| {
        object.as_object_mut().unwrap().retain(|key, _| wanted(key))
    };
    let below = |parent: &str| place.strip_prefix(parent).and_then(|rest| rest.split('/').next());
    keep(&mut spec["language"], &|key| key == language);
    let platform = below("/spec/deployment/").filter(|&key| key != "type").unwrap_or("kubernetes");
    spec["deployment"] = json!({"type": platform, platform: spec["deployment"][platform]});
    let exporter = below("/spec/telemetry/metrics/exporter/").unwrap_or("otlp");
    keep(&mut spec["telemetry"]["metrics"]["exporter"], &|key| key == exporter);
    if below("/spec/card/").is_some_and(|key| OLD_CARD.contains(&key)) {
        keep(&mut spec["card"], &|key| !["supportedInterfaces", "securityRequirements"].contains(&key));
        keep(&mut spec["capabilities"], &|key| key != "extendedAgentCard");
    } else {
        keep(&mut spec["card"], &|key| !OLD_CARD.contains(&key));
    }
    // Scopes draw a warning on the whole card, which would pass for that of any other field.
    for list in
        ["security", "securityRequirements"].into_iter().filter(|&list| below("/spec/card/") != Some(list))
    {
        if let Some(scopes) = spec.pointer_mut(&format!("/card/{list}/0/key")) {
            *scopes = json!([]);
        }
    }
    manifest
}

fn other_values(value: &Value, schema: &Value) -> Vec<Value> {
    match (value, schema["enum"].as_array()) {
        (_, Some(choices)) => choices.iter().filter(|&choice| choice != value).cloned().collect(),
        (Value::Bool(on), _) => vec![json!(!on)],
        (Value::Number(number), _) => vec![json!(number.as_i64().unwrap() + 1)],
        (Value::String(text), _) => {
            [format!("{text}1"), format!("1{text}"), "config".to_owned()].map(Value::from).to_vec()
        }
        _ => vec![json!({"type": "object", "title": "other"})],
    }
}

/// The files, the hooks and the findings; `None` if the manifest is invalid.
fn generate(manifest: &Value) -> Option<(Vec<File>, Vec<String>, Vec<Diagnostic>)> {
    let validation = adl_validate::validate(manifest.to_string());
    let valid = validation.manifest()?;
    let mut options = RenderOptions::default();
    for skill in valid.spec.skills().iter().filter(|skill| !skill.bare()) {
        // What is fetched depends on where it is fetched from.
        let text = format!("---\nname: a\ndescription: b\n---\n{:?} {:?}", skill.source, skill.version);
        options.skills.push(Fetched::new(&skill.id, vec![adl_skills::File::new("SKILL.md", text)]).unwrap());
    }
    let (files, hooks, findings) = match adl_codegen::render(&valid, &options) {
        Ok(project) => (project.files().to_vec(), project.hooks().to_vec(), project.diagnostics().to_vec()),
        Err(error) => (Vec::new(), Vec::new(), error.diagnostics().to_vec()),
    };
    Some((files, hooks, [validation.diagnostics(), &findings].concat()))
}

#[test]
fn each_field_changes_the_output_or_draws_a_warning() {
    let schema: Value =
        serde_json::from_str(include_str!("../../../../schema/v1/current.schema.json")).unwrap();
    let whole: Value = adl_source::read(include_str!("every_field.yaml")).unwrap();
    let mut all = Vec::new();
    fields(&schema, &schema, &whole, vec![String::new()], &mut all);
    assert!(all.len() > 150, "{}", all.len());

    let mut unchanged = HashMap::new();
    let mut silent = Vec::new();
    for (place, schema) in &all {
        for language in LANGUAGES {
            let mut manifest = setting_for(whole.clone(), place, language);
            let Some(value) = manifest.pointer(place).cloned() else { continue };
            let (files, hooks, _) =
                &*unchanged.entry(manifest.to_string()).or_insert_with(|| generate(&manifest).unwrap());
            let changed = other_values(&value, schema).into_iter().find_map(|other| {
                *manifest.pointer_mut(place).unwrap() = other;
                generate(&manifest)
            });
            let Some((new_files, new_hooks, findings)) = changed else {
                // These decide which fields must stand beside them, so a change alone is an error.
                assert!(
                    ["/transport", "/bare", "/key/type"].iter().any(|end| place.ends_with(end)),
                    "{place} takes no other value"
                );
                continue;
            };
            let is_explained = findings.iter().any(|found| {
                let at = found.pointer.as_str();
                let refuses_platform = found.is_error()
                    && at == "/spec/deployment/type"
                    && place.starts_with("/spec/deployment/");
                refuses_platform
                    || found.severity != Severity::Info && at.len() > "/spec".len() && place.starts_with(at)
            });
            if (files, hooks) == (&new_files, &new_hooks) && !is_explained {
                silent.push(format!("{language} {place}"));
            }
        }
    }
    assert!(silent.is_empty(), "{silent:#?}");
}
