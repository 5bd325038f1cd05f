//! `adl generate`

mod flags;
mod hooks;
mod listing;

use std::path::{Path, PathBuf};

use adl_codegen::disk::{Changes, DiskError};
use adl_codegen::{Project, RenderOptions};
use adl_diagnostics::{Diagnostic, Report};
use adl_skills::{Fetcher, LOCK_FILE};
use adl_validate::{Manifest, Purpose, Valid, Validation, Validator};

use crate::commands::format::Format;
use crate::files;
use crate::outcome::{Failure, Status};
use crate::terminal::{self, note, print_findings};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The manifest
    #[arg(short, long, value_name = "FILE", default_value = "agent.yaml")]
    file: PathBuf,

    /// The project's folder
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    output: PathBuf,

    /// Also replace generated files that were edited; never a tool, a service or another stub
    #[arg(long)]
    overwrite: bool,

    /// Write nothing; show how the project differs from the manifest, and fail if it does
    #[arg(long, conflicts_with_all = ["dry_run", "hooks"])]
    check: bool,

    /// Write nothing; list what would be done
    #[arg(long, conflicts_with = "hooks")]
    dry_run: bool,

    /// Run the manifest's `hooks.post`, or the language's default ones, without asking
    #[arg(long)]
    hooks: bool,

    /// Take skills from the cache only
    #[arg(long)]
    offline: bool,

    /// Fetch the skills anew, and pin what comes
    #[arg(long, conflicts_with = "offline")]
    update_skills: bool,

    /// How to write the result
    #[arg(long, default_value = "human")]
    format: Format,

    /// Taken so that the Go `adl-cli`'s commands keep running
    #[arg(short, long, hide = true, value_parser = ["minimal"])]
    template: Option<String>,

    #[command(flatten)]
    flags: flags::FlagArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let validation = Validator::new().purpose(Purpose::Generate).validate(files::read(&args.file)?);
    if validation.is_valid() && validation.source().documents().len() > 1 {
        return Err(Failure::in_file(&args.file, "holds several manifests, and a project has one agent"));
    }
    let (project, findings) =
        match validation.manifest().map(|manifest| render(&manifest, args)).transpose()? {
            Some(Ok(project)) => (Some(project.clone()), project.diagnostics().to_vec()),
            Some(Err(findings)) => (None, findings),
            None => (None, Vec::new()),
        };
    let report = located(&validation, findings);
    if args.format == Format::Human {
        print_findings(&args.file, &report);
    }
    let Some(project) = project else {
        if args.format == Format::Json {
            terminal::print(&listing::json(None, &report))?;
        }
        return Ok(Status::Findings);
    };

    let changes = Changes::new(&project, &args.output, args.overwrite).map_err(unwritten)?;
    let writes = !args.check && !args.dry_run;
    if writes {
        changes.write().map_err(unwritten)?;
    }
    terminal::print(&match args.format {
        Format::Json => listing::json(Some(&changes), &report),
        Format::Human if args.check => listing::drift(&changes),
        Format::Human => listing::actions(&changes, writes),
    })?;
    changes.cautions().iter().for_each(|caution| note(&format!("warning: {caution}")));
    let has_pipeline = project.files().iter().any(|file| file.path == "scripts/manifest.sh");
    if has_pipeline && path_within(&args.output, &args.file).is_none() {
        note("warning: the pipelines read agent.yaml in the project's root; move the manifest there");
    }

    if args.check {
        return Ok(if changes.files().iter().any(|change| change.is_drift()) {
            Status::Findings
        } else {
            Status::Clean
        });
    }
    Ok(hooks::offer(
        project.hooks(),
        &args.output,
        if writes { hooks::Consent::new(args.hooks) } else { hooks::Consent::Withheld },
    ))
}

fn render(manifest: &Valid<Manifest>, args: &Args) -> Result<Result<Project, Vec<Diagnostic>>, Failure> {
    let lock = super::skills_lock::read(&args.output.join(LOCK_FILE))?;
    let (has_lock, lock) = (lock.is_some(), lock.unwrap_or_default());
    let (skills, lock) =
        match Fetcher::from_env().offline(args.offline).update(args.update_skills).fetch_all(manifest, &lock)
        {
            Ok(fetched) => fetched,
            Err(error) => {
                return Ok(Err(vec![adl_codegen::unfetched_skill(
                    error.pointer(),
                    &error.to_string(),
                    error.help(),
                )]));
            }
        };
    let mut options = RenderOptions::default();
    options.flags = args.flags.with_recorded(&args.output)?;
    options.skills = skills;
    options.skills_lock = (has_lock || !lock.is_empty()).then(|| lock.to_text());
    options.manifest_path = path_within(&args.output, &args.file);
    Ok(adl_codegen::render(manifest, &options).map_err(|error| error.diagnostics().to_vec()))
}

/// A path out of the project would differ from one checkout to the next.
fn path_within(project: &Path, manifest: &Path) -> Option<String> {
    let relative = files::locate(manifest).strip_prefix(files::resolve(project)).ok()?.to_str()?.to_owned();
    Some(relative.replace(std::path::MAIN_SEPARATOR, "/"))
}

/// Validation's findings and the generator's together, on the manifest's lines.
fn located(validation: &Validation, findings: Vec<Diagnostic>) -> Report {
    let source = validation.source();
    let Some(root) = source.documents().next().filter(|_| !findings.is_empty()) else {
        return validation.report().clone();
    };
    let placed = findings.into_iter().map(|finding| {
        let mut nearest = std::iter::successors(Some(finding.pointer.clone()), |pointer| pointer.parent());
        let span = nearest.find_map(|pointer| root.at(pointer.as_str())).unwrap_or(root).highlight();
        finding.at(span)
    });
    source.report(validation.diagnostics().iter().cloned().chain(placed).collect()).incomplete().build()
}

fn unwritten(error: DiskError) -> Failure {
    Failure::new(error.to_string()).with_help("nothing was written")
}
