//! `src/config.ts`: a type for each section of `spec.config`, and the function that reads them.

use adl_diagnostics::wording::code;
use adl_source::Value;

use super::syntax::{TABLE, is_identifier, key, string};
use super::{Taken, refuse_name, with_header};
use crate::output::Output;
use crate::plan::{Plan, Section};

/// The keys that every `Config` has. A section with one of these names adds to that key.
const BASE_KEYS: [&str; 3] = ["server", "agent", "llm"];

pub(super) fn type_name(plan: &Plan<'_>, section: &str) -> String {
    format!("{}Config", plan.names.pascal(section))
}

pub(super) fn render(plan: &Plan<'_>, out: &mut Output) {
    let mut taken = Taken::default();
    let (mut types, mut members, mut values) = (String::new(), String::new(), String::new());
    for name in
        BASE_KEYS.iter().filter(|name| plan.sections.iter().all(|own| plan.names.camel(own.name) != **name))
    {
        members += &format!("  {name}: runtime.BaseConfig['{name}'];\n");
    }
    for section in &plan.sections {
        let (name, own_type) = (plan.names.camel(section.name), type_name(plan, section.name));
        if !is_identifier(&name) {
            refuse_name(
                section.pointer.clone(),
                format!("{} cannot name a TypeScript type", code(section.name)),
                out,
            );
        }
        taken.take(&own_type, &section.pointer, out);
        let (declaration, mut reads) = entries(plan, section, out);
        types += &format!("{TABLE}export type {own_type} = {declaration};\n\n");
        if BASE_KEYS.contains(&name.as_str()) {
            members +=
                &format!("  {name}: Omit<runtime.BaseConfig['{name}'], keyof {own_type}> & {own_type};\n");
            reads.insert_str(0, &format!("      ...base.{name},\n"));
        } else {
            members += &format!("  {name}: {own_type};\n");
        }
        values += &format!("    {name}: {{\n{reads}    }},\n");
    }
    let reads_anything = plan.sections.iter().any(|section| !section.entries.is_empty());
    let import = if reads_anything { "import * as read from './runtime/settings.js';\n" } else { "" };
    let source = format!(
        "import * as runtime from './runtime/config.js';\n{import}\n{types}\
         {TABLE}export interface Config {{\n{members}}}\n\n\
         {TABLE}export function loadConfig(): Config {{\n  const base = runtime.loadBaseConfig();\n  \
         return {{\n    ...base,\n{values}  }};\n}}\n"
    );
    out.generated("src/config.ts", with_header(&source));
}

/// The section's type, and the members of its value.
fn entries(plan: &Plan<'_>, section: &Section<'_>, out: &mut Output) -> (String, String) {
    let mut taken = Taken::default();
    let (mut members, mut reads) = (String::new(), String::new());
    for setting in &section.entries {
        let name = key(&plan.names.camel(setting.key));
        taken.take(&name, &setting.pointer, out);
        let (own_type, reader) = match setting.value {
            Value::Bool(_) => ("boolean", "flag"),
            Value::Number(_) => ("number", "numeric"),
            Value::Array(items) if items.iter().all(|item| item.as_str().is_some()) => {
                ("string[]", "structured")
            }
            Value::Array(_) => ("unknown[]", "structured"),
            Value::Object(_) => ("Record<string, unknown>", "structured"),
            _ => ("string", "setting"),
        };
        members += &format!("  {name}: {own_type};\n");
        reads += &format!("      {name}: read.{reader}({}),\n", string(&setting.variable));
    }
    (if members.is_empty() { "Record<never, never>".to_owned() } else { format!("{{\n{members}}}") }, reads)
}
