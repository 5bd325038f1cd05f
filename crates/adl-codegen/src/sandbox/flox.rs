//! A Flox environment.

use adl_source::{Map, Value};

use super::Contents;
use crate::context::Context;
use crate::output::Output;
use crate::settings::object;
use crate::target::Language;
use crate::text::HEADER;

pub(super) fn render(cx: &Context<'_>, contents: &Contents, out: &mut Output) {
    let node = format!("nodejs_{}", cx.toolchain.split('.').next().unwrap_or_default());
    let (compiler, companions): (&str, &[&str]) = match cx.target.language {
        Language::Go => ("go", &[]),
        Language::Rust => ("rustc", &["cargo", "clippy", "rustfmt", "gcc"]),
        Language::TypeScript => (&node, &[]),
    };
    // A group resolves against one snapshot of the catalog, so each pinned version needs its own.
    let mut packages = Map::from_iter([(
        compiler.to_owned(),
        package(compiler, Some(&format!("^{}", cx.toolchain)), "toolchain"),
    )]);
    packages.extend(companions.iter().map(|&name| (name.to_owned(), package(name, None, "toolchain"))));
    packages.extend(
        ["go-task", "git", "docker-client"].map(|name| (name.to_owned(), package(name, None, "tools"))),
    );
    for name in contents.assistants.iter().map(|assistant| assistant.flox) {
        match name.strip_prefix("github:") {
            Some(path) => packages.insert(path.replace('/', "-"), format!("{{ flake = \"{name}\" }}")),
            None => packages.insert(name.to_owned(), package(name, None, name)),
        };
    }
    for dep in &contents.deps {
        let version = Some(dep.version()).filter(|&version| version != "latest");
        packages.insert(dep.name().to_owned(), package(dep.name(), version, dep.name()));
    }
    let install: String =
        packages.iter().map(|(id, package)| format!("{} = {package}\n", toml_edit::Key::new(id))).collect();
    out.generated(".flox/env/manifest.toml", format!("# {HEADER}\nversion = 1\n\n[install]\n{install}"));
    let environment =
        object([("name", cx.manifest.metadata.name.as_str().into()), ("version", Value::Number(1.into()))]);
    // Flox adds to this file.
    out.stub(".flox/env.json", environment.to_json());
    out.generated(".flox/.gitignore", "run/\ncache/\nlib/\nlog/\n!env/\n");
    out.generated(
        ".flox/.gitattributes",
        "env/manifest.lock linguist-generated=true linguist-language=JSON\n",
    );
}

fn package(path: &str, version: Option<&str>, group: &str) -> String {
    let fields = [("pkg-path", Some(path)), ("version", version), ("pkg-group", Some(group))];
    toml_edit::InlineTable::from_iter(fields.into_iter().filter_map(|(key, text)| Some((key, text?))))
        .to_string()
}
