//! `spec.development.ai`: a guide and a workflow for each coding agent. Each has its own module.

mod claudecode;
mod codex;
mod gemini;
mod guide;
mod infer;
mod opencode;
mod workflow;

use std::collections::BTreeSet;

use adl_model::{Orchestrators, ScmProvider};

use crate::context::Context;
use crate::output::{Link, Output};
use crate::scm::actions::{App, secret_name};
use crate::scm::template;

const ALL: [&Assistant; 5] =
    [&claudecode::ASSISTANT, &codex::ASSISTANT, &gemini::ASSISTANT, &opencode::ASSISTANT, &infer::ASSISTANT];

struct Assistant {
    /// Under `orchestrators`.
    key: &'static str,
    /// Its workflow's file, and the word after `@` that calls it.
    name: &'static str,
    title: &'static str,
    guide: &'static str,
    /// Where it looks for skills, one folder down, if not in `.agents/skills`.
    skills: Option<&'static str>,
    is_on: fn(&Orchestrators) -> bool,
    /// If it acts as a GitHub App: the secrets of the id and of the key, each as named and by default.
    app: fn(&Orchestrators) -> Option<[[String; 2]; 2]>,
    workflow: fn(&Assistant, &Context<'_>, Option<&App>) -> String,
}

fn orchestrators<'a>(cx: &Context<'a>) -> Option<&'a Orchestrators> {
    cx.manifest.spec.development.as_ref()?.ai.as_ref()?.orchestrators.as_ref()
}

/// The name of each one that is on.
pub(crate) fn enabled(cx: &Context<'_>) -> impl Iterator<Item = &'static str> {
    let settings = orchestrators(cx);
    ALL.into_iter().filter(move |each| settings.is_some_and(each.is_on)).map(|each| each.name)
}

pub(crate) fn render(cx: &Context<'_>, out: &mut Output) {
    let Some(settings) = orchestrators(cx) else { return };
    let is_github = cx.manifest.spec.scm.as_ref().is_none_or(|scm| scm.provider() == ScmProvider::GitHub);
    let mut guides = BTreeSet::new();
    for assistant in ALL {
        let at = format!("/spec/development/ai/orchestrators/{}", assistant.key);
        let is_on = (assistant.is_on)(settings);
        let app = (assistant.app)(settings).map(|[id, key]| App {
            id: secret(&id, &format!("{at}/appIdSecret"), is_on && is_github, out),
            key: secret(&key, &format!("{at}/appPrivateKeySecret"), is_on && is_github, out),
        });
        if !is_on {
            continue;
        }
        guides.insert(assistant.guide);
        if let Some(path) = assistant.skills.filter(|_| !cx.manifest.spec.skills().is_empty()) {
            out.links.push(Link { path: path.to_owned(), target: "../.agents/skills".to_owned() });
        }
        if is_github {
            let path = format!(".github/workflows/{}.yml", assistant.name);
            template::write(&path, &(assistant.workflow)(assistant, cx, app.as_ref()), out);
        } else {
            let message = format!("{} gets its guide, but a workflow on GitHub only", assistant.title);
            out.unsupported(&format!("{at}/enabled"), message, "run it on your own machine");
        }
    }
    for path in guides {
        out.generated(path, guide::text(cx));
    }
}

fn secret([named, default]: &[String; 2], at: &str, is_read: bool, out: &mut Output) -> String {
    if is_read {
        return secret_name(named, at, out);
    }
    if named != default {
        out.unsupported(at, "no workflow reads this secret", "it needs GitHub and `enabled: true`");
    }
    default.clone()
}
