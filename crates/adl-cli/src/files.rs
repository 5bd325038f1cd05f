//! Bounded reads, and arithmetic on paths.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::outcome::Failure;

/// One byte past the libraries' limit is enough for them to report it.
const MOST_BYTES: u64 = adl_source::MAX_BYTES as u64 + 1;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    File::open(path)
        .and_then(|file| read_bounded(&file, file.metadata()?.len()))
        .map_err(|error| Failure::unreadable(path, &error))
}

pub(crate) fn read_stdin() -> Result<Vec<u8>, Failure> {
    read_bounded(io::stdin(), 0).map_err(|error| Failure::unreadable(Path::new("standard input"), &error))
}

fn read_bounded(source: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected.min(MOST_BYTES) as usize);
    source.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The absolute path with every link resolved, as far as the path exists.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = absolute.ancestors().find_map(|ancestor| {
        let mut real = ancestor.canonicalize().ok()?;
        real.extend(absolute.strip_prefix(ancestor).ok()?);
        Some(real)
    });
    resolved.unwrap_or(absolute)
}

/// Where a file stands: its resolved folder and its own name, even if it is a link.
pub(crate) fn locate(file: &Path) -> PathBuf {
    match (file.parent(), file.file_name()) {
        (Some(folder), Some(name)) => resolve(&Path::new(".").join(folder)).join(name),
        _ => resolve(file),
    }
}

/// The way from `folder` to `path`, both resolved.
pub(crate) fn relative_to(folder: &Path, path: &Path) -> PathBuf {
    let shared = folder.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(path.components().skip(shared)).collect()
}
