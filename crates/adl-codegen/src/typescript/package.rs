//! `package.json`, and how it is merged into the user's.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Pointer};
use adl_model::Dependency;
use adl_source::{Map, Source, Value, edit};

use super::syntax::json_file;
use crate::output::Output;
use crate::plan::{Plan, pointer};
use crate::rules::GENERATE_TOOLCHAIN;

const TEMPLATE: &str = include_str!("../../templates/typescript/package.json");
const LISTS: [&str; 2] = ["dependencies", "devDependencies"];
/// What `@inference-gateway/adk` declares.
const OLDEST_NODE: u64 = 24;
/// Optional peers of the ADK, which the generated code never loads.
const OPTIONAL_PEERS: [&str; 2] = ["ioredis", "vitest"];

/// `platform` is one more dependency, with its version.
pub(super) fn render(plan: &Plan<'_>, platform: Option<(&str, &str)>, out: &mut Output) {
    let Some(language) = &plan.manifest.spec.language.typescript else { return };
    let template: Value = adl_source::read(TEMPLATE).unwrap_or_default();
    let ours: Vec<&str> = LISTS
        .iter()
        .flat_map(|list| entries(&template, list))
        .chain(platform)
        .map(|(name, _)| name)
        .collect();
    let (deps, devdeps) =
        plan.vendor(language.vendor.as_ref(), "/spec/language/typescript/vendor", &ours, out);
    let list = |key: &str, added: &[Dependency]| {
        let added = added.iter().map(|dependency| (dependency.name(), dependency.version()));
        let mut all: Vec<_> =
            entries(&template, key).chain(platform.filter(|_| key == LISTS[0])).chain(added).collect();
        all.sort_unstable();
        members(all)
    };
    let metadata = &plan.manifest.metadata;
    let node = format!(">={}", node_version(&language.node_version, out));
    let mut package: Map = template.as_object().cloned().unwrap_or_default();
    for (key, value) in [
        ("name", language.package_name.as_str().into()),
        ("version", metadata.version.as_str().into()),
        ("description", metadata.description.as_str().into()),
        ("engines", members([("node", node.as_str())])),
        (LISTS[0], list(LISTS[0], &deps)),
        (LISTS[1], list(LISTS[1], &devdeps)),
    ] {
        package.insert(key.to_owned(), value);
    }
    // npm refuses to install a version of a peer that the ADK did not foresee, unless told that it stands.
    let peers =
        deps.iter().chain(&devdeps).map(Dependency::name).filter(|name| OPTIONAL_PEERS.contains(name));
    let peers: Map = peers.map(|name| (name.to_owned(), format!("${name}").as_str().into())).collect();
    if !peers.is_empty() {
        package.insert("overrides".to_owned(), Value::Object(peers));
    }
    out.dependencies("package.json", json_file(&Value::Object(package)));
}

/// The version at which `wanted` starts, as an image's tag.
pub(super) fn toolchain(wanted: &str) -> String {
    match lowest(wanted).filter(|version| version[0] >= OLDEST_NODE) {
        Some([major, 0, 0]) => major.to_string(),
        Some([major, minor, patch]) => format!("{major}.{minor}.{patch}"),
        None => OLDEST_NODE.to_string(),
    }
}

fn node_version(wanted: &str, out: &mut Output) -> String {
    let problem = match lowest(wanted) {
        Some(version) if version[0] >= OLDEST_NODE => return bare(wanted).to_owned(),
        Some(_) => "is older than the project's libraries support",
        None => "is no version number",
    };
    let message = format!("Node.js {} {problem}, so the project asks for {OLDEST_NODE}", code(wanted));
    let finding = Diagnostic::new(&GENERATE_TOOLCHAIN, message)
        .with_pointer(pointer("/spec/language/typescript/nodeVersion"));
    out.report(finding.with_help(format!("set it to \"{OLDEST_NODE}\" or later")));
    OLDEST_NODE.to_string()
}

fn members<'a>(entries: impl IntoIterator<Item = (&'a str, &'a str)>) -> Value {
    Value::Object(entries.into_iter().map(|(name, text)| (name.to_owned(), text.into())).collect())
}

fn entries<'a>(package: &'a Value, key: &str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    let members = package.get(key).and_then(Value::as_object).into_iter().flatten();
    members.filter_map(|(name, value)| Some((name.as_str(), value.as_str()?)))
}

fn bare(range: &str) -> &str {
    range.trim_start_matches(['^', '~', '>', '=', 'v', ' '])
}

