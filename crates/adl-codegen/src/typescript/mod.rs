//! TypeScript projects: the official A2A SDK on the wire, the ADK's types in users' files.

mod arguments;
mod config;
mod package;
mod services;
mod syntax;
mod tools;

use std::collections::HashMap;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Pointer};
use adl_model::DeploymentType;

use crate::output::Output;
use crate::plan::Plan;
use crate::rules::GENERATE_NAME;
use crate::target::{Commands, Language, Target};
use crate::text::HEADER;

const INSTALL: &str = "if test -f pnpm-lock.yaml; then pnpm install; else npm install; fi";

pub(crate) static TARGET: Target = Target {
    language: Language::TypeScript,
    name: "TypeScript",
    image: "node",
    toolchain: |manifest| Some(package::toolchain(&manifest.spec.language.typescript.as_ref()?.node_version)),
    render,
    commands: Commands {
        install: INSTALL,
        build: "npm run build",
        run: "npm run build && npm start",
        test: "npm test",
        cover: "npm run test:cover",
        fmt: "npm run format",
        lint: "npm run lint",
        clean: "rm -rf dist",
    },
    default_hooks: &[if cfg!(windows) { "npm install" } else { INSTALL }],
    gitignore: "node_modules\n/dist/\n",
    dependency_file: "package.json",
    merge_dependencies: package::merge,
    entry_point: "src/index.ts",
    stale_stub: |_, _| None,
};

macro_rules! template {
    ($path:literal) => {
        ($path, include_str!(concat!("../../templates/typescript/", $path)))
    };
}

/// The sources that are the same in every project.
const RUNTIME: &[(&str, &str)] = &[
    template!("src/index.ts"),
    template!("src/logger.ts"),
    template!("src/runtime/agent.ts"),
    template!("src/runtime/artifacts.ts"),
    template!("src/runtime/assemble.ts"),
    template!("src/runtime/auth.ts"),
    template!("src/runtime/authz.ts"),
    template!("src/runtime/builtins.test.ts"),
    template!("src/runtime/builtins/bash.ts"),
    template!("src/runtime/builtins/fetch.ts"),
    template!("src/runtime/builtins/files.ts"),
    template!("src/runtime/builtins/index.ts"),
    template!("src/runtime/builtins/roots.ts"),
    template!("src/runtime/card.ts"),
    template!("src/runtime/config.ts"),
    template!("src/runtime/executor.ts"),
    template!("src/runtime/main.ts"),
    template!("src/runtime/mcp.ts"),
    template!("src/runtime/model.ts"),
    template!("src/runtime/observe.ts"),
    template!("src/runtime/schema.ts"),
    template!("src/runtime/server.ts"),
    template!("src/runtime/settings.ts"),
    template!("src/runtime/skills.ts"),
    template!("src/runtime/telemetry.ts"),
    template!("src/runtime/testing.ts"),
    template!("src/runtime/toolbox.ts"),
];

/// What the serverless platforms share.
const SERVERLESS: [(&str, &str); 2] =
    [template!("src/runtime/serverless/handler.ts"), template!("src/runtime/serverless/rpc.ts")];

/// What a serverless platform adds to the project.
struct Adapter {
    source: (&'static str, &'static str),
    /// The package that it imports, with its version.
    dependency: (&'static str, &'static str),
}

fn adapter(plan: &Plan<'_>) -> Option<Adapter> {
    match plan.manifest.spec.deployment.as_ref()?.kind.as_ref()? {
        DeploymentType::Vercel => Some(Adapter {
            source: template!("src/runtime/serverless/vercel.ts"),
            dependency: ("@vercel/functions", "^3.13.0"),
        }),
        DeploymentType::Cloudflare => Some(Adapter {
            source: template!("src/runtime/serverless/cloudflare.ts"),
            dependency: ("@cfworker/json-schema", "^4.1.8"),
        }),
        _ => None,
    }
}

/// The same in every project at first, and then the user's.
const STARTERS: &[(&str, &str)] =
    &[template!("biome.json"), template!("pnpm-workspace.yaml"), template!("src/authz.ts")];

fn render(plan: &Plan<'_>, out: &mut Output) {
    for (path, source) in RUNTIME {
        out.generated(*path, with_header(source));
    }
    let adapter = adapter(plan);
    for (path, source) in adapter.iter().flat_map(|adapter| SERVERLESS.into_iter().chain([adapter.source])) {
        out.generated(path, with_header(source));
    }
    for (path, text) in STARTERS {
        out.stub(*path, *text);
    }
    let (path, text) = template!("tsconfig.json");
    out.generated(path, text);
    out.generated("src/settings.json", syntax::json_file(&plan.settings));
    package::render(plan, adapter.map(|adapter| adapter.dependency), out);
    config::render(plan, out);
    services::render(plan, out);
    tools::render(plan, out);
}

fn with_header(source: &str) -> String {
    format!("// {HEADER}\n\n{source}")
}

/// The name of a tool's or a service's file, without `.ts`.
fn file_stem(name: &str) -> String {
    name.replace('-', "_")
}

fn refuse_name(pointer: Pointer, message: String, out: &mut Output) {
    out.report(
        Diagnostic::new(&GENERATE_NAME, message).with_pointer(pointer).with_help("choose another name"),
    );
}

/// The names taken in one place, each with the part of the manifest that it comes from.
#[derive(Default)]
struct Taken(HashMap<String, Pointer>);

impl Taken {
    /// Takes `name`, or reports who has it.
    fn take(&mut self, name: &str, pointer: &Pointer, out: &mut Output) -> bool {
        let Some(other) = self.0.insert(name.to_owned(), pointer.clone()) else { return true };
        let message =
            format!("this name gives {} in TypeScript, as does {}", code(name), code(&other.dotted()));
        refuse_name(pointer.clone(), message, out);
        false
    }

    /// Takes the file for `name`, whatever its case, if an import can name it.
    fn take_file(&mut self, name: &str, pointer: &Pointer, out: &mut Output) -> bool {
        let stem = file_stem(name);
        if stem.is_empty() || !stem.chars().all(|c| c.is_alphanumeric() || c == '_') {
            refuse_name(pointer.clone(), format!("{} cannot name a TypeScript file", code(name)), out);
            return false;
        }
        self.take(&format!("{}.ts", stem.to_lowercase()), pointer, out)
    }
}
