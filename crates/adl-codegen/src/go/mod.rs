//! The Go target: the ADK's types for users' files, the official A2A and MCP SDKs for the wire.

mod arguments;
mod config;
mod go_mod;
mod services;
mod syntax;
mod tools;

use adl_diagnostics::Diagnostic;

use crate::output::Output;
use crate::plan::{Plan, pointer};
use crate::rules;
use crate::target::{Commands, Language, Target};
use crate::text::HEADER;

pub(crate) static TARGET: Target = Target {
    language: Language::Go,
    name: "Go",
    image: "golang",
    toolchain: |manifest| Some(go_mod::toolchain(manifest.spec.language.go.as_ref()?).to_owned()),
    render,
    commands: Commands {
        install: "go mod tidy",
        build: "go build -o bin/agent .",
        run: "go run . start",
        test: "go test ./...",
        cover: "go test -cover ./...",
        fmt: "go fmt ./...",
        lint: "go vet ./...",
        clean: "rm -rf bin",
    },
    default_hooks: &["go mod tidy"],
    gitignore: "/bin/\n*.test\n*.out\n",
    dependency_file: "go.mod",
    merge_dependencies: go_mod::merge,
    entry_point: "main.go",
    stale_stub,
};

/// The module path that the templates are written against.
const TEMPLATE_MODULE: &str = "example.com/agent";

macro_rules! runtime {
    ($($path:literal),* $(,)?) => {
        [$((concat!("internal/adl/", $path), include_str!(concat!("../../templates/go/", $path)))),*]
    };
}

const RUNTIME: [(&str, &str); 11] = runtime![
    "agent/agent.go",
    "agent/arguments.go",
    "agent/artifacts.go",
    "agent/auth.go",
    "agent/executor.go",
    "agent/mcp.go",
    "agent/model.go",
    "agent/routes.go",
    "agent/telemetry.go",
    "agent/tools.go",
    "settings/settings.go",
];

const BUILTINS: [(&str, &str); 5] = runtime![
    "builtin/bash.go",
    "builtin/builtin.go",
    "builtin/fetch.go",
    "builtin/files.go",
    "builtin/guards_test.go",
];

/// What every part of the rendering needs.
struct Project<'a> {
    plan: &'a Plan<'a>,
    module: &'a str,
}

impl Project<'_> {
    fn template(&self, source: &str) -> String {
        generated(&source.replace(TEMPLATE_MODULE, self.module))
    }

    fn import(&self, package: &str) -> String {
        format!("\"{}/{package}\"", self.module)
    }
}

/// A stub keeps its imports when the module is renamed.
fn stale_stub(theirs: &str, ours: &str) -> Option<String> {
    fn own_imports(source: &str) -> impl Iterator<Item = (&str, &str)> {
        let head = source.lines().take_while(|line| !line.starts_with("func ") && !line.starts_with("type "));
        head.filter_map(|line| line.split('"').nth(1)?.rsplit_once("/internal/"))
    }
    own_imports(ours).find_map(|(module, package)| {
        let (old, _) = own_imports(theirs).find(|&(other, same)| same == package && other != module)?;
        Some(format!("imports from the module {old}, which is now {module}; change its imports"))
    })
}

fn generated(source: &str) -> String {
    format!("// {HEADER}\n\n{source}")
}

fn render(plan: &Plan<'_>, out: &mut Output) {
    let Some(go) = &plan.manifest.spec.language.go else { return };
    if !syntax::is_module_path(&go.module) || syntax::is_reserved_path(&go.module) {
        out.report(
            Diagnostic::new(&rules::GENERATE_NAME, format!("{:?} can't name a Go module", go.module))
                .with_pointer(pointer("/spec/language/go/module"))
                .with_help("use a path such as `example.com/team/agent`"),
        );
        return;
    }
    let project = Project { plan, module: &go.module };
    go_mod::render(plan, go, out);
    out.generated("main.go", project.template(include_str!("../../templates/go/main.go")));
    let logger = project.template(include_str!("../../templates/go/logger.go"));
    out.generated("internal/logger/logger.go", logger);
    out.stub("internal/authz/authz.go", include_str!("../../templates/go/authz.go").to_owned());
    let builtins = if plan.builtins.is_empty() { &[][..] } else { &BUILTINS };
    for (path, source) in RUNTIME.iter().chain(builtins) {
        out.generated(*path, project.template(source));
    }
    out.generated("internal/adl/settings/settings.json", plan.settings.to_json());
    config::render(&project, out);
    let services = services::render(&project, out);
    tools::render(&project, &services, out);
}
