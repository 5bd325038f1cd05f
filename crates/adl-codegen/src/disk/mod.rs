//! A project onto a folder that may already hold one, without losing anyone's work.
//!
//! [`Changes::new`] only reads. [`Changes::write`] makes all of the changes, or none.

mod adoption;
mod ignore;
mod record;
mod transaction;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use self::ignore::IgnoreList;
use self::record::Record;
use crate::{File, Flags, Link, Ownership, Project};

/// What happens to one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// It is new.
    Create,
    /// It is out of date, and is replaced.
    Update,
    /// It is up to date.
    Unchanged,
    /// It is the user's own, and stays.
    Owned,
    /// It is generated, but someone has changed it, so it stays.
    Edited,
    /// `.adl-ignore` lists it.
    Ignored,
    /// It was generated once and no longer is. It stays.
    Leftover,
}

/// One file's part in [`Changes`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// From the project's root, with `/`.
    pub path: String,
    /// What happens to it.
    pub action: Action,
    /// What the folder holds.
    pub old: Option<Vec<u8>>,
    /// What the manifest asks for.
    pub new: Vec<u8>,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Plain,
    Executable,
    /// Its content is where it leads.
    Link,
}

/// All that generating into a folder would do.
#[derive(Clone, Debug)]
pub struct Changes {
    root: PathBuf,
    files: Vec<Change>,
    record: Change,
    cautions: Vec<String>,
}

/// Why a folder could not be read or written. It is then as it was.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", .path.display())]
pub struct DiskError {
    path: PathBuf,
    cause: String,
}

