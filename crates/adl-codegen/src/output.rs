use std::collections::BTreeMap;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Pointer};
use adl_source::Value;

use crate::plan::pointer;
use crate::rules::{GENERATE_NAME, GENERATE_UNSUPPORTED};
use crate::text::HEADER;

/// One file of a project.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// From the project's root, with `/`.
    pub path: String,
    /// Its content.
    pub bytes: Vec<u8>,
    /// Who may change it.
    pub ownership: Ownership,
    /// Whether it is a script.
    pub is_executable: bool,
}

/// A symbolic link in a project.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// From the project's root, with `/`.
    pub path: String,
    /// Where it leads, from its own folder.
    pub target: String,
}

/// Who may change a file once it exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ownership {
    /// The generator, which refreshes it.
    Generated,
    /// The user. It is written once.
    Stub,
    /// Both: the generator adds and raises dependencies, and keeps the rest.
    Dependencies,
}

#[derive(Default)]
pub(crate) struct Output {
    /// By path in lower case, since some file systems ignore case.
    files: BTreeMap<String, File>,
    findings: Vec<Diagnostic>,
    pub(crate) links: Vec<Link>,
    /// What the user must do that no line of the manifest is the cause of.
    pub(crate) cautions: Vec<String>,
    /// For the Taskfile: a name, a description and a command.
    pub(crate) tasks: Vec<[String; 3]>,
    /// Lines for `.gitignore`.
    pub(crate) untracked: String,
}

impl Output {
    pub(crate) fn generated(&mut self, path: impl Into<String>, text: impl Into<Vec<u8>>) {
        self.add(File::new(path, text, Ownership::Generated), None);
    }

    pub(crate) fn stub(&mut self, path: impl Into<String>, text: impl Into<Vec<u8>>) {
        self.add(File::new(path, text, Ownership::Stub), None);
    }

    pub(crate) fn dependencies(&mut self, path: impl Into<String>, text: impl Into<Vec<u8>>) {
        self.add(File::new(path, text, Ownership::Dependencies), None);
    }

    pub(crate) fn script(&mut self, path: &str, text: String) {
        self.add(File { is_executable: true, ..File::new(path, text, Ownership::Generated) }, None);
    }

    pub(crate) fn yaml(&mut self, path: &str, value: &Value) {
        self.generated(path, format!("# {HEADER}\n{}", value.to_yaml()));
    }

    /// `command` must hold no text of the manifest: Task reads it as a template.
    pub(crate) fn task(&mut self, name: &str, description: &str, command: &str) {
        self.tasks.push([name, description, command].map(str::to_owned));
    }

    pub(crate) fn caution(&mut self, text: &str) {
        self.cautions.push(text.to_owned());
    }

    /// Warns that the setting at the pointer `at` has no effect.
    pub(crate) fn unsupported(&mut self, at: &str, message: impl Into<String>, help: &str) {
        self.report(
            Diagnostic::new(&GENERATE_UNSUPPORTED, message).with_pointer(pointer(at)).with_help(help),
        );
    }

    pub(crate) fn report(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }

    /// Adds a file whose path comes from the manifest at `origin`.
    pub(crate) fn add(&mut self, file: File, origin: Option<Pointer>) {
        let key = file.path.to_lowercase();
        let folder = format!("{key}/");
        let is_taken = self.files.contains_key(&key)
            || key.match_indices('/').any(|(end, _)| self.files.contains_key(&key[..end]))
            || self.files.range(folder.clone()..).next().is_some_and(|(other, _)| other.starts_with(&folder));
        let problem = match (is_portable(&file.path), is_taken) {
            (false, _) => "is no path that stays inside the project on every system",
            (true, true) => "collides with another file of the project",
            (true, false) => return drop(self.files.insert(key, file)),
        };
        let finding = Diagnostic::new(&GENERATE_NAME, format!("{} {problem}", code(&file.path)));
        self.report(
            finding
                .with_pointer(origin.unwrap_or_else(|| Pointer::root().key("spec")))
                .with_help("choose another name"),
        );
    }

    pub(crate) fn finish(self) -> (Vec<File>, Vec<Diagnostic>) {
        let mut files: Vec<File> = self.files.into_values().collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        (files, self.findings)
    }
}

impl File {
    pub(crate) fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>, ownership: Ownership) -> Self {
        Self { path: path.into(), bytes: bytes.into(), ownership, is_executable: false }
    }
}

pub(crate) fn is_portable(path: &str) -> bool {
    let is_name = |name: &str| {
        !matches!(name.trim(), "" | "." | "..")
            && !name.eq_ignore_ascii_case(".git")
            && name.len() <= 255
            && !name.contains(|c: char| c.is_control() || c == '\\' || c == ':')
    };
    path.split('/').all(is_name) && !path.to_lowercase().starts_with(".adl/generated.")
}
