//! Walking one folder, in sorted order.
//!
//! The `ignore` crate matches the patterns. Its own walker would open a FIFO named `.gitignore`, and hang.

use std::ffi::OsString;
use std::fs::{FileType, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;

use super::config::Configs;
use crate::files;
use crate::outcome::Failure;

/// Matching takes some hundred times a pattern's size in memory.
const LARGEST_GITIGNORE: u64 = 256 << 10;

pub(super) enum Entry {
    /// A folder that the walk has entered, resolved.
    Folder(PathBuf),
    /// A regular file, or a link to one, with one of the wanted extensions.
    File { shown: PathBuf, location: PathBuf, is_link: bool },
}

pub(super) struct Walk<'a> {
    configs: &'a Configs,
    extensions: &'a [&'a str],
    /// The shown and the resolved path of the first folder, until it is entered.
    start: Option<(PathBuf, PathBuf)>,
    /// From the file system's root down. Those above the first folder lend only their `.gitignore`.
    folders: Vec<Folder>,
}

struct Folder {
    shown: PathBuf,
    /// Resolved: the walk follows no link to a folder.
    location: PathBuf,
    gitignore: Option<Gitignore>,
    /// Why its `.gitignore` is not used, until that is reported.
    fault: Option<Failure>,
    is_repository: bool,
    /// What is left to visit, last first.
    names: Vec<(OsString, FileType)>,
}

impl Folder {
    fn new(shown: PathBuf, location: PathBuf, names: Vec<(OsString, FileType)>) -> Self {
        let file = location.join(".gitignore");
        let size = file.metadata().ok().filter(Metadata::is_file).map(|found| found.len());
        let fault = size.filter(|&size| size > LARGEST_GITIGNORE).map(|_| {
            Failure::in_file(&file, "the file is larger than the limit of 256 KiB, so it is not used")
        });
        // Like git, pass over a line that is no valid pattern.
        let gitignore = (size.is_some() && fault.is_none()).then(|| Gitignore::new(file).0);
        Self { is_repository: location.join(".git").exists(), shown, location, gitignore, fault, names }
    }
}

impl<'a> Walk<'a> {
    pub(super) fn new(folder: &Path, extensions: &'a [&'a str], configs: &'a Configs) -> Self {
        let location = files::resolve(folder);
        let above =
            location.ancestors().skip(1).map(|path| Folder::new(PathBuf::new(), path.into(), Vec::new()));
        let mut folders: Vec<Folder> = above.collect();
        folders.reverse();
        Self { configs, extensions, start: Some((folder.to_owned(), location)), folders }
    }

    fn enter(&mut self, shown: PathBuf, location: PathBuf) -> Result<Entry, Failure> {
        let names = list(&shown).map_err(|error| Failure::unreadable(&shown, &error))?;
        let shown = shown.strip_prefix(".").unwrap_or(&shown).to_owned();
        self.folders.push(Folder::new(shown, location.clone(), names));
        Ok(Entry::Folder(location))
    }

    fn is_wanted(&self, location: &Path, kind: FileType) -> bool {
        let extension = location.extension().unwrap_or_default();
        let by_name = if kind.is_dir() {
            !location.ends_with(".git")
        } else {
            self.extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
        };
        by_name
            && !self.is_gitignored(location, kind.is_dir())
            && !matches!(self.configs.governing(location), Ok(Some(config)) if config.excludes(location))
    }

    /// The nearest `.gitignore` with a matching line decides. None above a repository's root counts.
    fn is_gitignored(&self, location: &Path, is_folder: bool) -> bool {
        for folder in self.folders.iter().rev() {
            match folder.gitignore.as_ref().map(|patterns| patterns.matched(location, is_folder)) {
                Some(verdict) if !verdict.is_none() => return verdict.is_ignore(),
                _ if folder.is_repository => break,
                _ => {}
            }
        }
        false
    }
}

impl Iterator for Walk<'_> {
    type Item = Result<Entry, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some((shown, location)) = self.start.take() {
            return Some(self.enter(shown, location));
        }
        loop {
            let folder = self.folders.last_mut()?;
            if let Some(fault) = folder.fault.take() {
                return Some(Err(fault));
            }
            let Some((name, kind)) = folder.names.pop() else {
                self.folders.pop();
                continue;
            };
            let (shown, location) = (folder.shown.join(&name), folder.location.join(&name));
            if !self.is_wanted(&location, kind) {
                continue;
            }
            if kind.is_dir() {
                return Some(self.enter(shown, location));
            }
            // Opening a FIFO or a device could block. A broken link can't, and may have to be reported.
            let is_link = kind.is_symlink();
            if kind.is_file() || (is_link && location.metadata().ok().is_none_or(|target| target.is_file())) {
                return Some(Ok(Entry::File { shown, location, is_link }));
            }
        }
    }
}

fn list(folder: &Path) -> io::Result<Vec<(OsString, FileType)>> {
    let entries =
        folder.read_dir()?.map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?))));
    let mut names = entries.collect::<io::Result<Vec<_>>>()?;
    names.sort_unstable_by(|(a, _), (b, _)| b.cmp(a));
    Ok(names)
}
