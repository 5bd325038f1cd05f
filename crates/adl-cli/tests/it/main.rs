//! The `adl` binary, run as a user would.

mod card_migrate;
mod card_signing;
mod card_validate;
mod conformance;
mod corpus;
mod diff;
mod explain;
mod fix;
mod formats;
mod generate;
mod init;
mod limits;
mod lsp;
mod manual;
mod mcp_export;
mod mcp_hosts;
mod mcp_import;
mod model;
mod run;
mod schema;
mod settings;
mod shell;
mod stored;
#[cfg(unix)]
mod unix;
mod validate;
mod walk;
mod web;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const CLEAN: &str = "\
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: echo
  description: Repeats what it is told
  version: 0.1.0
spec:
  capabilities: {streaming: true, pushNotifications: false, stateTransitionHistory: false}
  language:
    rust: {packageName: echo, version: '1.94', edition: '2024'}
  server:
    port: 8080
";

/// Has an `out-of-range` error at 12:11.
fn with_error() -> String {
    CLEAN.replace("8080", "99999")
}

/// Has an `unknown-key` warning at 13:5.
fn with_warning() -> String {
    format!("{CLEAN}    debgu: true\n")
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// `line` is split at spaces.
fn adl_in(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_adl"));
    command.current_dir(folder).args(line.split_whitespace()).stdin(Stdio::null());
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

/// A temporary folder to run in.
struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        adl_in(self.0.path(), line)
    }

    fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    fn pipe(&self, input: &str, line: &str) -> Ran {
        let mut command = self.command(line);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }
}

#[derive(Debug, PartialEq)]
struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        Self {
            code: output.status.code().expect("ended by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The paths in a JSON report.
    #[track_caller]
    fn files(&self) -> Vec<String> {
        let path = |file: &Value| file["path"].as_str().unwrap().replace(std::path::MAIN_SEPARATOR, "/");
        self.json()["files"].as_array().unwrap().iter().map(path).collect()
    }
}
