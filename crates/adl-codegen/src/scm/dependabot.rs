//! `.github/dependabot.yml`.

use super::pipeline::Pipeline;
use super::template::{sequence, write};
use crate::assistants;
use crate::context::is_on;
use crate::output::Output;
use crate::target::Language;

pub(super) fn render(pipeline: &Pipeline<'_>, out: &mut Output) {
    let cx = pipeline.cx;
    let language = match cx.target.language {
        Language::Go => "gomod",
        Language::Rust => "cargo",
        Language::TypeScript => "npm",
    };
    // An update to what the generator decides would fail `adl generate --check`.
    let own = [(pipeline.ci, "ci"), (pipeline.cd, "cd")]
        .into_iter()
        .filter_map(|(is_on, name)| is_on.then_some(name));
    let workflows: Vec<String> =
        own.chain(assistants::enabled(cx)).map(|name| format!(".github/workflows/{name}.yml")).collect();
    let excluded = if workflows.is_empty() {
        String::new()
    } else {
        format!("exclude-paths:\n{}", sequence(workflows.iter().map(String::as_str)))
    };
    let toolchain = format!("ignore:\n  - dependency-name: {}\n", cx.target.image);

    let mut text = "version: 2\nupdates:\n".to_owned();
    text += &entry(language, "");
    text += &entry("github-actions", &excluded);
    text += &entry("docker", &toolchain);
    let sandbox = cx.manifest.spec.development.as_ref().and_then(|development| development.sandbox.as_ref());
    if sandbox.is_some_and(|sandbox| is_on(&sandbox.devcontainer)) {
        text += &entry("devcontainers", "");
    }
    write(".github/dependabot.yml", &text, out);
}

fn entry(ecosystem: &str, more: &str) -> String {
    let more: String = more.lines().map(|line| format!("    {line}\n")).collect();
    format!(
        "  - package-ecosystem: {ecosystem}\n    directory: /\n    schedule:\n      interval: weekly\n{more}"
    )
}
