//! Steps that GitHub workflows share.

use adl_diagnostics::Diagnostic;
use adl_model::placeholder::{Piece, parse};

use crate::context::Context;
use crate::output::Output;
use crate::plan::pointer;
use crate::rules::GENERATE_NAME;
use crate::target::Language;

/// It ends in `with`, so that a template can add inputs.
pub(crate) const CHECKOUT: &str = "- uses: actions/checkout@v6\n  with:\n    persist-credentials: false\n";

pub(crate) fn node(version: &str) -> String {
    format!(
        "- uses: actions/setup-node@v6\n  with:\n    node-version: \"{version}\"\n    package-manager-cache: false\n"
    )
}

pub(crate) fn toolchain(cx: &Context<'_>) -> String {
    let version = &cx.toolchain;
    match cx.target.language {
        Language::Go => format!("- uses: actions/setup-go@v6\n  with:\n    go-version: \"{version}\"\n"),
        Language::Rust => {
            format!(
                "- run: rustup toolchain install {version} --profile minimal && rustup default {version}\n"
            )
        }
        Language::TypeScript => node(version),
    }
}

/// The names of the secrets that hold a GitHub App's client id and private key.
#[derive(Clone)]
pub(crate) struct App {
    pub(crate) id: String,
    pub(crate) key: String,
}

impl App {
    pub(crate) const TOKEN: &str = "${{ steps.app.outputs.token }}";

    /// The step that makes [`Self::TOKEN`], for this repository alone.
    pub(crate) fn step(&self, writes: &[&str]) -> String {
        let permissions: String =
            writes.iter().map(|name| format!("    permission-{name}: write\n")).collect();
        format!(
            "- uses: actions/create-github-app-token@v3
  id: app
  with:
    app-id: ${{{{ secrets.{} }}}}
    private-key: ${{{{ secrets.{} }}}}
{permissions}",
            self.id, self.key
        )
    }
}

/// The secret that `text`, at the pointer `at`, names as `NAME` or `${NAME}`. Anything else is an error.
pub(crate) fn secret_name(text: &str, at: &str, out: &mut Output) -> String {
    let name = match parse(text).collect::<Vec<_>>()[..] {
        [Piece::Variable(name)] => name,
        _ => text,
    };
    let is_name = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_name || is_reserved(name) {
        // The text is not repeated: it may be the secret itself.
        out.report(
            Diagnostic::new(&GENERATE_NAME, "this is no name that a GitHub secret can have")
                .with_pointer(pointer(at))
                .with_help("use letters, digits and `_`, and start with neither a digit nor `GITHUB_`"),
        );
    }
    name.to_owned()
}

pub(super) fn is_reserved(name: &str) -> bool {
    name.to_ascii_uppercase().starts_with("GITHUB_")
}
