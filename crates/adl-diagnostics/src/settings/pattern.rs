//! Globs over paths.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};

/// A glob, relative to the settings file. `*` stays within a name and `**` crosses folders.
#[derive(Debug)]
pub(super) struct PathPattern {
    glob: GlobSet,
    /// The leading names that hold no wildcard. All that the glob matches is at or below them.
    pub(super) base: PathBuf,
}

impl PathPattern {
    /// The error says what is wrong with the glob.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        if text.is_empty() {
            return Err("it is empty".to_owned());
        }
        let mut names: Vec<&str> = text.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        // A folder stands for all that is in it, so `a/**` is `a`, and `.` is `**`.
        if names.last() == Some(&"**") {
            names.pop();
        }
        let base = names.iter().take_while(|name| !name.contains(['*', '?', '[', '{', '\\'])).collect();
        let glob = if names.is_empty() { "**".to_owned() } else { names.join("/") };
        let glob = GlobBuilder::new(&glob).literal_separator(true).backslash_escape(true).build();
        let glob = glob.and_then(|glob| GlobSet::new([glob])).map_err(|error| error.kind().to_string())?;
        Ok(Self { glob, base })
    }

    pub(super) fn matches(&self, path: &Path) -> bool {
        self.glob.is_match(path.strip_prefix(".").unwrap_or(path))
    }

    /// Whether it matches the file or a folder that holds it.
    pub(super) fn covers(&self, file: &Path) -> bool {
        file.ancestors().any(|path| !path.as_os_str().is_empty() && self.matches(path))
    }
}
