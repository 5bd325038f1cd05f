//! What the coding agents' workflows share.

use super::Assistant;
use crate::context::Context;
use crate::scm::actions::{self, App, CHECKOUT};
use crate::scm::template::fill;
use crate::target::Language;

const WRITES: [&str; 3] = ["contents", "issues", "pull-requests"];

/// A job's `if`. It leaves out bots, so that one agent's reply can't call another.
pub(super) fn guard(assistant: &Assistant) -> String {
    format!(
        r#"if: >-
  contains(github.event.comment.body, '@{}')
  && contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association)
  && github.event.comment.user.type != 'Bot'"#,
        assistant.name
    )
}

pub(super) fn app_step(app: Option<&App>) -> String {
    app.map(|app| app.step(&WRITES)).unwrap_or_default()
}

/// A workflow in which the steps `work` edit files without a token, and a second job pushes and replies.
///
/// They read `$RUNNER_TEMP/prompt.md` and write `$RUNNER_TEMP/result/reply.md`.
pub(super) fn relay(assistant: &Assistant, cx: &Context<'_>, app: Option<&App>, work: &str) -> String {
    let mut toolchain = actions::toolchain(cx);
    if cx.target.language != Language::TypeScript {
        toolchain += &actions::node("24");
    }
    let (permissions, token) = match app {
        Some(_) => ("contents: read".to_owned(), App::TOKEN),
        None => (WRITES.map(|name| format!("{name}: write\n")).concat(), "${{ github.token }}"),
    };
    fill(
        include_str!("../../templates/assistants/relay.yml"),
        &[
            ("NAME", assistant.name),
            ("TITLE", assistant.title),
            ("GUARD", &guard(assistant)),
            ("CHECKOUT", CHECKOUT),
            ("TOOLCHAIN", &toolchain),
            ("WORK", work),
            ("PERMISSIONS", &permissions),
            ("APP", &app_step(app)),
            ("TOKEN", token),
        ],
    )
}
