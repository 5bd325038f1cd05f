//! Writes the results as they arrive, and works out the exit code.

use std::collections::HashSet;
use std::io::Write;
use std::ops::ControlFlow;

use adl_diagnostics::format::{Renderer, Reporter};

use super::Checked;
use super::streams::Streams;
use crate::outcome::{Failure, Status};
use crate::terminal;

pub(super) struct Tally<'a> {
    pub(super) reporter: Reporter<'a, Streams>,
    pub(super) status: Status,
    pub(super) checked_any: bool,
    /// A broken adl.toml fails every file below it, and is reported once.
    pub(super) failures: HashSet<Failure>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(renderer: &'a Renderer, streams: Streams) -> Self {
        let reporter = Reporter::new(renderer, streams);
        Self { reporter, status: Status::Clean, checked_any: false, failures: HashSet::new() }
    }

    pub(super) fn add(
        &mut self,
        done: Result<Vec<Checked>, Failure>,
    ) -> ControlFlow<Result<Status, Failure>> {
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

    pub(super) fn write(&mut self, checked: &Checked) -> Result<(), Failure> {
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
