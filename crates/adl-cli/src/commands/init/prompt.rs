//! Questions, one line each.

use std::io::{BufRead, Write};
use std::path::Path;

use adl_codegen::starter::{Setting, Starter};
use adl_diagnostics::format::printable;

use crate::outcome::Failure;

pub(super) struct Prompt<R, W> {
    input: R,
    output: W,
}

impl<R: BufRead, W: Write> Prompt<R, W> {
    pub(super) fn new(input: R, output: W) -> Self {
        Self { input, output }
    }

    /// Asks until the answer is good. An empty one keeps the default.
    pub(super) fn ask(&mut self, starter: &mut Starter, setting: Setting) -> Result<(), Failure> {
        let default = starter.get(setting);
        let default = match default.as_str() {
            "true" if setting.is_switch() => "Y/n",
            "false" if setting.is_switch() => "y/N",
            "" => "none",
            text => text,
        };
        let choices = setting.choices().join(", ");
        let choices = if choices.is_empty() { choices } else { format!(" ({choices})") };
        loop {
            let answer = self.answer(&format!("{}{choices} [{default}]: ", setting.label()))?;
            if answer.is_empty() {
                return Ok(());
            }
            match starter.set(setting, &answer) {
                Ok(()) => return Ok(()),
                Err(error) => self.say(&format!("  {error}\n")),
            }
        }
    }

    pub(super) fn may_replace(&mut self, file: &Path) -> Result<bool, Failure> {
        let answer = self.answer(&format!("Replace {} [y/N]: ", file.display()))?;
        Ok(yes_or_no(&answer) == Some(true))
    }

    pub(super) fn say(&mut self, text: &str) {
        // There is nowhere left to report that this failed.
        let _ = self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush());
    }

    fn answer(&mut self, question: &str) -> Result<String, Failure> {
        self.say(&printable(question));
        let mut line = String::new();
        match self.input.read_line(&mut line) {
            Ok(0) => {
                self.say("\n");
                Err(Failure::new("the input ended, so nothing was written")
                    .with_help("`--defaults` asks nothing"))
            }
            Ok(_) => Ok(line.trim().to_owned()),
            Err(error) => Err(Failure::unreadable(Path::new("standard input"), &error)),
        }
    }
}

pub(super) fn yes_or_no(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "y" | "yes" | "true" | "1" => Some(true),
        "n" | "no" | "false" | "0" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn asks_again_after_a_bad_answer_and_stops_when_the_input_ends() {
        let mut starter = Starter::new("tides");
        let mut prompt = Prompt::new(&b"99999\n9000\n\n"[..], Vec::new());
        prompt.ask(&mut starter, Setting::Port).unwrap();
        prompt.ask(&mut starter, Setting::Name).unwrap();
        assert!(prompt.ask(&mut starter, Setting::Debug).unwrap_err().message.contains("input ended"));
        assert_eq!([starter.get(Setting::Port), starter.get(Setting::Name)], ["9000", "tides"]);
        let shown = String::from_utf8(prompt.output).unwrap();
        assert_eq!(shown.matches("Port [8080]: ").count(), 2);
        assert!(shown.contains("give a port from 1 to 65535"), "{shown}");
    }
}
