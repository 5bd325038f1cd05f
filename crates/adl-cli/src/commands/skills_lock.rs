//! Reading `adl-skills.lock`.

use std::path::Path;

use adl_skills::Lock;

use crate::files;
use crate::outcome::Failure;

pub(super) fn read(path: &Path) -> Result<Option<Lock>, Failure> {
    path.is_file()
        .then(|| Lock::parse(files::read(path)?).map_err(|error| Failure::in_file(path, error)))
        .transpose()
}
