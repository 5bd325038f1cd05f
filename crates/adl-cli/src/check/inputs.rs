//! From the paths on the command line to the files to check: in their order, and each once.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Checker;
use super::config::{Config, Configs};
use super::walk::{Entry, Walk};
use crate::files;
use crate::outcome::Failure;

pub(super) struct Input {
    /// The path as the user knows it.
    pub(super) shown: PathBuf,
    /// The absolute path, for settings.
    pub(super) location: PathBuf,
    pub(super) origin: Origin,
    pub(super) config: Option<Arc<Config>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Stdin,
    /// Named by the user, or by a name that is always checked.
    Certain,
    /// Met in a walk, and checked only if its content is recognised.
    Candidate,
    /// A URL or a domain. `shown` may hold a password, and is never printed.
    Remote,
}

pub(super) struct Inputs<'a, C> {
    checker: &'a C,
    configs: &'a Configs,
    paths: std::slice::Iter<'a, PathBuf>,
    stdin_name: &'a Path,
    took_stdin: bool,
    walk: Option<Walk<'a>>,
    /// By resolved path, which hashes faster as a string.
    taken: HashMap<OsString, Origin>,
    /// The folder of the last file that was named, as written and resolved. A shell's glob names many in one.
    last_folder: Option<(OsString, PathBuf)>,
    walked_folders: HashSet<PathBuf>,
}

impl<'a, C: Checker> Inputs<'a, C> {
    pub(super) fn new(
        checker: &'a C,
        paths: &'a [PathBuf],
        stdin_name: Option<&'a Path>,
        configs: &'a Configs,
    ) -> Self {
        Self {
            checker,
            configs,
            paths: paths.iter(),
            stdin_name: stdin_name.unwrap_or(Path::new("<stdin>")),
            took_stdin: false,
            walk: None,
            taken: HashMap::new(),
            last_folder: None,
            walked_folders: HashSet::new(),
        }
    }

    /// Whether `path` is a folder that was walked, or is missing from one.
    pub(super) fn has_walked(&self, path: &Path) -> bool {
        let existing = path.ancestors().find_map(|path| path.canonicalize().ok());
        existing.is_some_and(|path| self.walked_folders.contains(&path))
    }

    fn named(&mut self, path: &Path) -> Option<Result<Input, Failure>> {
        if files::is_stdin(path) {
            let is_first = !mem::replace(&mut self.took_stdin, true);
            let name = self.stdin_name;
            return is_first.then(|| self.input(name.to_owned(), files::locate(name), Origin::Stdin));
        }
        if let Some(location) = self.locate_plain_file(path) {
            return self
                .take(location.clone(), Origin::Certain)
                .then(|| self.input(path.to_owned(), location, Origin::Certain));
        }
        if path.is_dir() {
            self.walk = Some(Walk::new(path, C::EXTENSIONS, self.configs));
            return None;
        }
        if path.symlink_metadata().is_err() && path.to_str().is_some_and(|text| self.checker.is_remote(text))
        {
            // It has the settings of the working directory.
            let location = files::locate(Path::new("<url>"));
            return self
                .take(path.to_owned(), Origin::Remote)
                .then(|| self.input(path.to_owned(), location, Origin::Remote));
        }
        self.take(files::resolve(path), Origin::Certain)
            .then(|| self.input(path.to_owned(), files::locate(path), Origin::Certain))
    }

    fn locate_plain_file(&mut self, path: &Path) -> Option<PathBuf> {
        let (folder, name) = path
            .parent()
            .zip(path.file_name())
            .filter(|_| path.symlink_metadata().is_ok_and(|found| found.is_file()))?;
        self.last_folder.take_if(|(written, _)| written != folder.as_os_str());
        let resolve = || (folder.into(), files::resolve(&Path::new(".").join(folder)));
        Some(self.last_folder.get_or_insert_with(resolve).1.join(name))
    }

    fn found(&mut self, entry: Entry) -> Option<Result<Input, Failure>> {
        let (shown, location, is_link) = match entry {
            Entry::File { shown, location, is_link } => (shown, location, is_link),
            Entry::Folder(folder) => {
                self.walked_folders.insert(folder);
                return None;
            }
        };
        let is_certain =
            location.file_name().is_some_and(|own| C::FILE_NAMES.iter().any(|name| own == *name));
        if is_link && !is_certain && !location.exists() {
            return None;
        }
        let origin = if is_certain { Origin::Certain } else { Origin::Candidate };
        let identity = if is_link { files::resolve(&location) } else { location.clone() };
        self.take(identity, origin).then(|| self.input(shown, location, origin))
    }

    /// Whether the file has yet to be checked.
    fn take(&mut self, file: PathBuf, origin: Origin) -> bool {
        let is_due = match (self.taken.get(file.as_os_str()), origin) {
            (None, _) => true,
            // A walk met it before, and checked it only if it recognised the content.
            (Some(Origin::Candidate), Origin::Certain) => {
                !files::read(&file).is_ok_and(|bytes| self.checker.recognises(&bytes))
            }
            (Some(_), _) => false,
        };
        if is_due {
            self.taken.insert(file.into(), origin);
        }
        is_due
    }

    fn input(&self, shown: PathBuf, location: PathBuf, origin: Origin) -> Result<Input, Failure> {
        Ok(Input { config: self.configs.governing(&location)?, shown, location, origin })
    }
}

impl<C: Checker> Iterator for Inputs<'_, C> {
    type Item = Result<Input, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let input = match self.walk.as_mut().and_then(Walk::next) {
                Some(Ok(entry)) => self.found(entry),
                Some(Err(failure)) => Some(Err(failure)),
                None => {
                    self.walk = None;
                    let path = self.paths.next()?;
                    self.named(path)
                }
            };
            if input.is_some() {
                return input;
            }
        }
    }
}
