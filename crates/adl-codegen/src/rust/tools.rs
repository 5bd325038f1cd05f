//! `src/tools`: a stub for each tool, the registry, and the argument types.

use std::collections::HashMap;

use super::arguments;
use super::syntax::{Scope, assignment, comment};
use crate::output::Output;
use crate::plan::{Inject, OwnTool, Plan};

type Accessors<'a> = HashMap<&'a str, String>;

pub(super) fn render(plan: &Plan<'_>, sections: &Accessors<'_>, services: &Accessors<'_>, out: &mut Output) {
    let mut files = Scope::new(&[]);
    let (mut modules, mut entries, mut types) = (String::new(), String::new(), String::new());
    for tool in &plan.tools {
        let Some((stem, module)) = files.module(tool.id, tool.pointer.clone().key("id"), out) else {
            continue;
        };
        let injected = injections(tool, sections, services);
        out.stub(format!("src/tools/{stem}.rs"), stub(tool, &module, &injected));
        // The blank line keeps rustfmt from sorting the modules.
        modules += &format!("pub mod {module};\n\n");
        let kind = if tool.inject.is_empty() { "blocking" } else { "asynchronous" };
        entries += &format!(
            "        crate::runtime::tool::Tool::{kind}({module}::descriptor(), {module}::handle),\n"
        );
        types += &arguments::module(&module, &tool.arguments);
    }
    let registry = format!(
        "//! The tools that the manifest declares.

#![allow(non_snake_case, clippy::module_inception)]

{modules}#[rustfmt::skip]
pub fn registry() -> ::std::vec::Vec<crate::runtime::tool::Tool> {{
    vec![
{entries}    ]
}}
"
    );
    super::generated(out, "src/tools/mod.rs", &registry);
    let types = format!(
        "//! Each tool's arguments, from its schema.

#![allow(dead_code, nonstandard_style, clippy::style, clippy::type_complexity)]
{types}"
    );
    super::generated(out, "src/arguments.rs", &types);
}

/// A `let` for each thing that the tool injects. The logger is `tracing`, which needs none.
fn injections(tool: &OwnTool<'_>, sections: &Accessors<'_>, services: &Accessors<'_>) -> String {
    let mut variables = Scope::new(&[]);
    let bindings = tool.inject.iter().filter_map(|inject| {
        let (name, function) = match inject {
            Inject::Logger => return None,
            Inject::Config => ("config", "config::get".to_owned()),
            Inject::Section(name) => (name.as_str(), format!("config::{}", sections.get(name.as_str())?)),
            Inject::Service(key) => (key.as_str(), format!("services::{}", services.get(key.as_str())?)),
        };
        let left = format!("let _{}", variables.snake(name).trim_start_matches("r#"));
        Some(assignment("    ", &left, &format!("crate::{function}()")))
    });
    bindings.collect()
}

fn stub(tool: &OwnTool<'_>, module: &str, injected: &str) -> String {
    let (keyword, test, wait) =
        if tool.inject.is_empty() { ("", "test", "") } else { ("async ", "tokio::test", ".await") };
    let id = assignment("", "const ID: &str", &format!("{:?}", tool.id));
    let description = comment(tool.description, "");
    format!(
        r#"//! This file is yours: adl does not rewrite it.

use crate::arguments::{module}::Arguments;

{id}
pub fn descriptor() -> inference_gateway_sdk::ChatCompletionTool {{
    crate::runtime::tool::descriptor(ID)
}}

{description}pub {keyword}fn handle(args: serde_json::Value) -> anyhow::Result<String> {{
    let args: Arguments = serde_json::from_value(args)?;
{injected}    crate::runtime::tool::not_implemented(ID, &args) // TODO(adl): return the tool's result.
}}

#[cfg(test)]
mod tests {{
    #[{test}]
    {keyword}fn refuses_arguments_that_are_not_an_object() {{
        let error = super::handle("text".into()){wait}.unwrap_err();
        assert!(error.to_string().contains("invalid type"));
    }}
}}
"#
    )
}
