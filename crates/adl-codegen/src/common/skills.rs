//! Each skill's folder.

use adl_diagnostics::Diagnostic;
use adl_diagnostics::wording::code;
use adl_model::Manifest;
use adl_skills::Fetched;

use crate::RenderOptions;
use crate::output::{File, Output, Ownership};
use crate::plan::pointer;
use crate::rules::GENERATE_SKILL;

/// The manifest, with what it leaves out about a skill taken from that skill's own file.
pub(crate) fn complete(manifest: &Manifest, fetched: &[Fetched], out: &mut Output) -> Manifest {
    let mut manifest = manifest.clone();
    for (index, skill) in
        manifest.spec.skills.iter_mut().flatten().enumerate().filter(|(_, skill)| !skill.bare())
    {
        let Some(file) = fetched.iter().find(|each| each.id == skill.id).map(|each| &each.skill) else {
            let finding =
                Diagnostic::new(&GENERATE_SKILL, format!("skill {} has not been fetched", code(&skill.id)));
            out.report(
                finding
                    .with_pointer(pointer("/spec/skills").index(index))
                    .with_help("pass it in `RenderOptions::skills`"),
            );
            continue;
        };
        for (own, its) in [(&mut skill.name, &file.name), (&mut skill.description, &file.description)] {
            *own = own.take().filter(|text| !text.is_empty()).or_else(|| Some(its.clone()));
        }
        if skill.tags().is_empty() {
            skill.tags = Some(file.tags.clone());
        }
    }
    manifest
}

pub(super) fn render(manifest: &Manifest, options: &RenderOptions, out: &mut Output) {
    for (index, skill) in manifest.spec.skills().iter().enumerate() {
        let (folder, at) = (format!(".agents/skills/{}", skill.id), pointer("/spec/skills").index(index));
        if skill.bare() {
            out.add(
                File::new(format!("{folder}/SKILL.md"), adl_skills::scaffold(skill), Ownership::Stub),
                Some(at),
            );
            continue;
        }
        for adl_skills::File { path, bytes, is_executable, .. } in
            options.skills.iter().filter(|each| each.id == skill.id).flat_map(|each| &each.files)
        {
            let file = File::new(format!("{folder}/{path}"), bytes.clone(), Ownership::Generated);
            out.add(File { is_executable: *is_executable, ..file }, Some(at.clone()));
        }
    }
    if let Some(lock) = &options.skills_lock {
        out.generated(adl_skills::LOCK_FILE, lock.as_str());
    }
}