impl DiskError {
    fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl Changes {
    /// Compares `project` with the folder `root`. With `overwrite`, edits to generated files are lost.
    ///
    /// # Errors
    /// If a file can't be read or merged, the record is damaged or from a newer release, or a
    /// symbolic link leads out of `root`.
    pub fn new(project: &Project, root: &Path, overwrite: bool) -> Result<Self, DiskError> {
        let (old_record, recorded) = read_record(root)?.unzip();
        let is_upstreams = recorded.is_none() && adoption::is_upstream_project(root);
        let (recorded, ignored) = (recorded.unwrap_or_default(), IgnoreList::load(root)?);
        let mut record = Record::default();
        record.flags = project.flags.clone();
        let mut files = Vec::new();
        for file in project.files() {
            let is_ignored = ignored.protects(&file.path);
            let old = if is_ignored { None } else { read(root, &file.path)? };
            let new = match (&old, file.ownership) {
                (Some(old), Ownership::Dependencies) => merge(project, old, file)
                    .map_err(|cause| DiskError::new(&root.join(&file.path), cause))?,
                _ => file.bytes.clone(),
            };
            let action = match (&old, file.ownership) {
                _ if is_ignored => Action::Ignored,
                (None, _) => Action::Create,
                (Some(old), _) if record::hash(old) == record::hash(&new) => Action::Unchanged,
                (Some(_), Ownership::Stub) => Action::Owned,
                (Some(_), Ownership::Dependencies) => Action::Update,
                // A stub that a generated file would now replace still holds the user's code.
                _ if recorded.is_stub(&file.path) => Action::Edited,
                (Some(old), _)
                    if overwrite
                        || recorded.is_untouched(&file.path, old)
                        || adoption::is_upstreams(&file.path, old, is_upstreams) =>
                {
                    Action::Update
                }
                (Some(_), _) => Action::Edited,
            };
            match action {
                Action::Edited | Action::Ignored => record.carry_over(&file.path, &recorded),
                _ => record.add(file),
            }
            files.push(Change {
                path: file.path.clone(),
                action,
                old,
                new,
                kind: if file.is_executable { Kind::Executable } else { Kind::Plain },
            });
        }

        let links = project.links.iter().filter(|link| cfg!(unix) && !ignored.protects(&link.path));
        files.extend(links.filter_map(|link| missing_link(root, link)));

        let mut leftovers: Vec<String> =
            recorded.paths().map(str::to_owned).chain(adoption::leftovers(root, project)).collect();
        leftovers.sort();
        leftovers.dedup();
        for path in leftovers
            .into_iter()
            .filter(|path| !project.files().iter().any(|file| file.path == *path) && root.join(path).exists())
        {
            record.carry_over(&path, &recorded);
            if !ignored.protects(&path) {
                files.push(Change {
                    path,
                    action: Action::Leftover,
                    old: None,
                    new: Vec::new(),
                    kind: Kind::Plain,
                });
            }
        }
        let new = record.to_bytes();
        let action = if old_record.as_deref().map(record::hash) == Some(record::hash(&new)) {
            Action::Unchanged
        } else {
            Action::Update
        };
        let record =
            Change { path: record::PATH.to_owned(), action, old: old_record, new, kind: Kind::Plain };
        let cautions =
            [project.cautions.clone(), ignored.cautions(), adoption::cautions(project, &files)].concat();
        Ok(Self { root: root.to_owned(), cautions, files, record })
    }

    /// Each file of the project, then each leftover.
    pub fn files(&self) -> &[Change] {
        &self.files
    }

    /// What may keep the project from working as its manifest says.
    pub fn cautions(&self) -> &[String] {
        &self.cautions
    }

    /// Creates and updates the files, and records them.
    ///
    /// # Errors
    /// If any can't be written. Then none is.
    pub fn write(&self) -> Result<(), DiskError> {
        let due = self
            .files
            .iter()
            .chain([&self.record])
            .filter(|change| matches!(change.action, Action::Create | Action::Update));
        transaction::write(&self.root, &due.collect::<Vec<_>>())
    }
}

impl Change {
    /// Whether the folder differs here from what the manifest asks for.
    pub fn is_drift(&self) -> bool {
        matches!(self.action, Action::Create | Action::Update | Action::Edited)
    }
}

/// The flags that the project in `root` was last generated with.
///
/// # Errors
/// If its record is damaged or from a newer release.
pub fn recorded_flags(root: &Path) -> Result<Flags, DiskError> {
    Ok(read_record(root)?.map(|(_, record)| record.flags).unwrap_or_default())
}

fn read_record(root: &Path) -> Result<Option<(Vec<u8>, Record)>, DiskError> {
    let Some(bytes) = read(root, record::PATH)? else { return Ok(None) };
    let record = Record::parse(&bytes).map_err(|cause| DiskError::new(&root.join(record::PATH), cause))?;
    Ok(Some((bytes, record)))
}

/// Whatever stands in a link's place stays, and none is made through another link.
fn missing_link(root: &Path, link: &Link) -> Option<Change> {
    let place = root.join(&link.path);
    let is_free = fs::symlink_metadata(&place).is_err_and(|error| error.kind() == ErrorKind::NotFound)
        && !place.ancestors().take_while(|&folder| folder != root).any(Path::is_symlink);
    let new = link.target.clone().into_bytes();
    is_free.then(|| Change {
        path: link.path.clone(),
        action: Action::Create,
        old: None,
        new,
        kind: Kind::Link,
    })
}

fn merge(project: &Project, existing: &[u8], ours: &File) -> Result<Vec<u8>, String> {
    let theirs = adl_source::decode(existing).map_err(|error| error.to_string())?;
    let merged = (project.target.merge_dependencies)(&theirs, &String::from_utf8_lossy(&ours.bytes))?;
    Ok(if merged == theirs { existing.to_vec() } else { merged.into_bytes() })
}

/// The file's bytes, if it is there. No link on the way to it may lead out of `root`.
fn read(root: &Path, path: &str) -> Result<Option<Vec<u8>>, DiskError> {
    let mut place = root.to_owned();
    for name in path.split('/') {
        place.push(name);
        let fail = |error: io::Error| DiskError::new(&place, error);
        match fs::symlink_metadata(&place) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Ok(found) if found.is_symlink() => {
                let inside = root.canonicalize().map_err(fail)?;
                if !place.canonicalize().is_ok_and(|target| target.starts_with(&inside)) {
                    return Err(DiskError::new(
                        &place,
                        "this link does not lead to a place inside the output folder; remove it, or list the path in .adl-ignore",
                    ));
                }
            }
            Err(error) => return Err(fail(error)),
            Ok(_) => {}
        }
    }
    if !place.is_file() {
        return Err(DiskError::new(&place, "something other than a file stands where one is to go"));
    }
    fs::read(&place).map(Some).map_err(|error| DiskError::new(&place, error))
}
