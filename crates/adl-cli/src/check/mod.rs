//! What every checking command shares: finding inputs, settings, the parallel run and the report.

mod config;
mod inputs;
mod parallel;
mod streams;
pub(crate) mod unified;
mod walk;

use std::collections::HashSet;
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use adl_diagnostics::format::{Format, Http, Part, Renderer, Reporter};
use adl_diagnostics::{Report, RuleInfo, Severity};
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub(crate) use self::config::Configs;
use self::inputs::{Input, Inputs, Origin};
use self::streams::Streams;
use crate::files;
use crate::outcome::{Failure, Status};
use crate::terminal;

/// One kind of document, and the way to check it.
pub(crate) trait Checker: Sync {
    /// What messages call such a document.
    const NOUN: &'static str;
    /// Names that a walk picks whatever the file holds.
    const FILE_NAMES: &'static [&'static str];
    /// With no path given, the first of these that exists is checked.
    const DEFAULT_INPUTS: &'static [&'static str] = Self::FILE_NAMES;
    /// Extensions of the files that a walk offers to [`recognises`](Self::recognises).
    const EXTENSIONS: &'static [&'static str];

    fn recognises(&self, bytes: &[u8]) -> bool;

    fn check(&self, bytes: &[u8]) -> Report;

    /// All the work on one file, for a command that does more than [`check`](Self::check) it.
    fn process(&self, file: &File<'_>) -> Result<(Report, Effects), Failure> {
        Ok((self.check(file.bytes), Effects::default()))
    }

    /// Whether standard output is for [`Effects::output`], so that the findings go to standard error.
    fn prints_documents(&self) -> bool {
        false
    }

    fn rules(&self) -> Vec<&'static RuleInfo>;

    /// Whether all of [`rules`](Self::rules) run, so that a suppression can be called unused.
    fn runs_every_rule(&self) -> bool;

    /// Whether this run's inputs gave `rule` anything to look at.
    fn had_input_for(&self, _rule: &RuleInfo) -> bool {
        true
    }

    /// Whether an argument that names no existing path is for [`fetch`](Self::fetch).
    fn is_remote(&self, _argument: &str) -> bool {
        false
    }

    fn fetch(&self, _target: &str) -> Result<Vec<Fetched>, Failure> {
        Ok(Vec::new())
    }
}

/// An input that has been read.
pub(crate) struct File<'a> {
    pub(crate) path: &'a Path,
    pub(crate) is_stdin: bool,
    pub(crate) bytes: &'a [u8],
    /// Applies the file's adl.toml.
    pub(crate) filter: &'a dyn Fn(&mut Report),
}

/// What the work on a file has to show besides its findings.
#[derive(Default)]
pub(crate) struct Effects {
    pub(crate) output: Vec<u8>,
    /// For standard error.
    pub(crate) notes: String,
    /// Makes the exit code 1 whatever the findings are.
    pub(crate) fails: bool,
}

/// One URL of a remote input.
pub(crate) struct Fetched {
    pub(crate) url: String,
    pub(crate) report: Report,
    pub(crate) http: Http,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// The least severity that makes the exit code 1
    #[arg(long, value_name = "SEVERITY", default_value = "error", value_parser = threshold_parser())]
    fail_on: Severity,

    /// How to write the findings
    #[arg(long, default_value = "human", value_parser = format_parser())]
    format: Format,

    /// Use these settings instead of the adl.toml nearest to each file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Use no adl.toml
    #[arg(long, conflicts_with = "config")]
    no_config: bool,

    /// The path that standard input has in reports and for adl.toml
    #[arg(long, value_name = "NAME")]
    stdin_filename: Option<PathBuf>,

    /// How many files to check at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Options {
    /// Whether the format gives fixes as text replacements.
    pub(crate) fn shows_replacements(&self) -> bool {
        self.format == Format::Sarif
    }
}

pub(crate) fn threshold_parser() -> impl TypedValueParser<Value = Severity> {
    PossibleValuesParser::new(["error", "warning"])
        .map(|name| if name == "error" { Severity::Error } else { Severity::Warning })
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.as_str())).try_map(|name| name.parse())
}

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

/// Writes the results as they arrive, and works out the exit code.
struct Tally<'a> {
    reporter: Reporter<'a, Streams>,
    status: Status,
    checked_any: bool,
    /// A broken adl.toml fails every file below it, and is reported once.
    failures: HashSet<Failure>,
}

impl<'a> Tally<'a> {
    fn new(renderer: &'a Renderer, streams: Streams) -> Self {
        let reporter = Reporter::new(renderer, streams);
        Self { reporter, status: Status::Clean, checked_any: false, failures: HashSet::new() }
    }

    fn add(&mut self, done: Result<Vec<Checked>, Failure>) -> ControlFlow<Result<Status, Failure>> {
        let written = match done {
            Ok(parts) => parts.iter().try_for_each(|checked| self.write(checked)),
            Err(failure) => self.note(failure),
        };
        match written {
            Err(failure) => ControlFlow::Break(Err(failure)),
            // With no reader left, go on only while the run might still be clean.
            Ok(()) if self.reporter.get_mut().is_closed() && self.status != Status::Clean => {
                ControlFlow::Break(Ok(self.status))
            }
            Ok(()) => ControlFlow::Continue(()),
        }
    }

    fn write(&mut self, checked: &Checked) -> Result<(), Failure> {
        self.checked_any = true;
        if checked.fails || checked.effects.fails {
            self.status = self.status.max(Status::Findings);
        }
        self.reporter.get_mut().show(&checked.effects).map_err(Failure::unwritable_output)?;
        self.reporter.write(&checked.part).map_err(Failure::unwritable_output)
    }

    fn note(&mut self, failure: Failure) -> Result<(), Failure> {
        self.status = Status::CouldNotRun;
        if !self.failures.contains(&failure) {
            self.reporter.get_mut().flush().map_err(Failure::unwritable_output)?;
            terminal::print_failure(&failure);
            self.failures.insert(failure);
        }
        Ok(())
    }
}
