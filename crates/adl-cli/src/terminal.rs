//! Standard output and standard error. Unlike `println!`, nothing here panics when they fail.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::path::Path;

use adl_diagnostics::format::{Format, Renderer, Reporter, printable};
use adl_diagnostics::{Report, secrets};
use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};

use crate::outcome::{Failure, Status};

pub(crate) const BOLD: Style = Style::new().bold();

pub(crate) fn set_color(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    }
    .write_global();
}

pub(crate) fn stdout_has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

pub(crate) fn print_failure(failure: &Failure) {
    let error = AnsiColor::BrightRed.on_default().bold();
    let safe = |text: &str| printable(&secrets::mask(text)).into_owned();
    let mut text = format!("{error}error{error:#}: {}\n", safe(&failure.message));
    if let Some(help) = &failure.help {
        text += &format!("  {BOLD}help{BOLD:#}: {}\n", safe(help));
    }
    // There is nowhere left to report that this failed.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// Prints a command's whole result.
pub(crate) fn print(text: &str) -> Result<Status, Failure> {
    let mut out = Output::new();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::unwritable_output)?;
    Ok(Status::Clean)
}

/// Buffered standard output. A reader that leaves early, such as `head`, is no failure.
pub(crate) struct Output {
    stream: BufWriter<AutoStream<Stdout>>,
    is_terminal: bool,
    closed: bool,
}

impl Output {
    pub(crate) fn new() -> Self {
        let stdout = io::stdout();
        let is_terminal = stdout.is_terminal();
        // `always` prepares a Windows console for colours; `always_ansi` passes bytes through.
        let stream =
            if stdout_has_color() { AutoStream::always(stdout) } else { AutoStream::always_ansi(stdout) };
        Self { stream: BufWriter::with_capacity(1 << 16, stream), is_terminal, closed: false }
    }

    /// Whether the reader has left, so that what is written goes nowhere.
    pub(crate) fn is_closed(&self) -> bool {
        self.closed
    }

    fn attempt(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if self.closed {
            return Ok(());
        }
        match action(&mut self.stream) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                self.closed = true;
                Ok(())
            }
            result => result,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|stream| stream.write_all(bytes))?;
        if self.is_terminal {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|stream| stream.flush())
    }
}

/// A line on standard error.
pub(crate) fn note(line: &str) {
    let _ = writeln!(anstream::stderr(), "{}", printable(&secrets::mask(line)));
}

/// Findings on standard error, for a command whose result is something else.
pub(crate) fn print_findings(path: &Path, report: &Report) {
    if report.diagnostics().is_empty() {
        return;
    }
    // The stream strips colours where they are not wanted.
    let renderer = Renderer::new(Format::Human).color(true);
    let mut reporter = Reporter::new(&renderer, anstream::stderr());
    let _ = reporter.report(path, report).and_then(|()| reporter.finish());
}

/// Whether a person is there to see a question and answer it.
pub(crate) fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}
