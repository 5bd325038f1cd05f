//! `Cargo.toml`: written for a new project, merged into an existing one.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, RuleInfo};
use adl_model::{Dependency, Rust};
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use crate::output::Output;
use crate::plan::{Plan, pointer};
use crate::rules::{GENERATE_DEPENDENCY, GENERATE_NAME, GENERATE_TOOLCHAIN, GENERATE_UNSUPPORTED};

const DEPENDENCIES: &str = include_str!("../../templates/rust/dependencies.toml");
const OLDEST_RUST: &str = "1.89";
const EDITIONS: [&str; 2] = ["2021", "2024"];
/// Cargo refuses these as a binary's name.
const BUILD_FOLDERS: [&str; 4] = ["build", "deps", "examples", "incremental"];

pub(super) fn render(plan: &Plan<'_>, rust: &Rust, out: &mut Output) {
    let name = rust.package_name.as_str();
    if !is_package_name(name) {
        let help = "use letters, digits, `-` and `_`, and none of Cargo's folder names";
        report(
            out,
            &GENERATE_NAME,
            "packageName",
            format!("{} cannot name a Cargo package", code(name)),
            help,
        );
    }
    let toolchain = toolchain(rust);
    if toolchain != rust.version {
        let message =
            format!("the project needs Rust {OLDEST_RUST} or later, so {} is replaced", code(&rust.version));
        report(
            out,
            &GENERATE_TOOLCHAIN,
            "version",
            message,
            &format!("write \"{OLDEST_RUST}\" or a later version"),
        );
    }
    let mut edition = rust.edition.as_str();
    if !EDITIONS.contains(&edition) {
        let message =
            format!("the project needs edition 2021 or 2024, so {} is replaced by 2021", code(edition));
        report(out, &GENERATE_TOOLCHAIN, "edition", message, "write \"2021\" or \"2024\"");
        edition = EDITIONS[0];
    }
    if !rust.features().is_empty() {
        let message = "`features` has no effect: the project does not use `inference-gateway-adk`".to_owned();
        report(
            out,
            &GENERATE_UNSUPPORTED,
            "features",
            message,
            "remove it; tasks are kept in memory, and artifacts on disk",
        );
    }

    let ours: Vec<&str> = DEPENDENCIES.lines().filter_map(|line| line.split(' ').next()).collect();
    let (deps, devdeps) = plan.vendor(rust.vendor.as_ref(), "/spec/language/rust/vendor", &ours, out);
    let (deps, devdeps) = (lines(&deps, "vendor/deps", out), lines(&devdeps, "vendor/devdeps", out));
    let devdeps = if devdeps.is_empty() { devdeps } else { format!("\n[dev-dependencies]\n{devdeps}") };
    let version = Value::from(plan.manifest.metadata.version.as_str());
    let text = format!(
        r#"[package]
name = "{name}"
version = {version}
edition = "{edition}"
rust-version = "{toolchain}"
publish = false

[dependencies]
{DEPENDENCIES}{deps}{devdeps}
# Remove this table to make the agent a member of a surrounding workspace.
[workspace]
"#
    );
    out.dependencies("Cargo.toml", text);
}

pub(super) fn toolchain(rust: &Rust) -> &str {
    let version = rust.version.as_str();
    if is_toolchain(version) && numbers(version) >= numbers(OLDEST_RUST) { version } else { OLDEST_RUST }
}

fn report(out: &mut Output, rule: &RuleInfo, key: &str, message: String, help: &str) {
    let at = pointer(&format!("/spec/language/rust/{key}"));
    out.report(Diagnostic::new(rule, message).with_pointer(at).with_help(help));
}

pub(crate) fn is_package_name(name: &str) -> bool {
    is_crate_name(name) && !BUILD_FOLDERS.contains(&name)
}

fn is_crate_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}

fn is_toolchain(version: &str) -> bool {
    version.starts_with("1.")
        && version.split('.').count() <= 3
        && version.split('.').all(|part| part.parse::<u32>().is_ok_and(|number| number.to_string() == part))
}

fn lines(dependencies: &[Dependency], key: &str, out: &mut Output) -> String {
    let mut text = String::new();
    for dependency in dependencies {
        let (name, version) = (dependency.name(), dependency.version().trim_start_matches('v'));
        if is_crate_name(name) && semver::VersionReq::parse(version).is_ok() {
            text += &format!("{name} = {}\n", Value::from(version));
        } else {
            let message = format!("{} is left out: Cargo cannot read its name or version", code(name));
            report(out, &GENERATE_DEPENDENCY, key, message, "write it like `regex@1.11`");
        }
    }
    text
}

/// The first version in a requirement such as `^1.2`.
fn numbers(requirement: &str) -> [u64; 3] {
    let version = requirement.trim_start_matches(|c: char| !c.is_ascii_digit());
    let mut parts = version.split(|c: char| !c.is_ascii_digit()).map_while(|part| part.parse().ok());
    [(); 3].map(|()| parts.next().unwrap_or(0))
}

