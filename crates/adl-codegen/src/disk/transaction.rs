//! Writing several files so that a failure leaves none of them changed.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Change, DiskError};

#[derive(Default)]
struct Transaction<'c> {
    made_folders: Vec<PathBuf>,
    /// Each new content's temporary file, and where it is to go.
    staged: Vec<(PathBuf, PathBuf, &'c Change)>,
    moved: usize,
}

pub(super) fn write(root: &Path, changes: &[&Change]) -> Result<(), DiskError> {
    let mut transaction = Transaction::default();
    let outcome = changes
        .iter()
        .try_for_each(|change| transaction.stage(root, change))
        .and_then(|()| transaction.commit());
    if outcome.is_err() {
        transaction.roll_back();
    }
    outcome
}

impl<'c> Transaction<'c> {
    fn stage(&mut self, root: &Path, change: &'c Change) -> Result<(), DiskError> {
        let path = root.join(&change.path);
        let target = path.canonicalize().unwrap_or(path);
        let fail = |error: io::Error| DiskError::new(&target, format!("cannot be written: {error}"));
        let missing: Vec<&Path> = target
            .ancestors()
            .skip(1)
            .take_while(|folder| !folder.exists() && !folder.as_os_str().is_empty())
            .collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).map_err(fail)?;
            self.made_folders.push(folder.to_owned());
        }
        let temporary =
            target.with_file_name(format!(".adl-{}-{}.tmp", std::process::id(), self.staged.len()));
        #[cfg(unix)]
        if change.kind == super::Kind::Link {
            std::os::unix::fs::symlink(&*String::from_utf8_lossy(&change.new), &temporary).map_err(fail)?;
            self.staged.push((temporary, target, change));
            return Ok(());
        }
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if change.kind == super::Kind::Executable { 0o777 } else { 0o666 },
        );
        let mut file = options.write(true).create_new(true).open(&temporary).map_err(fail)?;
        self.staged.push((temporary, target.clone(), change));
        if let Ok(existing) = fs::metadata(&target) {
            file.set_permissions(existing.permissions()).map_err(fail)?;
        }
        file.write_all(&change.new).map_err(fail)
    }

    fn commit(&mut self) -> Result<(), DiskError> {
        for (temporary, target, _) in &self.staged {
            fs::rename(temporary, target)
                .map_err(|error| DiskError::new(target, format!("cannot be written: {error}")))?;
            self.moved += 1;
        }
        Ok(())
    }

    /// As far as the system allows; the first error is the one to report.
    fn roll_back(self) {
        for (index, (temporary, target, change)) in self.staged.iter().enumerate() {
            let _ = match &change.old {
                _ if index >= self.moved => fs::remove_file(temporary),
                Some(old) => fs::write(target, old),
                None => fs::remove_file(target),
            };
        }
        for folder in self.made_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}
