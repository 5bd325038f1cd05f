//! A skill's folder in memory.

use std::collections::BTreeSet;

use adl_diagnostics::wording::code;

use crate::{SkillError, SkillFile};

pub(crate) const SKILL_FILE: &str = "SKILL.md";
pub(crate) const MAX_FILES: usize = 500;
pub(crate) const MAX_TOTAL_BYTES: usize = 32 << 20;

/// One file of a skill.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct File {
    /// From the skill's folder, with `/`.
    pub path: String,
    /// Its content.
    pub bytes: Vec<u8>,
    /// Whether it may be run.
    pub is_executable: bool,
}

impl File {
    /// A file that is not executable.
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into(), is_executable: false }
    }
}

/// A skill with all its files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fetched {
    /// The id in the manifest, which names the skill's folder.
    pub id: String,
    /// What its `SKILL.md` says.
    pub skill: SkillFile,
    /// Its files, sorted by path.
    pub files: Vec<File>,
}

impl Fetched {
    /// Fails without a readable `SKILL.md`, above 500 files or 32 MiB, and on a path that leaves the
    /// folder or clashes with another.
    pub fn new(id: impl Into<String>, mut files: Vec<File>) -> Result<Self, SkillError> {
        let id = id.into();
        if !is_name(&id) {
            return Err(SkillError(format!("{} cannot name a folder", code(&id))));
        }
        files.sort();
        check_paths(&files.iter().map(|file| file.path.as_str()).collect::<Vec<_>>())?;
        check_size(files.iter().map(|file| file.bytes.len()).sum())?;
        let File { bytes, .. } = files
            .iter()
            .find(|file| file.path == SKILL_FILE)
            .ok_or_else(|| SkillError(format!("the folder has no {SKILL_FILE}")))?;
        Ok(Self { id, skill: SkillFile::parse(bytes)?, files })
    }
}

pub(crate) fn check_size(bytes: usize) -> Result<(), SkillError> {
    if bytes > MAX_TOTAL_BYTES {
        return Err(SkillError(format!("its files are larger than {} MiB in all", MAX_TOTAL_BYTES >> 20)));
    }
    Ok(())
}

pub(crate) fn check_paths(paths: &[&str]) -> Result<(), SkillError> {
    if paths.len() > MAX_FILES {
        return Err(SkillError(format!("it has {} files, and the limit is {MAX_FILES}", paths.len())));
    }
    if let Some(path) = paths.iter().find(|path| path.len() > 1024 || !path.split('/').all(is_name)) {
        return Err(SkillError(format!("{} is no safe path inside the skill's folder", code(path))));
    }
    // Some file systems ignore case.
    let clash = |path: &str| SkillError(format!("{} clashes with another of its paths", code(path)));
    let mut seen = BTreeSet::new();
    if let Some(path) = paths.iter().find(|path| !seen.insert(path.to_lowercase())) {
        return Err(clash(path));
    }
    let is_below_a_file =
        |path: &str| path.match_indices('/').any(|(at, _)| seen.contains(&path[..at].to_lowercase()));
    paths.iter().find(|path| is_below_a_file(path)).map_or(Ok(()), |path| Err(clash(path)))
}

/// Windows drops final dots and spaces, and git would obey a `.git` folder.
fn is_name(segment: &str) -> bool {
    let kept = segment.trim_end_matches(['.', ' ']);
    !kept.is_empty()
        && !kept.eq_ignore_ascii_case(".git")
        && !segment.contains(|c: char| c.is_control() || matches!(c, '/' | '\\' | ':'))
}
