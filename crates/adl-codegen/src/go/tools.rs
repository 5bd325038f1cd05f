//! The `tools` package, and the registry that builds its tools at start-up.

use std::collections::BTreeMap;

use super::services::{RESERVED, Service};
use super::syntax::{Scope, exported, file_stem, imports, quoted, structure};
use super::{Project, arguments, generated};
use crate::output::Output;
use crate::plan::{Inject, OwnTool};

const SERVER: &str = "\"github.com/inference-gateway/adk/server\"";
const ZAP: &str = "\"go.uber.org/zap\"";

type Services = BTreeMap<String, Service>;

/// One parameter of a tool's constructor.
struct Parameter {
    name: String,
    kind: String,
    import: String,
    /// What the registry passes.
    value: String,
    /// What the starter test passes.
    test_value: String,
}

pub(super) fn render(project: &Project<'_>, services: &Services, out: &mut Output) {
    let plan = project.plan;
    let (mut symbols, mut files) = (Scope::default(), Scope::default());
    let (mut steps, mut entries) = (Vec::new(), Vec::new());
    for builtin in &plan.builtins {
        let id = builtin.id();
        let name = exported(&plan.names, id);
        symbols.unique(&format!("{name}Tool"));
        symbols.unique(&format!("New{name}Tool"));
        files.unique(&format!("tools/{id}.go"));
        for (ending, source) in [
            ("", include_str!("../../templates/go/builtin_tool.go.in")),
            ("_test", include_str!("../../templates/go/builtin_tool_test.go.in")),
        ] {
            let source =
                source.replace("NAME", &name).replace("UPPER", &id.to_uppercase()).replace("LOWER", id);
            out.generated(format!("tools/{id}{ending}.go"), project.template(&source));
        }
        steps.push(step(&format!("{id}Tool"), &format!("tools.New{name}Tool(ctx, logger)")));
        entries.push(format!("\t\t{id}Tool,\n"));
    }
    // Projects that never had this file may define `startToolSpan` themselves.
    let telemetry = plan.settings.at("/defaults/A2A_TELEMETRY_ENABLED").and_then(|value| value.as_str());
    if telemetry == Some("true") && !plan.builtins.is_empty() {
        out.generated(
            files.unique("tools/telemetry.go"),
            generated(include_str!("../../templates/go/span.go")),
        );
    }
    let names: Vec<_> = plan.tools.iter().map(|tool| exported(&plan.names, tool.name)).collect();
    let mut types = Vec::new();
    for (tool, name) in plan.tools.iter().zip(&names) {
        let stem = file_stem(tool.id, "tool");
        let file = format!("tools/{}.go", stem.to_lowercase());
        let is_free = symbols.claim(&format!("{name}Tool"), &tool.pointer, out)
            && symbols.claim(&format!("New{name}Tool"), &tool.pointer, out)
            && files.claim(&file, &tool.pointer, out);
        if !is_free {
            continue;
        }
        let parameters = parameters(project, tool, services);
        out.stub(format!("tools/{stem}.go"), stub(project, tool, name, &parameters));
        out.stub(format!("tools/{stem}_test.go"), starter_test(project, name, &parameters));
        entries.push(format!("\t\ttools.New{name}Tool({}),\n", list(&parameters, |p| p.value.clone())));
        types.push((name.as_str(), tool.arguments.as_slice()));
    }
    if !types.is_empty() {
        out.generated(
            "internal/adl/arguments/arguments.go",
            generated(&arguments::render(&plan.names, &types)),
        );
    }
    let mut own =
        ["config", "internal/adl/settings", "internal/authz"].map(|path| project.import(path)).to_vec();
    if !entries.is_empty() {
        own.push(project.import("tools"));
    }
    for (key, service) in services {
        let is_it = |inject: &Inject| matches!(inject, Inject::Service(wanted) if wanted == key);
        if plan.tools.iter().any(|tool| tool.inject.iter().any(is_it)) {
            let Service { alias, factory, .. } = service;
            own.push(service.import.clone());
            steps.push(step(&format!("{alias}Instance"), &format!("{alias}.{factory}(logger, cfg)")));
        }
    }
    out.generated("internal/adl/registry/registry.go", registry(&own, &steps.concat(), &entries.concat()));
}

fn step(variable: &str, call: &str) -> String {
    format!("\t{variable}, err := {call}\n\tif err != nil {{\n\t\treturn nil, err\n\t}}\n")
}

fn list(parameters: &[Parameter], item: impl Fn(&Parameter) -> String) -> String {
    parameters.iter().map(item).collect::<Vec<_>>().join(", ")
}

