//! `adl init`: writes a first manifest.

mod args;
mod prompt;
mod sources;

use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;

use adl_codegen::starter::{Setting, Starter};
use adl_diagnostics::Severity;
use adl_diagnostics::format::printable;

pub(crate) use self::args::Args;
use self::prompt::Prompt;
use self::sources::Sources;
use crate::outcome::{Failure, Status};
use crate::{files, terminal};

const FILE: &str = "agent.yaml";

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let sources = Sources::new(args)?;
    let folder = sources.folder();
    let is_here = folder == Path::new(".");
    let file = if is_here { FILE.into() } else { folder.join(FILE) };
    let mut starter = Starter::new(&sources::name_hint(&folder));
    sources.apply(&mut starter)?;

    let asks = !sources.takes_defaults()? && io::stdin().is_terminal() && io::stderr().is_terminal();
    let mut prompt = Prompt::new(io::stdin().lock(), io::stderr());
    if file.symlink_metadata().is_ok() && !args.force && !(asks && prompt.may_replace(&file)?) {
        return Err(Failure::new(format!("{} exists already", file.display()))
            .with_help("pass `--force` to replace it, or `--path` for another folder"));
    }
    for &setting in Setting::ALL {
        match (sources.typed(setting).is_some(), starter.excluded_by(setting)) {
            (false, None) if asks => prompt.ask(&mut starter, setting)?,
            (true, Some(cause)) => prompt.say(&format!(
                "note: `--{}` has no effect, since the {} is `{}`\n",
                setting.flag(),
                cause.flag(),
                starter.get(cause)
            )),
            _ => {}
        }
    }

    let manifest = starter.manifest();
    check(&manifest)?;
    fs::create_dir_all(&folder).map_err(|error| Failure::unwritable(&folder, &error))?;
    files::write(&file, manifest.as_bytes())?;
    let place = if is_here { String::new() } else { format!(", in {}", folder.display()) };
    terminal::print(&format!(
        "Wrote {}\n\nNext{}:\n  adl validate    check the manifest after you edit it\n  adl generate    write the agent's project\n",
        printable(&file.display().to_string()),
        printable(&place),
    ))
}

/// Free text can still draw a finding, as a mistyped `${VARIABLE}` for a model does.
fn check(manifest: &str) -> Result<(), Failure> {
    let validation = adl_validate::validate(manifest);
    match validation.diagnostics().iter().find(|finding| finding.severity != Severity::Info) {
        Some(finding) => Err(Failure {
            message: format!("nothing was written: {}: {}", finding.pointer.dotted(), finding.message),
            help: finding.help.clone(),
        }),
        None => Ok(()),
    }
}
