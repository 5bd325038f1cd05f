//! Bounded reads, atomic writes, and arithmetic on paths.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use adl_source::MAX_BYTES;

use crate::outcome::Failure;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    read_bounded(path, File::open(path), MAX_BYTES)
}

pub(crate) fn read_stdin() -> Result<Vec<u8>, Failure> {
    read_input(Path::new("-")).map(|(_, bytes)| bytes)
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call a file or `-` in an error, and its content.
pub(crate) fn read_input(path: &Path) -> Result<(&Path, Vec<u8>), Failure> {
    read_input_within(path, MAX_BYTES)
}

pub(crate) fn read_input_within(path: &Path, limit: usize) -> Result<(&Path, Vec<u8>), Failure> {
    Ok(if is_stdin(path) {
        (Path::new("<stdin>"), read_bounded(Path::new("standard input"), Ok(io::stdin()), limit)?)
    } else {
        (path, read_bounded(path, File::open(path), limit)?)
    })
}

/// One byte past the libraries' limit is enough for them to report it.
fn read_bounded(name: &Path, source: io::Result<impl Read>, limit: usize) -> Result<Vec<u8>, Failure> {
    // Room for most files costs less than asking for each one's size.
    let mut bytes = Vec::with_capacity(8 << 10);
    let read = source.and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Failure::unreadable(name, &error))
}

/// Replaces the file whole or not at all. It keeps its permissions, and a link to it stays a link.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, bytes).map_err(|error| Failure::unwritable(path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = match fs::metadata(path) {
        // A device or a pipe, such as /dev/stdout, must not be renamed over.
        Ok(existing) if !existing.is_file() => return fs::write(path, bytes),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        Ok(existing) => Some(existing.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // Ends, since `metadata` fails on a loop of links.
    let mut target = Path::new(".").join(path);
    while let Ok(next) = target.read_link() {
        target.pop();
        target.push(next);
    }
    // Opened here so that a new file gets the usual permissions, not a temporary file's.
    let folder = target.parent().unwrap_or(&target);
    let mut temporary =
        tempfile::Builder::new().prefix(".adl-").make_in(folder, |name| File::create_new(name))?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map(drop).map_err(|failed| failed.error)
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
