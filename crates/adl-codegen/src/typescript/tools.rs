//! Each tool's stub, argument type and starter test, and the registry that builds them all.

use std::collections::HashMap;

use adl_diagnostics::wording::code;

use super::syntax::{Scope, TABLE, is_identifier, member, parenthesized, string};
use super::{Taken, arguments, config, file_stem, refuse_name, services, with_header};
use crate::output::Output;
use crate::plan::{Inject, OwnTool, Plan};

pub(super) fn render(plan: &Plan<'_>, out: &mut Output) {
    let mut files = Taken::default();
    for tool in &plan.tools {
        let stem = file_stem(tool.id);
        if !is_identifier(&factory(plan, tool)) {
            let message = format!("{} cannot be part of a TypeScript function's name", code(tool.name));
            refuse_name(tool.pointer.clone().key("name"), message, out);
        }
        if stem.eq_ignore_ascii_case("index") {
            let message = format!(
                "{} would be the file of this tool and of the list of tools",
                code("src/tools/index.ts")
            );
            refuse_name(tool.pointer.clone().key("id"), message, out);
        } else if files.take_file(tool.id, &tool.pointer.clone().key("id"), out) {
            out.generated(
                format!("src/arguments/{stem}.ts"),
                with_header(&arguments::module(&tool.arguments)),
            );
            out.stub(format!("src/tools/{stem}.ts"), stub(plan, tool));
            out.stub(format!("src/tools/{stem}.test.ts"), starter_test(tool));
        }
    }
    out.generated("src/tools/index.ts", with_header(&registry(plan)));
}

fn factory(plan: &Plan<'_>, tool: &OwnTool<'_>) -> String {
    let name = plan.names.pascal(tool.name);
    // `createTool` is the ADK's.
    format!("create{}Tool", if name.is_empty() { tool.name } else { &name })
}

fn stub(plan: &Plan<'_>, tool: &OwnTool<'_>) -> String {
    let factory = factory(plan, tool);
    let mut scope = Scope::new(&[
        &factory,
        "createTool",
        "Tool",
        "Promise",
        "Error",
        "JSON",
        "Arguments",
        "describeTool",
        "json",
        "args",
    ]);
    let mut types: HashMap<&Inject, String> = HashMap::new();
    let mut parameters = Vec::new();
    for inject in &tool.inject {
        let (variable, exported, module) = match inject {
            Inject::Logger => ("logger".to_owned(), "Logger".to_owned(), "../logger.js".to_owned()),
            Inject::Config => ("config".to_owned(), "Config".to_owned(), "../config.js".to_owned()),
            Inject::Section(name) => (
                format!("{}Config", plan.names.camel(name)),
                config::type_name(plan, name),
                "../config.js".to_owned(),
            ),
            Inject::Service(key) => {
                // Validation refuses an entry that names no service.
                let Some(service) = plan.services.iter().find(|service| service.key == key) else { continue };
                (plan.names.camel(key), service.interface.to_owned(), services::module(service))
            }
        };
        let own_type = types.entry(inject).or_insert_with(|| scope.import_type(&exported, &module));
        parameters.push(format!("{}: {own_type}", scope.declare(&variable)));
    }
    format!(
        "import {{ createTool, type Tool }} from '@inference-gateway/adk';
import type {{ Arguments }} from '../arguments/{stem}.js';
import {{ describeTool }} from '../runtime/toolbox.js';
{imports}
{signature}  return createTool({{
{definition}    // The arguments have passed the schema. The model gets the returned text, or the thrown error.
    async execute(json: string): Promise<string> {{
      const args: Arguments = JSON.parse(json);
      throw new Error('not implemented', {{ cause: args }}); // TODO(adl): return the result
    }},
  }});
}}
",
        stem = file_stem(tool.id),
        imports = scope.imports,
        signature = parenthesized("", &format!("export function {factory}"), &parameters, ": Tool {"),
        definition = parenthesized("    ", "...describeTool", &[string(tool.id)], ","),
    )
}

/// Goes through the registry, so that it holds whatever the tool injects and however it is filled in.
fn starter_test(tool: &OwnTool<'_>) -> String {
    let definition = parenthesized("", "const { name } = describeTool", &[string(tool.id)], ";");
    format!(
        "import assert from 'node:assert/strict';
import {{ test }} from 'node:test';
import {{ loadConfig }} from '../config.js';
import {{ newLogger }} from '../logger.js';
import {{ callTool, fillPlaceholders }} from '../runtime/testing.js';
import {{ describeTool }} from '../runtime/toolbox.js';
import {{ buildToolBox }} from './index.js';

fillPlaceholders();
const tools = buildToolBox(newLogger(false), loadConfig());
{definition}
test(`${{name}} is offered to the model`, () => {{
  assert.ok(tools.hasTool(name));
}});

test(`${{name}} refuses arguments that are not an object`, async () => {{
  await assert.rejects(callTool(tools, name, []), /invalid arguments/);
}});
"
    )
}

fn registry(plan: &Plan<'_>) -> String {
    let mut scope =
        Scope::new(&["ToolBox", "Config", "Logger", "CheckedToolBox", "buildToolBox", "logger", "config"]);
    let mut variables = HashMap::new();
    let mut services = String::new();
    for service in plan.services.iter().filter(|service| service.is_injected) {
        let factory = scope.import(&plan.names.camel(service.factory), &services::module(service));
        let variable = scope.declare(&plan.names.camel(service.key));
        services += &format!("  const {variable} = {factory}(logger, config);\n");
        variables.insert(service.key, variable);
    }
    let mut tools = String::new();
    for tool in &plan.tools {
        let factory = scope.import(&factory(plan, tool), &format!("./{}.js", file_stem(tool.id)));
        let injected = tool.inject.iter().filter_map(|inject| match inject {
            Inject::Logger => Some("logger".to_owned()),
            Inject::Config => Some("config".to_owned()),
            Inject::Section(name) => Some(member("config", &plan.names.camel(name))),
            Inject::Service(key) => variables.get(key.as_str()).cloned(),
        });
        tools += &format!("    {factory}({}),\n", injected.collect::<Vec<_>>().join(", "));
    }
    format!(
        "import type {{ ToolBox }} from '@inference-gateway/adk';
import type {{ Config }} from '../config.js';
import type {{ Logger }} from '../logger.js';
import {{ CheckedToolBox }} from '../runtime/toolbox.js';
{imports}
{TABLE}export function buildToolBox(logger: Logger, config: Config): ToolBox {{
{services}  return new CheckedToolBox([
{tools}  ]);
}}
",
        imports = scope.imports,
    )
}
