//! `spec.development.sandbox`: environments to work in, each with its own switch.

mod compose;
mod devcontainer;
mod flox;
mod image;

use adl_diagnostics::wording::code;
use adl_model::Dependency;

use crate::context::{Context, is_on};
use crate::output::Output;

/// A coding agent, as each kind of sandbox installs it.
struct Assistant {
    npm: &'static str,
    /// A package of the Flox catalog, or a flake.
    flox: &'static str,
}

/// What every sandbox installs beside the toolchain.
struct Contents {
    deps: Vec<Dependency>,
    assistants: Vec<Assistant>,
}

pub(crate) fn render(cx: &Context<'_>, out: &mut Output) {
    let Some(development) = &cx.manifest.spec.development else { return };
    let sandbox = development.sandbox.clone().unwrap_or_default();
    let [has_flox, has_devcontainer, has_compose] =
        [&sandbox.flox, &sandbox.devcontainer, &sandbox.docker_compose].map(is_on);
    let entries = development.deps.as_deref().unwrap_or_default();
    if !(has_flox || has_devcontainer || has_compose) {
        if !entries.is_empty() {
            out.unsupported(
                "/spec/development/deps",
                "no sandbox is on, so nothing installs these",
                "switch one on under `development.sandbox`",
            );
        }
        return;
    }
    let contents = Contents { deps: dependencies(entries, out), assistants: assistants(cx) };
    if has_flox {
        flox::render(cx, &contents, out);
    }
    if has_devcontainer || has_compose {
        image::render(cx, &contents, out);
    }
    if has_devcontainer {
        devcontainer::render(cx, out);
    }
    if has_compose {
        compose::render(cx, out);
    }
}

/// Sorted by name. The first entry for a name counts; validation has warned of the others.
fn dependencies(entries: &[String], out: &mut Output) -> Vec<Dependency> {
    let is_made_of =
        |text: &str, marks: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c));
    let mut deps: Vec<Dependency> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let parsed = Dependency::parse(entry).ok().filter(|dep| {
            !dep.name().starts_with('-')
                && is_made_of(dep.name(), "._+-/:@")
                && is_made_of(dep.version(), "._+-:~^<>=*")
        });
        match parsed {
            Some(dep) if deps.iter().any(|other| other.name() == dep.name()) => {}
            Some(dep) => deps.push(dep),
            None => out.unsupported(
                &format!("/spec/development/deps/{index}"),
                format!("{} names no package and version, so it is left out", code(entry)),
                "write it like `kubectl@1.31.0`",
            ),
        }
    }
    deps.sort_by(|a, b| a.name().cmp(b.name()));
    deps
}

fn assistants(cx: &Context<'_>) -> Vec<Assistant> {
    let development = cx.manifest.spec.development.as_ref();
    let Some(all) = development.and_then(|development| development.ai.as_ref()?.orchestrators.as_ref())
    else {
        return Vec::new();
    };
    let known = [
        (
            all.claudecode.as_ref().is_some_and(|each| each.enabled),
            "@anthropic-ai/claude-code",
            "claude-code",
        ),
        (is_on(&all.codex), "@openai/codex", "codex"),
        (is_on(&all.gemini), "@google/gemini-cli", "gemini-cli"),
        (is_on(&all.opencode), "opencode-ai", "opencode"),
        (
            all.infer.as_ref().is_some_and(|each| each.enabled),
            "@inference-gateway/cli",
            "github:inference-gateway/cli",
        ),
    ];
    known
        .into_iter()
        .filter(|&(is_enabled, ..)| is_enabled)
        .map(|(_, npm, flox)| Assistant { npm, flox })
        .collect()
}
