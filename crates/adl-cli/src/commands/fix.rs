//! `adl fix`

use std::fmt::Write;
use std::path::PathBuf;

use adl_diagnostics::format::printable;
use adl_diagnostics::wording::excerpt;
use adl_diagnostics::{Report, RuleInfo};
use adl_validate::{FixOptions, Fixed, Target, Validator};

use super::validate::Manifests;
use crate::check::{self, Checker, Effects, File, unified};
use crate::files;
use crate::outcome::{Failure, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Files, folders to search, or `-` to fix standard input onto standard output [default: agent.yaml]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Show the change and write nothing; the exit code is 1 if there is any
    #[arg(long)]
    diff: bool,

    /// Also apply guesses, such as the key that a misspelt one stands for
    #[arg(long = "unsafe")]
    guesses: bool,

    /// Also rewrite the card and capability fields into this revision's shape: v0.28.0
    #[arg(long, value_name = "REVISION")]
    to: Option<Target>,

    #[command(flatten)]
    options: check::Options,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let validator = Validator::new().replacements(args.options.shows_replacements());
    let fixer = Fixer { manifests: Manifests { validator, schema_only: false }, args };
    check::run(&fixer, &args.paths, &args.options)
}

struct Fixer<'a> {
    manifests: Manifests,
    args: &'a Args,
}

impl Checker for Fixer<'_> {
    const NOUN: &'static str = Manifests::NOUN;
    const FILE_NAMES: &'static [&'static str] = Manifests::FILE_NAMES;
    const EXTENSIONS: &'static [&'static str] = Manifests::EXTENSIONS;

    fn recognises(&self, bytes: &[u8]) -> bool {
        self.manifests.recognises(bytes)
    }

    fn check(&self, bytes: &[u8]) -> Report {
        self.manifests.check(bytes)
    }

    fn process(&self, file: &File<'_>) -> Result<(Report, Effects), Failure> {
        if file.is_stdin && file.bytes.len() > adl_source::MAX_BYTES {
            // Only its start has been read, and that must not be printed as the document.
            return Err(Failure::new(format!("standard input is above {} MiB", adl_source::MAX_BYTES >> 20)));
        }
        let options = FixOptions::new().guesses(self.args.guesses).target(self.args.to).filter(file.filter);
        let fixed = self.manifests.validator.fix(file.bytes, &options);
        let path = printable(&file.path.to_string_lossy()).into_owned();
        let mut effects = Effects { notes: notes(&path, &fixed, self.args.diff), ..Effects::default() };
        if self.args.diff {
            if fixed.is_changed() {
                let [old, new] = fixed.masked_texts();
                effects.output = unified::diff(&path, fixed.texts(), [&old, &new]).into_bytes();
                effects.fails = true;
            }
        } else if file.is_stdin {
            effects.output = fixed.bytes().to_vec();
        } else if fixed.is_changed() {
            files::write(file.path, fixed.bytes())?;
        }
        Ok((fixed.into_validation().into_report(), effects))
    }

    fn prints_documents(&self) -> bool {
        self.args.diff || self.args.paths.iter().any(|path| files::is_stdin(path))
    }

    fn rules(&self) -> Vec<&'static RuleInfo> {
        self.manifests.rules()
    }

    fn runs_every_rule(&self) -> bool {
        true
    }
}

fn notes(path: &str, fixed: &Fixed, is_preview: bool) -> String {
    let mut notes = String::new();
    let verb = if is_preview { "would fix" } else { "fixed" };
    for done in fixed.applied() {
        let (place, what) = (excerpt(&done.pointer.dotted()), printable(&done.description));
        let _ = writeln!(notes, "{path}: {verb}[{}] {place}: {what}", done.rule);
    }
    for left in fixed.skipped() {
        let (place, why) = (excerpt(&left.fix.pointer.dotted()), printable(&left.reason));
        let _ = writeln!(notes, "{path}: not fixed[{}] {place}: {why}", left.fix.rule);
    }
    notes
}