pub(super) fn merge(existing: &str, ours: &str) -> Result<String, String> {
    let parse = |text: &str| text.parse::<DocumentMut>().map_err(|error| error.to_string());
    let (mut document, ours) = (parse(existing)?, parse(ours)?);
    let before = document.to_string();
    for name in ["package", "dependencies", "dev-dependencies"] {
        let Some(wanted) = ours.get(name).and_then(Item::as_table) else { continue };
        let table = document.entry(name).or_insert_with(toml_edit::table).as_table_like_mut();
        let table = table.ok_or_else(|| format!("`{name}` is not a table"))?;
        for (key, wanted) in wanted {
            match (table.get_mut(key), name, key) {
                (None, "package", "publish") => {}
                (None, ..) => drop(table.insert(key, wanted.clone())),
                (Some(item), "package", "edition" | "rust-version") => raise(item, wanted),
                // One that a workspace supplies is a table, and stays.
                (Some(item), "package", "name" | "version" | "description" | "license") if item.is_str() => {
                    replace(item, wanted);
                }
                (Some(_), "package", _) => {}
                (Some(item), ..) => merge_dependency(item, wanted),
            }
        }
    }
    rename_tls_features(&mut document);
    let after = document.to_string();
    Ok(if after == before { existing.to_owned() } else { after })
}

/// reqwest 0.13 has `rustls` in place of the `rustls-tls` features, and Cargo refuses unknown ones.
fn rename_tls_features(document: &mut DocumentMut) {
    let features = ["dependencies", "reqwest", "features"]
        .into_iter()
        .try_fold(document.as_item_mut(), |item, key| item.as_table_like_mut()?.get_mut(key));
    let Some(features) = features.and_then(Item::as_array_mut) else { return };
    for at in 0..features.len() {
        if features.get(at).and_then(Value::as_str).is_some_and(|name| name.starts_with("rustls-tls")) {
            features.replace(at, "rustls");
        }
    }
}

fn raise(item: &mut Item, wanted: &Item) {
    if item.as_str().zip(wanted.as_str()).is_some_and(|(version, wanted)| numbers(version) < numbers(wanted))
    {
        replace(item, wanted);
    }
}

fn replace(item: &mut Item, wanted: &Item) {
    if let (Some(value), Some(wanted)) = (item.as_value_mut(), wanted.as_str())
        && value.as_str() != Some(wanted)
    {
        let decor = value.decor().clone();
        *value = wanted.into();
        *value.decor_mut() = decor;
    }
}

fn merge_dependency(item: &mut Item, wanted: &Item) {
    let version = wanted.get("version").unwrap_or(wanted);
    let features = wanted.get("features").and_then(Item::as_array);
    if let (Some(value), Some(_)) = (item.as_value_mut().filter(|value| value.is_str()), features) {
        let mut table = InlineTable::from_iter([("version", value.clone())]);
        table.fmt();
        *table.decor_mut() = value.decor().clone();
        *value = table.into();
    }
    let Some(table) = item.as_table_like_mut() else { return raise(item, version) };
    if let Some(item) = table.get_mut("version") {
        raise(item, version);
    }
    for feature in features.into_iter().flatten().filter_map(Value::as_str) {
        add_feature(table, feature);
    }
}

fn add_feature(table: &mut dyn TableLike, feature: &str) {
    if !table.contains_key("features") {
        table.insert("features", toml_edit::value(toml_edit::Array::new()));
        table.fmt();
    }
    if let Some(list) = table.get_mut("features").and_then(Item::as_array_mut)
        && !list.iter().any(|listed| listed.as_str() == Some(feature))
    {
        list.push(feature);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OURS: &str =
        "[dependencies]\na = \"1.2\"\nb = { version = \"0.13\", features = [\"x\"] }\nc = \"2\"\n";

    #[test]
    fn merging_raises_and_adds_but_keeps_the_users_entries() {
        let existing = "[dependencies]\na = \"1.9\"\nb = \"0.9\" # why\nmine = \"3\"\n";
        let expected = "[dependencies]\na = \"1.9\"\nb = { version = \"0.13\", features = [\"x\"] } # why\nmine = \"3\"\nc = \"2\"\n";
        assert_eq!(merge(existing, OURS).unwrap(), expected);
    }

    #[test]
    fn the_name_and_version_follow_the_manifest_unless_inherited() {
        let ours = "[package]\nname = \"new\"\nversion = \"2.0.0\"\n";
        let merged = merge("[package]\nname = \"old\" # why\nversion.workspace = true\n", ours);
        assert_eq!(merged.unwrap(), "[package]\nname = \"new\" # why\nversion.workspace = true\n");
    }

    #[test]
    fn merging_leaves_the_bytes_when_nothing_is_due() {
        let existing = OURS.replace('\n', "\r\n");
        assert_eq!(merge(&existing, OURS).unwrap(), existing);
    }

    #[test]
    fn a_broken_file_is_an_error() {
        assert!(merge("[dependencies", OURS).is_err());
        assert!(merge("dependencies = 1", OURS).is_err());
    }
}
