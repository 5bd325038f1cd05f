//! The commands that follow generation. A manifest may be a stranger's, so none runs unasked.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use adl_diagnostics::format::printable;
use adl_diagnostics::secrets;

use crate::outcome::Status;
use crate::terminal::note;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Consent {
    Given,
    ToBeAsked,
    Withheld,
}

impl Consent {
    pub(super) fn new(by_flag: bool) -> Self {
        match (by_flag, crate::terminal::can_ask()) {
            (true, _) => Self::Given,
            (false, true) => Self::ToBeAsked,
            (false, false) => Self::Withheld,
        }
    }
}

pub(super) fn offer(hooks: &[String], folder: &Path, consent: Consent) -> Status {
    if hooks.is_empty() {
        return Status::Clean;
    }
    if consent == Consent::Withheld || consent == Consent::ToBeAsked && !ask(hooks, folder) {
        hooks.iter().for_each(|hook| note(&format!("skipped hook: {hook}")));
        note("To run the hooks, add --hooks.");
        return Status::Clean;
    }
    for hook in hooks {
        note(&format!("running hook: {hook}"));
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        // Standard output is for this command's own result.
        let cause =
            match Command::new(shell).args([flag, hook]).current_dir(folder).stdout(io::stderr()).status() {
                Ok(status) if status.success() => continue,
                Ok(status) => status.to_string(),
                Err(error) => error.to_string(),
            };
        note(&format!(
            "error: the hook `{hook}` failed ({cause}); the files are written, and later hooks did not run"
        ));
        return Status::Findings;
    }
    Status::Clean
}

fn ask(hooks: &[String], folder: &Path) -> bool {
    // Masking would let a command hide behind a secret's name, and consent must be to all of it.
    if hooks.iter().any(|hook| secrets::mask(hook) != **hook) {
        note("A hook holds what looks like a secret, so it can't be shown whole. Read it in the manifest.");
        return false;
    }
    note(&format!("These commands are to run in {}:", folder.display()));
    let commands: String = hooks.iter().map(|hook| format!("  {}\n", printable(hook))).collect();
    let _ = write!(io::stderr(), "{commands}Run them? [y/N] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok() && matches!(&*answer.trim().to_lowercase(), "y" | "yes")
}
