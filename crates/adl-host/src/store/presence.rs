//! Whether a process on this machine is alive, so that a crashed one's run need not wait for its lease.
//!
//! Each holds the lock of a file named after it. The system frees that however the process ends.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(super) struct Presence {
    folder: Option<PathBuf>,
    own: OnceLock<Own>,
}

struct Own {
    name: String,
    lock: Option<(File, PathBuf)>,
}

/// Starts the name of a process that has such a file.
const LOCKED: &str = "locked-";

impl Presence {
    /// Without a file to stand beside, only leases tell.
    pub(super) fn beside(store: Option<&Path>) -> Self {
        let folder = store.and_then(|path| path.canonicalize().ok()).map(|path| {
            let mut name = path.into_os_string();
            name.push("-locks");
            name.into()
        });
        Self { folder, own: OnceLock::new() }
    }

    /// This process's name.
    pub(super) fn name(&self) -> &str {
        let own = self.own.get_or_init(|| {
            let id = uuid::Uuid::new_v4().simple().to_string();
            let lock = self.folder.as_ref().and_then(|folder| {
                super::sqlite::create_private_folder(folder).ok()?;
                let path = folder.join(format!("{LOCKED}{id}"));
                Some((File::create_new(&path).ok().filter(|file| file.try_lock().is_ok())?, path))
            });
            Own { name: if lock.is_some() { format!("{LOCKED}{id}") } else { id }, lock }
        });
        &own.name
    }

    pub(super) fn has_ended(&self, name: &str) -> bool {
        let is_file_name =
            name.strip_prefix(LOCKED).is_some_and(|id| id.chars().all(|c| c.is_ascii_hexdigit()));
        let Some(path) = self.folder.as_ref().filter(|_| is_file_name).map(|folder| folder.join(name)) else {
            return false;
        };
        match File::open(&path) {
            Ok(file) if file.try_lock_shared().is_ok() => {
                let _ = fs::remove_file(&path);
                true
            }
            Ok(_) => false,
            Err(error) => error.kind() == ErrorKind::NotFound,
        }
    }
}

impl Drop for Own {
    fn drop(&mut self) {
        let _ = self.lock.take().map(|(_, path)| fs::remove_file(path));
    }
}
