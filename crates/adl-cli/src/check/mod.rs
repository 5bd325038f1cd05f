//! What every checking command shares: finding inputs, settings, the parallel run and the report.

mod checker;
mod config;
mod inputs;
mod options;
mod parallel;
mod streams;
mod tally;
pub(crate) mod unified;
mod walk;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use adl_diagnostics::format::{Format, Part, Renderer};
use adl_diagnostics::{Report, RuleInfo, Severity};

pub(crate) use self::checker::{Checker, Effects, Fetched, File};
pub(crate) use self::config::Configs;
use self::inputs::{Input, Inputs, Origin};
pub(crate) use self::options::Options;
#[cfg(feature = "mcp")]
pub(crate) use self::options::threshold_parser;
use self::streams::Streams;
use self::tally::Tally;
use crate::files;
use crate::outcome::{Failure, Status};
use crate::terminal;

/// Checks `paths`, which are files, folders, URLs or `-`, and writes the report to standard output.
pub(crate) fn run<C: Checker>(checker: &C, paths: &[PathBuf], options: &Options) -> Result<Status, Failure> {
    let paths = if paths.is_empty() { &[default_input::<C>()?] } else { paths };
    let configs = Configs::new(options.config.as_deref(), options.no_config)?;
    let run = Run::new(checker, options);
    let mut inputs = Inputs::new(checker, paths, options.stdin_filename.as_deref(), &configs);
    let mut tally = Tally::new(&run.renderer, Streams::new(checker.prints_documents()));

    let work = |input: Result<Input, Failure>| run.check(&input?);
    if let ControlFlow::Break(end) =
        parallel::in_order(&mut inputs, options.threads, work, |done| tally.add(done))
    {
        return end;
    }
    if !tally.checked_any {
        // An empty report would read as a clean one.
        return if tally.failures.is_empty() { Err(nothing_found::<C>(paths)) } else { Ok(tally.status) };
    }
    if checker.runs_every_rule() && tally.failures.is_empty() {
        let rules: HashSet<&str> = checker
            .rules()
            .into_iter()
            .filter(|rule| checker.had_input_for(rule))
            .map(RuleInfo::id)
            .collect();
        for config in configs.loaded() {
            let report = config.unused(|rule| rules.contains(rule), |path| inputs.has_walked(path));
            if !report.diagnostics().is_empty() {
                let checked = run.render(&config.shown, &config.location, &report);
                tally.write(&Checked { part: checked.part.uncounted(), ..checked })?;
            }
        }
    }
    tally.reporter.finish().map_err(Failure::unwritable_output)?;
    Ok(tally.status)
}

fn default_input<C: Checker>() -> Result<PathBuf, Failure> {
    let present = C::DEFAULT_INPUTS.iter().map(PathBuf::from).find(|name| name.symlink_metadata().is_ok());
    present.ok_or_else(|| {
        Failure::new(format!("there is no {} in this folder", C::FILE_NAMES[0]))
            .with_help(format!("name a file, or give `.` to check every {} below this folder", C::NOUN))
    })
}

fn nothing_found<C: Checker>(paths: &[PathBuf]) -> Failure {
    let folders: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    Failure::new(format!("found no {} in {}", C::NOUN, folders.join(", "))).with_help(
        "a file that is not recognised, or that .gitignore or adl.toml excludes, is checked if you name it",
    )
}

/// The work on each file, shared by the threads.
struct Run<'a, C> {
    checker: &'a C,
    renderer: Renderer,
    fail_on: Severity,
    /// Set for the formats whose readers match paths against a repository.
    paths_relative_to: Option<PathBuf>,
}

struct Checked {
    part: Part,
    fails: bool,
    effects: Effects,
}

impl<'a, C: Checker> Run<'a, C> {
    fn new(checker: &'a C, options: &Options) -> Self {
        let renderer = Renderer::new(options.format)
            .tool("adl", env!("CARGO_PKG_VERSION"))
            // Standard error drops the colours itself where it can't show them.
            .color(checker.prints_documents() || terminal::stdout_has_color())
            .fail_on(options.fail_on)
            .rules(checker.rules());
        let is_for_ci =
            matches!(options.format, Format::Sarif | Format::Github | Format::Gitlab | Format::Junit);
        let paths_relative_to = is_for_ci.then(|| files::resolve(Path::new(".")));
        Self { checker, renderer, fail_on: options.fail_on, paths_relative_to }
    }

    /// Empty for a file that turns out to be something else.
    fn check(&self, input: &Input) -> Result<Vec<Checked>, Failure> {
        if input.origin == Origin::Remote {
            return self.fetch(input);
        }
        let bytes =
            if input.origin == Origin::Stdin { files::read_stdin() } else { files::read(&input.shown) }?;
        if input.origin == Origin::Candidate && !self.checker.recognises(&bytes) {
            return Ok(Vec::new());
        }
        let filter = |report: &mut Report| {
            if let Some(config) = &input.config {
                config.apply(&input.location, report);
            }
        };
        let file = File {
            path: &input.shown,
            is_stdin: input.origin == Origin::Stdin,
            bytes: &bytes,
            filter: &filter,
        };
        let (mut report, effects) = self.checker.process(&file)?;
        filter(&mut report);
        Ok(vec![Checked { effects, ..self.render(&input.shown, &input.location, &report) }])
    }

    fn fetch(&self, input: &Input) -> Result<Vec<Checked>, Failure> {
        let render = |Fetched { url, mut report, http }| {
            if let Some(config) = &input.config {
                config.apply(&input.location, &mut report);
            }
            Checked {
                part: self.renderer.render_fetched(&url, &report, &http),
                effects: Effects::default(),
                fails: report.reaches(self.fail_on),
            }
        };
        Ok(self.checker.fetch(&input.shown.to_string_lossy())?.into_iter().map(render).collect())
    }

    fn render(&self, shown: &Path, location: &Path, report: &Report) -> Checked {
        let relative = self.paths_relative_to.as_ref().and_then(|folder| location.strip_prefix(folder).ok());
        Checked {
            part: self.renderer.render(relative.unwrap_or(shown), report),
            effects: Effects::default(),
            fails: report.reaches(self.fail_on),
        }
    }
}
