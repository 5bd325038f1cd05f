//! Finding and loading `adl.toml`.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use adl_diagnostics::Report;
use adl_diagnostics::settings::{FILE_NAME, Settings};

use crate::outcome::Failure;
use crate::{files, rules};

/// A loaded `adl.toml`. Its methods take resolved paths.
pub(crate) struct Config {
    pub(super) shown: PathBuf,
    pub(super) location: PathBuf,
    settings: Settings,
}

impl Config {
    fn load(shown: &Path, location: PathBuf) -> Result<Arc<Self>, Failure> {
        let bytes = files::read(shown)?;
        let text = adl_source::decode(&bytes).map_err(|error| Failure::in_file(shown, error))?;
        let settings =
            Settings::parse(&text, rules::ids()).map_err(|error| Failure::in_file(shown, error))?;
        Ok(Arc::new(Self { shown: shown.to_owned(), location, settings }))
    }

    pub(super) fn excludes(&self, path: &Path) -> bool {
        self.settings.excludes(files::relative_to(self.folder(), path))
    }

    /// Whether a walk from the settings' folder would pass over `file`.
    pub(crate) fn hides(&self, file: &Path) -> bool {
        file.ancestors().take_while(|path| *path != self.folder()).any(|path| self.excludes(path))
    }

    pub(crate) fn apply(&self, file: &Path, report: &mut Report) {
        self.settings.apply(files::relative_to(self.folder(), file), report);
    }

    pub(super) fn unused(
        &self,
        rule_ran: impl Fn(&str) -> bool,
        was_walked: impl Fn(&Path) -> bool,
    ) -> Report {
        self.settings.unused(rule_ran, |path| was_walked(&self.folder().join(path)))
    }

    fn folder(&self) -> &Path {
        self.location.parent().unwrap_or(&self.location)
    }
}

type Lookup = Result<Option<Arc<Config>>, Failure>;

/// Which settings apply where.
pub(crate) enum Configs {
    Fixed(Option<Arc<Config>>),
    /// The nearest file from each folder upward, remembered by folder.
    Nearest(RefCell<HashMap<OsString, Lookup>>),
}

impl Configs {
    pub(crate) fn new(file: Option<&Path>, disabled: bool) -> Result<Self, Failure> {
        Ok(match file {
            Some(file) => Self::Fixed(Some(Config::load(file, files::locate(file))?)),
            None if disabled => Self::Fixed(None),
            None => Self::Nearest(RefCell::default()),
        })
    }

    /// The settings for the file or folder at `location`.
    pub(crate) fn governing(&self, location: &Path) -> Lookup {
        match self {
            Self::Fixed(config) => Ok(config.clone()),
            Self::Nearest(known) => nearest(&mut known.borrow_mut(), location.parent()),
        }
    }

    /// Every file loaded so far, by path.
    pub(super) fn loaded(&self) -> Vec<Arc<Config>> {
        match self {
            Self::Fixed(config) => config.iter().cloned().collect(),
            Self::Nearest(known) => {
                let known = known.borrow();
                let by_path: BTreeMap<_, _> =
                    known.values().flatten().flatten().map(|config| (&config.location, config)).collect();
                by_path.into_values().cloned().collect()
            }
        }
    }
}

fn nearest(known: &mut HashMap<OsString, Lookup>, folder: Option<&Path>) -> Lookup {
    let Some(folder) = folder else { return Ok(None) };
    if let Some(lookup) = known.get(folder.as_os_str()) {
        return lookup.clone();
    }
    let file = folder.join(FILE_NAME);
    // A broken link is an error, since the settings that it stands for would silently not apply.
    let is_there = file.symlink_metadata().is_ok() && file.metadata().ok().is_none_or(|it| it.is_file());
    let lookup = if is_there {
        Config::load(&files::relative_to(&files::resolve(Path::new(".")), &file), file).map(Some)
    } else {
        nearest(known, folder.parent())
    };
    known.insert(folder.into(), lookup.clone());
    lookup
}
