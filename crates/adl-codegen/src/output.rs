use std::collections::BTreeMap;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Pointer};

use crate::rules::GENERATE_NAME;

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
