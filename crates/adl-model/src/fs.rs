//! Reading a manifest from a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Manifest, ReadError};

/// Above the parser's size limit, so that it refuses a longer file and never sees part of one.
const MOST_BYTES_READ: u64 = adl_source::MAX_BYTES as u64 + 1;

/// Why a file gave no manifest.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The file could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the operating system said.
        cause: io::Error,
    },
    /// The file holds no manifest.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Content {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        cause: ReadError,
    },
}

impl Manifest {
    /// Reads a manifest from a YAML or JSON file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or as for [`Manifest::parse`].
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref().to_owned();
        let mut bytes = Vec::new();
        match File::open(&path).and_then(|file| file.take(MOST_BYTES_READ).read_to_end(&mut bytes)) {
            Ok(_) => Self::parse(bytes).map_err(|cause| FileError::Content { path, cause }),
            Err(cause) => Err(FileError::Io { path, cause }),
        }
    }
}
