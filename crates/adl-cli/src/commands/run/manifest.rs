//! From a manifest's file to a definition, with its skills.

use std::path::Path;

use adl_host::Definition;
use adl_skills::{Fetched, Fetcher, LOCK_FILE};
use adl_validate::{Manifest, Purpose, Valid, Validator};

use super::ModelArgs;
use crate::files;
use crate::outcome::Failure;
use crate::terminal::{note, print_findings};

/// `None` if it has errors, which are then shown.
pub(in crate::commands) fn load(
    path: &Path,
    model: &ModelArgs,
) -> Result<Option<(Valid<Manifest>, Definition)>, Failure> {
    let validation = Validator::new().purpose(Purpose::Read).validate(files::read(path)?);
    print_findings(path, validation.report());
    let Some(manifest) = validation.manifest() else { return Ok(None) };
    if validation.source().documents().len() > 1 {
        return Err(Failure::in_file(path, "holds several manifests, and a run has one agent"));
    }
    let mut folder = files::locate(path);
    folder.pop();
    if folder.to_str().is_none() {
        return Err(Failure::in_file(&folder, "a run records its folder, and this name is not UTF-8"));
    }
    let definition = Definition::from_manifest(&manifest, &skills(&manifest, &folder)?);
    let mut definition = definition.map_err(|error| Failure::in_file(path, error))?;
    definition.folder = Some(folder);
    definition.model.apply_variables(|name| std::env::var(name).ok())?;
    model.apply(&mut definition.model);
    Ok(Some((manifest, definition)))
}

/// Each from the project beside the manifest if it is there, else from its source.
fn skills(manifest: &Manifest, folder: &Path) -> Result<Vec<Fetched>, Failure> {
    let (mut found, mut elsewhere) = (Vec::new(), Vec::new());
    for skill in manifest.spec.skills() {
        let path = folder.join(".agents/skills").join(&skill.id).join("SKILL.md");
        if path.is_file() {
            let fetched =
                Fetched::new(&skill.id, vec![adl_skills::File::new("SKILL.md", files::read(&path)?)]);
            found.push(fetched.map_err(|error| Failure::in_file(&path, error))?);
        } else if skill.bare() {
            note(&format!("warning: {} is missing, so that skill has only its description", path.display()));
        } else {
            elsewhere.push(skill.clone());
        }
    }
    if !elsewhere.is_empty() {
        let mut manifest = manifest.clone();
        manifest.spec.skills = Some(elsewhere);
        let lock = crate::commands::skills_lock::read(&folder.join(LOCK_FILE))?.unwrap_or_default();
        let fetched = Fetcher::from_env().fetch_all(&manifest, &lock);
        found.extend(
            fetched
                .map_err(|error| Failure {
                    message: error.to_string(),
                    help: error.help().map(str::to_owned),
                })?
                .0,
        );
    }
    Ok(found)
}
