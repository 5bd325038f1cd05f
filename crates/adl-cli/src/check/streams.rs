//! Where findings, documents and notes go.

use std::io::{self, Write};

use super::Effects;
use crate::terminal::Output;

/// Writing to it writes findings.
pub(super) struct Streams {
    stdout: Output,
    findings_to_stderr: bool,
}

impl Streams {
    pub(super) fn new(findings_to_stderr: bool) -> Self {
        Self { stdout: Output::new(), findings_to_stderr }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.stdout.is_closed()
    }

    pub(super) fn show(&mut self, effects: &Effects) -> io::Result<()> {
        if !effects.output.is_empty() || !effects.notes.is_empty() {
            self.stdout.write_all(&effects.output)?;
            self.stdout.flush()?;
            write_to_stderr(effects.notes.as_bytes());
        }
        Ok(())
    }
}

impl Write for Streams {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.findings_to_stderr {
            return self.stdout.write(bytes);
        }
        write_to_stderr(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}

fn write_to_stderr(bytes: &[u8]) {
    // There is nowhere left to report that this failed.
    let _ = anstream::stderr().write_all(bytes);
}