/// The version at which a range starts. `None` for a tag, a path or a URL, which are never replaced.
fn lowest(range: &str) -> Option<[u64; 3]> {
    let version = bare(range).split([' ', '-', '+']).next()?;
    let mut parts = version.split('.').map(|part| part.parse().ok());
    Some([parts.next()??, parts.next().flatten().unwrap_or(0), parts.next().flatten().unwrap_or(0)])
}

pub(super) fn merge(existing: &str, ours: &str) -> Result<String, String> {
    let read = |text: &str| adl_source::read::<Value>(text).map_err(|error| error.to_string());
    let (theirs, ours) = (read(existing)?, read(ours)?);
    if theirs.as_object().is_none() {
        return Err("it does not hold a JSON object".to_owned());
    }
    let mut edits = Vec::new();
    if theirs.get("type").is_none() {
        edits.push(edit::set(pointer("/type"), "module"));
    }
    for key in ["name", "version", "description"] {
        edits.extend(
            ours.get(key)
                .filter(|&wanted| theirs.get(key) != Some(wanted))
                .map(|wanted| edit::set(Pointer::root().key(key), wanted.clone())),
        );
    }
    for section in ["engines", "scripts", LISTS[0], LISTS[1], "overrides"] {
        // A package that the user moved to the other list stays there.
        let places = if LISTS.contains(&section) { &LISTS[..] } else { &[section] };
        let mut missing = Vec::new();
        for (name, wanted) in entries(&ours, section) {
            let found = places.iter().find_map(|&place| Some((place, theirs.get(place)?.get(name)?)));
            let Some((place, present)) = found else {
                missing.push((name, wanted));
                continue;
            };
            let versions = present.as_str().and_then(lowest).zip(lowest(wanted));
            if versions.is_some_and(|(present, wanted)| present < wanted) {
                edits.push(edit::set(Pointer::root().key(place).key(name), wanted));
            }
        }
        let at = Pointer::root().key(section);
        if theirs.get(section).is_some() {
            edits.extend(missing.into_iter().map(|(name, wanted)| edit::set(at.clone().key(name), wanted)));
        } else if !missing.is_empty() {
            edits.push(edit::set(at, members(missing)));
        }
    }
    let merged = Source::parse(existing).edit(0, &edits).map_err(|error| error.to_string())?;
    String::from_utf8(merged.to_bytes()).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_user_added_or_raised_stays() {
        let existing = r#"{
    "scripts": { "build": "own" },
    "dependencies": {
        "zod": "3.0.0",
        "express": "^99.0.0",
        "jose": "file:../jose",
        "typescript": "^5.0.0",
        "@inference-gateway/adk": "0.15.0"
    }
}
"#;
        let merged = merge(existing, TEMPLATE).unwrap();
        let package: serde_json::Value = serde_json::from_str(&merged).unwrap();
        for (name, version) in [
            ("zod", "3.0.0"),
            ("express", "^99.0.0"),
            ("jose", "file:../jose"),
            ("typescript", "^7.1.2"),
            ("@inference-gateway/adk", "^0.16.0"),
            ("@a2a-js/sdk", "^1.3.0"),
        ] {
            assert_eq!(package["dependencies"][name], version);
        }
        assert!(package["devDependencies"]["typescript"].is_null());
        assert_eq!(package["scripts"]["build"], "own");
        assert_eq!(merge(&merged, TEMPLATE).unwrap(), merged);
    }

    #[test]
    fn the_name_and_version_follow_the_manifest() {
        let ours = r#"{"name": "new", "version": "2.0.0"}"#;
        let merged = merge(r#"{"name": "old", "version": "1.0.0", "type": "module"}"#, ours);
        assert_eq!(merged.unwrap(), r#"{"name": "new", "version": "2.0.0", "type": "module"}"#);
    }

    #[test]
    fn a_file_that_is_no_package_is_refused() {
        assert!(merge("[]", TEMPLATE).is_err());
        assert!(merge("{\"name\":", TEMPLATE).is_err());
    }

    #[test]
    fn an_old_node_is_raised_with_a_warning() {
        for (wanted, version, warnings) in [("20", "24", 1), ("lts/*", "24", 1), ("v24.15.0", "24.15.0", 0)] {
            let mut out = Output::default();
            assert_eq!(node_version(wanted, &mut out), version);
            assert_eq!(out.finish().1.len(), warnings);
        }
    }
}
