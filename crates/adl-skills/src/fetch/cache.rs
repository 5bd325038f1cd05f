//! The cache: a folder per source, and in it one archive per content, named by its hash.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::fetched::{File, MAX_TOTAL_BYTES};
use crate::lock::is_digest;

/// Holds the hash of the content that was fetched last.
const NEWEST: &str = "newest";

pub(super) struct Cache {
    folder: Option<PathBuf>,
}

impl Cache {
    pub(super) fn new(root: Option<&Path>, key: &str) -> Self {
        Self { folder: root.map(|root| root.join("skills-v1").join(digest(key.as_bytes()))) }
    }

    pub(super) fn newest(&self) -> Option<String> {
        String::from_utf8(self.read(NEWEST)?).ok().filter(|text| is_digest(text))
    }

    /// A damaged archive counts as missing.
    pub(super) fn load(&self, sha256: &str) -> Option<Vec<File>> {
        unpack(&self.read(sha256).filter(|archive| digest(archive) == sha256)?)
    }

    pub(super) fn store(&self, sha256: &str, archive: &[u8]) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        fs::create_dir_all(folder)?;
        for (name, bytes) in [(sha256, archive), (NEWEST, sha256.as_bytes())] {
            let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
            temporary.write_all(bytes)?;
            temporary.persist(folder.join(name))?;
        }
        Ok(())
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        let file = fs::File::open(self.folder.as_ref()?.join(name)).ok()?;
        file.take(2 * MAX_TOTAL_BYTES as u64).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}

pub(super) fn digest(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Each file as a line `MODE LENGTH PATH` and its bytes. Pins hash this, so it must never change.
pub(super) fn pack(files: &[File]) -> Vec<u8> {
    let mut archive = Vec::new();
    for File { path, bytes, is_executable } in files {
        let mode = if *is_executable { "755" } else { "644" };
        archive.extend(format!("{mode} {} {path}\n", bytes.len()).bytes());
        archive.extend(bytes);
    }
    archive
}

fn unpack(mut archive: &[u8]) -> Option<Vec<File>> {
    let mut files = Vec::new();
    while !archive.is_empty() {
        let end = archive.iter().position(|&byte| byte == b'\n')?;
        let (mode, header) = std::str::from_utf8(&archive[..end]).ok()?.split_once(' ')?;
        let (length, path) = header.split_once(' ')?;
        let (bytes, rest) = archive[end + 1..].split_at_checked(length.parse().ok()?)?;
        files.push(File { is_executable: mode == "755", ..File::new(path, bytes) });
        archive = rest;
    }
    Some(files)
}