fn parameters(project: &Project<'_>, tool: &OwnTool<'_>, services: &Services) -> Vec<Parameter> {
    let mut scope = Scope::with(&RESERVED.replace(" cfg ", " ").replace(" logger ", " "));
    let config = project.import("config");
    let parameter = |inject: &Inject| match inject {
        Inject::Config => ["cfg", "*config.Config", &config, "cfg", "&config.Config{}"].map(str::to_owned),
        Inject::Section(section) => {
            let field = exported(&project.plan.names, section);
            let name = format!("{}{}Config", field[..1].to_lowercase(), &field[1..]);
            let kind = format!("config.{field}Config");
            [name, format!("*{kind}"), config.clone(), format!("&cfg.{field}"), format!("&{kind}{{}}")]
        }
        Inject::Service(key) if services.contains_key(key) => {
            let Service { alias, import, interface, .. } = &services[key];
            [
                alias.clone(),
                format!("{alias}.{interface}"),
                import.clone(),
                format!("{alias}Instance"),
                "nil".to_owned(),
            ]
        }
        Inject::Logger | Inject::Service(_) => {
            ["logger", "*zap.Logger", ZAP, "logger", "zap.NewNop()"].map(str::to_owned)
        }
    };
    let rows = tool.inject.iter().map(parameter);
    rows.map(|[name, kind, import, value, test_value]| Parameter {
        name: scope.unique(&name),
        kind,
        import,
        value,
        test_value,
    })
    .collect()
}

/// Splits the parameters' imports into third-party ones and the project's own.
fn needed<'a>(parameters: impl Iterator<Item = &'a Parameter>) -> (Vec<String>, Vec<String>) {
    parameters.map(|parameter| parameter.import.clone()).partition(|import| import == ZAP)
}

fn stub(project: &Project<'_>, tool: &OwnTool<'_>, name: &str, parameters: &[Parameter]) -> String {
    let (mut others, mut own) = needed(parameters.iter());
    others.push(SERVER.to_owned());
    own.extend(["internal/adl/agent", "internal/adl/arguments"].map(|path| project.import(path)));
    let rows: Vec<_> = parameters.iter().map(|p| [p.name.clone(), p.kind.clone(), String::new()]).collect();
    format!(
        r#"package tools

{imports}
// {name}Tool holds what the manifest injects. This file is yours to edit.
{structure}
// New{name}Tool takes the tool's name, description and schema from the manifest.
func New{name}Tool({signature}) server.Tool {{
	tool := &{name}Tool{{{values}}}
	return agent.NewTool({id}, tool.{name}Handler)
}}

// {name}Handler gets arguments that fit the schema. The model reads its result or error.
func (t *{name}Tool) {name}Handler(ctx context.Context, args map[string]any) (string, error) {{
	var input arguments.{name}
	if err := agent.DecodeArguments(args, &input); err != nil {{
		return "", err
	}}
	return "", agent.NotImplemented({id}) // TODO(adl): do the work with input.
}}
"#,
        imports = imports(&[&[quoted("context")], &others, &own]),
        structure = structure(&format!("{name}Tool"), &rows),
        signature = list(parameters, |p| format!("{} {}", p.name, p.kind)),
        values = list(parameters, |p| format!("{0}: {0}", p.name)),
        id = quoted(tool.id),
    )
}

fn starter_test(project: &Project<'_>, name: &str, parameters: &[Parameter]) -> String {
    let (others, mut own) = needed(parameters.iter().filter(|p| p.test_value != "nil"));
    own.extend(["internal/adl/agent", "tools"].map(|path| project.import(path)));
    format!(
        r"package tools_test

{imports}
// Add tests that call tool.Execute once the tool is filled in.
func Test{name}ToolHasAUsableSchema(t *testing.T) {{
	tool := tools.New{name}Tool({values})
	if _, err := agent.CompileSchema(tool); err != nil {{
		t.Fatal(err)
	}}
}}
",
        imports = imports(&[&[quoted("testing")], &others, &own]),
        values = list(parameters, |p| p.test_value.clone()),
    )
}

fn registry(own: &[String], steps: &str, entries: &str) -> String {
    let imports = imports(&[&[quoted("context")], &[SERVER, ZAP].map(str::to_owned), own]);
    let line_break = if entries.is_empty() { "" } else { "\n" };
    let indent = if entries.is_empty() { "" } else { "\t" };
    generated(&format!(
        r#"// Package registry connects the project's own code to the runtime.
package registry

{imports}
// Tools builds each injected service once, then the tools.
func Tools(ctx context.Context, logger *zap.Logger, cfg *config.Config) ([]server.Tool, error) {{
{steps}	return []server.Tool{{{line_break}{entries}{indent}}}, nil
}}

// BeforeTool is the project's authorization hook.
func BeforeTool(logger *zap.Logger) server.BeforeToolCallback {{
	return authz.BeforeTool(logger, authz.AuthzMode(settings.Text("A2A_AUTHZ_MODE", "allow-all")))
}}
"#
    ))
}
