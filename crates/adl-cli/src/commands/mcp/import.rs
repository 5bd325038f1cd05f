//! `adl mcp import`

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use adl_diagnostics::format::{Format, Renderer, Reporter, printable};
use adl_diagnostics::{Report, Severity};
use adl_mcp_config::Host;
use adl_mcp_config::import::{self, Import, ImportOptions};
use adl_source::{Source, Value};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::outcome::{Failure, Status};
use crate::{files, terminal};

const EXIT_CODES: &str = "\
Exit codes:
  0  the servers were imported
  1  the file doesn't parse or has nothing to import, the manifest would get errors, or --fail-on is met
  2  could not run: bad usage, an unclear host, or a file that cannot be read, edited or written";

#[derive(Debug, clap::Args)]
#[command(after_help = EXIT_CODES)]
pub(crate) struct Args {
    /// The host's file, or `-` for standard input
    file: PathBuf,

    /// Whose file it is [default: told from its path and content]
    #[arg(long, value_name = "HOST", value_parser = host_parser())]
    from: Option<Host>,

    /// Merge the servers into this manifest instead of printing them
    #[arg(long, value_name = "MANIFEST")]
    into: Option<PathBuf>,

    /// How to print the block; with `json`, the findings are a JSON report too
    #[arg(long, default_value = "yaml", value_parser = ["yaml", "json"])]
    format: String,

    /// The least severity that makes the exit code 1, and keeps --into from writing
    #[arg(long, value_name = "SEVERITY", default_value = "error", value_parser = ["error", "warning"])]
    fail_on: String,

    /// For a registry file, how to run the server: a number, `remote`, `package`, or a kind such as `npm`
    #[arg(long, value_name = "WAY")]
    pick: Option<String>,

    /// For Claude Code's user file, the project whose private servers are imported too
    #[arg(long, value_name = "PATH")]
    project: Option<String>,
}

fn host_parser() -> impl TypedValueParser<Value = Host> {
    PossibleValuesParser::new(Host::ALL.iter().map(|host| host.as_str())).try_map(|name| name.parse::<Host>())
}

/// What goes to standard error.
struct Log<'a> {
    reports: Vec<(&'a Path, Report)>,
    notes: Vec<String>,
    threshold: Severity,
}

impl Log<'_> {
    fn fails(&self) -> bool {
        self.reports.iter().any(|(_, report)| report.reaches(self.threshold))
    }

    /// As JSON, standard error holds the report and nothing else.
    fn print(&self, as_json: bool) {
        let format = if as_json { Format::Json } else { Format::Human };
        // The stream strips colours where they are not wanted, and there is nowhere to report its faults.
        let renderer = Renderer::new(format).color(true).fail_on(self.threshold);
        if as_json || self.reports.iter().any(|(_, report)| !report.diagnostics().is_empty()) {
            let mut reporter = Reporter::new(&renderer, anstream::stderr());
            let written = self.reports.iter().try_for_each(|(path, report)| reporter.report(path, report));
            let _ = written.and_then(|()| reporter.finish());
        }
        for note in self.notes.iter().filter(|_| !as_json) {
            let _ = writeln!(anstream::stderr(), "{}", printable(note));
        }
    }
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let (name, bytes) = files::read_input(&args.file)?;
    let mut options = ImportOptions::default();
    options.pick.clone_from(&args.pick);
    options.project.clone_from(&args.project);
    options.manifest = args.into.as_deref().map(files::read).transpose()?.map(Source::parse);
    let imported = match args.from {
        Some(host) => import::import(&bytes, host, &options),
        // The folder tells too, even where the path doesn't spell it.
        None => import::import_detected(files::locate(name), &bytes, &options)
            .map_err(|unclear| Failure::in_file(name, unclear).with_help("name it with `--from HOST`"))?,
    };
    for (option, value, host) in
        [("pick", &args.pick, Host::Registry), ("project", &args.project, Host::ClaudeCode)]
    {
        if value.is_some() && imported.host != host {
            let message =
                format!("`--{option}` is for `{host}` files, and this one is read as `{}`", imported.host);
            return Err(Failure::in_file(name, message));
        }
    }

    let threshold = if args.fail_on == "warning" { Severity::Warning } else { Severity::Error };
    let mut log = Log { reports: vec![(name, imported.report.clone())], notes: Vec::new(), threshold };
    let as_json = args.format == "json";
    if imported.report.is_valid() {
        match args.into.as_deref().zip(options.manifest.as_ref()) {
            Some((path, manifest)) => merge_into(path, manifest, &imported, &mut log)?,
            None => {
                let block =
                    Value::from_serialize(&imported.mcp).map_err(|error| Failure::in_file(name, error))?;
                terminal::print(&if as_json { block.to_json() } else { block.to_yaml() })?;
            }
        }
        let variables = imported.variables();
        if !variables.is_empty() {
            log.notes.push(format!("variables to set: {}", variables.join(", ")));
        }
    }
    log.print(as_json);
    Ok(if log.fails() { Status::Findings } else { Status::Clean })
}

fn merge_into<'a>(
    path: &'a Path,
    manifest: &Source,
    imported: &Import,
    log: &mut Log<'a>,
) -> Result<(), Failure> {
    if !manifest.problems().is_empty() {
        log.reports.push((path, manifest.report(Vec::new()).incomplete().build()));
        log.notes.push(format!("{} was not changed, since it doesn't parse", path.display()));
        return Ok(());
    }
    let merged = import::merge(manifest, &imported.mcp).map_err(|error| Failure::in_file(path, error))?;
    let bytes = merged.source.to_bytes();
    let after = adl_validate::validate(&bytes).into_report();
    if has_new_errors(adl_validate::validate(manifest.text()).report(), &after) {
        log.reports.push((path, after));
        log.notes.push(format!("{} was not changed, since it would have these errors", path.display()));
        return Ok(());
    }
    log.reports.push((path, merged.report));
    if log.fails() {
        log.notes.push(format!("{} was not changed, because of `--fail-on warning`", path.display()));
        return Ok(());
    }
    if merged.source.text() != manifest.text() {
        files::write(path, &bytes)?;
    }
    for (what, names) in
        [("added", merged.added), ("replaced", merged.replaced), ("already has", merged.unchanged)]
    {
        if !names.is_empty() {
            log.notes.push(format!("{}: {what} {}", path.display(), names.join(", ")));
        }
    }
    Ok(())
}

/// Lines move in an edit, so errors are matched by rule and pointer.
fn has_new_errors(before: &Report, after: &Report) -> bool {
    let mut surplus = HashMap::new();
    for (report, weight) in [(before, -1), (after, 1)] {
        for error in report.diagnostics().iter().filter(|found| found.is_error()) {
            *surplus.entry((&error.rule, error.pointer.as_str())).or_insert(0) += weight;
        }
    }
    surplus.values().any(|&count| count > 0)
}
