use adl_model::Manifest;

use crate::output::Output;
use crate::plan::Plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Go,
    Rust,
    TypeScript,
}

/// All that differs between languages.
#[derive(Debug)]
pub(crate) struct Target {
    pub(crate) language: Language,
    pub(crate) name: &'static str,
    /// The official container image of its toolchain.
    pub(crate) image: &'static str,
    pub(crate) toolchain: fn(&Manifest) -> Option<String>,
    pub(crate) render: fn(&Plan<'_>, &mut Output),
    pub(crate) commands: Commands,
    /// What runs after writing, unless the manifest has hooks of its own.
    pub(crate) default_hooks: &'static [&'static str],
    pub(crate) gitignore: &'static str,
    pub(crate) dependency_file: &'static str,
    /// Ours merged into the user's: what they added or raised stays. Their bytes if nothing is due.
    pub(crate) merge_dependencies: fn(existing: &str, ours: &str) -> Result<String, String>,
    /// The file that starts the server.
    pub(crate) entry_point: &'static str,
    /// Why the user's stub no longer builds, as far as a fresh one shows.
    pub(crate) stale_stub: fn(theirs: &str, ours: &str) -> Option<String>,
}

/// Shell lines for the Taskfile and the README.
#[derive(Debug)]
pub(crate) struct Commands {
    pub(crate) install: &'static str,
    pub(crate) build: &'static str,
    pub(crate) run: &'static str,
    pub(crate) test: &'static str,
    pub(crate) cover: &'static str,
    pub(crate) fmt: &'static str,
    pub(crate) lint: &'static str,
    pub(crate) clean: &'static str,
}

impl Target {
    pub(crate) fn of(manifest: &Manifest) -> Option<&'static Self> {
        let language = &manifest.spec.language;
        (language.go.as_ref().map(|_| &crate::go::TARGET))
            .or(language.rust.as_ref().map(|_| &crate::rust::TARGET))
            .or(language.typescript.as_ref().map(|_| &crate::typescript::TARGET))
    }
}
