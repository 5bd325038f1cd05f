//! Joining the files' parts into one document.

use std::io::{self, Write};
use std::path::Path;

use super::{Format, Renderer, human, json, junit, sarif};
use crate::{Report, Severity};

/// What the closing summary needs to know.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Totals {
    pub(super) files: usize,
    pub(super) errors: usize,
    pub(super) warnings: usize,
    pub(super) infos: usize,
    pub(super) silenced: usize,
    pub(super) safe_fixes: usize,
    pub(super) guesses: usize,
    /// The first reported rule that has a page.
    pub(super) example_rule: Option<&'static str>,
}

/// One file's share of the output, ready for [`Reporter::write`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Part {
    text: String,
    totals: Totals,
}

impl Part {
    pub(super) fn new(renderer: &Renderer, text: String, report: &Report) -> Self {
        let example_rule = report.diagnostics().iter().find_map(|found| renderer.rule_index(&found.rule));
        let fixes = || report.diagnostics().iter().filter_map(|found| found.fix.as_ref());
        let totals = Totals {
            files: 1,
            errors: report.count(Severity::Error),
            warnings: report.count(Severity::Warning),
            infos: report.count(Severity::Info),
            silenced: report.silenced(),
            safe_fixes: fixes().filter(|fix| fix.is_safe).count(),
            guesses: fixes().filter(|fix| !fix.is_safe).count(),
            example_rule: example_rule.map(|index| renderer.rules[index].id()),
        };
        Self { text, totals }
    }

    /// Keeps the file out of the number of files checked, as suits findings about a settings file.
    #[doc(hidden)]
    pub fn uncounted(mut self) -> Self {
        self.totals.files = 0;
        self
    }
}

/// Writes a report one file at a time. The output is complete only after [`finish`](Self::finish).
#[derive(Debug)]
pub struct Reporter<'a, W> {
    renderer: &'a Renderer,
    out: W,
    started: bool,
    totals: Totals,
}

impl<'a, W: Write> Reporter<'a, W> {
    /// Prepares to write to `out`. Nothing is written yet.
    pub fn new(renderer: &'a Renderer, out: W) -> Self {
        Self { renderer, out, started: false, totals: Totals::default() }
    }

    /// Renders and writes one file's findings.
    ///
    /// # Errors
    /// When the writer fails.
    pub fn report(&mut self, path: impl AsRef<Path>, report: &Report) -> io::Result<()> {
        self.write(&self.renderer.render(path, report))
    }

    /// Writes a part that this reporter's renderer has made.
    ///
    /// # Errors
    /// When the writer fails.
    pub fn write(&mut self, part: &Part) -> io::Result<()> {
        self.totals.files += part.totals.files;
        self.totals.errors += part.totals.errors;
        self.totals.warnings += part.totals.warnings;
        self.totals.infos += part.totals.infos;
        self.totals.silenced += part.totals.silenced;
        self.totals.safe_fixes += part.totals.safe_fixes;
        self.totals.guesses += part.totals.guesses;
        self.totals.example_rule = self.totals.example_rule.or(part.totals.example_rule);
        if part.text.is_empty() {
            return Ok(());
        }
        if !self.started {
            self.start()?;
        } else if matches!(self.renderer.format, Format::Json | Format::Sarif | Format::Gitlab) {
            self.out.write_all(b",")?;
        }
        self.out.write_all(part.text.as_bytes())
    }

    /// The writer, for flushing it between files.
    #[doc(hidden)]
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Ends the document, flushes the writer and hands it back.
    ///
    /// # Errors
    /// When the writer fails.
    pub fn finish(mut self) -> io::Result<W> {
        if !self.started {
            self.start()?;
        }
        let ending = match self.renderer.format {
            Format::Human => &human::summary(self.renderer, &self.totals),
            Format::Short | Format::Github => "",
            Format::Json => json::ENDING,
            Format::Sarif => sarif::ENDING,
            Format::Gitlab => "\n]\n",
            Format::Junit => junit::ENDING,
        };
        self.out.write_all(ending.as_bytes())?;
        self.out.flush()?;
        Ok(self.out)
    }

    fn start(&mut self) -> io::Result<()> {
        self.started = true;
        let opening = match self.renderer.format {
            Format::Human | Format::Short | Format::Github => "",
            Format::Json => json::OPENING,
            Format::Sarif => &sarif::opening(self.renderer),
            Format::Gitlab => "[",
            Format::Junit => &junit::opening(self.renderer),
        };
        self.out.write_all(opening.as_bytes())
    }
}
