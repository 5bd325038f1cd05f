//! Rust projects.

mod arguments;
mod cargo;
mod config;
mod services;
mod syntax;
mod tools;

pub(crate) use self::cargo::is_package_name;
use crate::output::Output;
use crate::plan::Plan;
use crate::target::{Commands, Language, Target};
use crate::text::HEADER;

pub(crate) static TARGET: Target = Target {
    language: Language::Rust,
    name: "Rust",
    image: "rust",
    toolchain: |manifest| Some(cargo::toolchain(manifest.spec.language.rust.as_ref()?).to_owned()),
    render,
    commands: Commands {
        install: "cargo fetch",
        build: "cargo build --release",
        run: "cargo run -- start",
        test: "cargo test",
        cover: "cargo llvm-cov",
        fmt: "cargo fmt",
        lint: "cargo clippy --all-targets -- -D warnings",
        clean: "cargo clean",
    },
    default_hooks: &["cargo fmt"],
    gitignore: "/target/\n",
    dependency_file: "Cargo.toml",
    merge_dependencies: cargo::merge,
    entry_point: "src/main.rs",
    stale_stub: |_, _| None,
};

macro_rules! templates {
    ($($path:literal),* $(,)?) => {
        &[$((concat!("src/", $path), include_str!(concat!("../../templates/rust/", $path, ".in")))),*]
    };
}

/// The files that are the same in every project.
const RUNTIME: &[(&str, &str)] = templates![
    "main.rs",
    "runtime/agent.rs",
    "runtime/artifacts.rs",
    "runtime/auth.rs",
    "runtime/builtins/bash.rs",
    "runtime/builtins/fetch.rs",
    "runtime/builtins/files.rs",
    "runtime/builtins/mod.rs",
    "runtime/card.rs",
    "runtime/executor.rs",
    "runtime/mcp/connect.rs",
    "runtime/mcp/mod.rs",
    "runtime/mcp/sse.rs",
    "runtime/mod.rs",
    "runtime/model.rs",
    "runtime/oidc.rs",
    "runtime/server.rs",
    "runtime/settings.rs",
    "runtime/skills.rs",
    "runtime/telemetry.rs",
    "runtime/tool.rs",
];

fn render(plan: &Plan<'_>, out: &mut Output) {
    let Some(rust) = &plan.manifest.spec.language.rust else { return };
    cargo::render(plan, rust, out);
    for (path, source) in RUNTIME {
        generated(out, path, source);
    }
    for (name, source) in adl_guards::SOURCES {
        generated(out, &format!("src/runtime/builtins/{name}.rs"), source);
    }
    out.generated("src/runtime/settings.json", plan.settings.to_json());
    out.stub("src/authz.rs", include_str!("../../templates/rust/authz.rs.in"));
    // One style for every edition, and none inherited from a folder above.
    out.stub("rustfmt.toml", "style_edition = \"2024\"\n");
    let sections = config::render(plan, out);
    let services = services::render(plan, out);
    tools::render(plan, &sections, &services, out);
}

fn generated(out: &mut Output, path: &str, source: &str) {
    out.generated(path, format!("// {HEADER}\n\n{source}"));
}
