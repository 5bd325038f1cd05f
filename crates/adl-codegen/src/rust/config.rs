//! `src/config.rs`: a struct and an accessor for each section.

use std::collections::HashMap;

use adl_source::Value;

use super::syntax::Scope;
use crate::output::Output;
use crate::plan::Plan;

/// Returns each section's accessor, by the section's name.
pub(super) fn render<'a>(plan: &Plan<'a>, out: &mut Output) -> HashMap<&'a str, String> {
    let (mut functions, mut types) = (Scope::new(&["get", "init"]), Scope::new(&["Config"]));
    let (mut members, mut loads, mut items) = (String::new(), String::new(), String::new());
    let mut accessors = HashMap::new();
    for section in &plan.sections {
        let name = functions.snake(section.name);
        let kind = types.pascal(&format!("{} config", section.name));
        members += &format!("    pub {name}: {kind},\n");
        loads += &format!("        {name}: {kind} {{\n");
        items += &format!("\n#[derive(Clone)]\npub struct {kind} {{\n");
        let mut fields = Scope::new(&[]);
        for entry in &section.entries {
            let (field, variable) = (fields.snake(entry.key), &entry.variable);
            let (kind, reader, fallback) = reading(entry.value);
            items += &format!("    /// Read from `{variable}`.\n    pub {field}: {kind},\n");
            loads += &format!(
                "            {field}: crate::runtime::settings::{reader}({variable:?})?{fallback},\n"
            );
        }
        loads += "        },\n";
        items += &format!("}}\n\npub fn {name}() -> &'static {kind} {{\n    &get().{name}\n}}\n");
        accessors.insert(section.name, name);
    }
    let source = format!(
        r#"//! The manifest's `spec.config`, with the environment's overrides.

#![allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]

static CONFIG: std::sync::OnceLock<Config> = std::sync::OnceLock::new();

#[derive(Clone)]
pub struct Config {{
{members}}}

/// Reads every value. The server calls this at start-up; a test calls it before `get`.
pub fn init() -> anyhow::Result<()> {{
    let config = Config {{
{loads}    }};
    CONFIG.get_or_init(|| config);
    Ok(())
}}

pub fn get() -> &'static Config {{
    CONFIG.get().expect("config::init runs first")
}}
{items}"#
    );
    super::generated(out, "src/config.rs", &source);
    accessors
}

/// A value's type, the runtime's function that reads it, and what follows the call.
fn reading(value: &Value) -> (&'static str, &'static str, &'static str) {
    match value {
        Value::Bool(_) => ("bool", "flag", ""),
        Value::Number(_) if value.to_json().trim().parse::<i64>().is_ok() => {
            ("i64", "number", ".unwrap_or_default()")
        }
        Value::Number(_) => ("f64", "number", ".unwrap_or_default()"),
        Value::Array(items) if items.iter().all(|item| item.as_str().is_some()) => {
            ("Vec<String>", "json", "")
        }
        Value::Array(_) | Value::Object(_) => ("serde_json::Value", "json", ""),
        _ => ("String", "text", ""),
    }
}
