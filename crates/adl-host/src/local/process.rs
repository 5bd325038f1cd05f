//! Child processes: bound programs and the `bash` tool.

use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Instant;

use adl_model::BashConfig;
use process_wrap::tokio::{ChildWrapper, CommandWrap};
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;

/// What a child inherits: enough to run, and no secret.
const INHERITED: [&str; 12] = [
    "HOME",
    "LANG",
    "LOGNAME",
    "PATH",
    "SHELL",
    "TERM",
    "TMPDIR",
    "USER",
    "APPDATA",
    "PATHEXT",
    "SYSTEMROOT",
    "TEMP",
];
const MOST_PROGRAM_BYTES: u64 = 16 << 20;
const MOST_BASH_BYTES: u64 = 1 << 20;

pub(crate) fn command(program: &str, folder: &Path) -> Command {
    // Systems differ in which folder a relative program is looked up in.
    let is_path = program.contains(std::path::is_separator);
    let mut command = Command::new(if is_path {
        std::path::absolute(folder.join(program)).unwrap_or_else(|_| program.into())
    } else {
        program.into()
    });
    let inherited = INHERITED.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
    command.current_dir(folder).env_clear().envs(inherited).kill_on_drop(true);
    command
}

pub(super) async fn program(
    words: &[String],
    env: &[(String, String)],
    arguments: &Value,
    folder: &Path,
) -> io::Result<Value> {
    let (status, stdout, stderr) =
        run(words, env, &format!("{arguments}\n"), folder, MOST_PROGRAM_BYTES).await?;
    if status.success() {
        Ok(stdout.trim_end_matches(['\r', '\n']).into())
    } else {
        Err(io::Error::other(format!("the program failed ({status}): {}", (stderr + &stdout).trim())))
    }
}

pub(super) async fn bash(settings: &BashConfig, arguments: &Value, folder: &Path) -> io::Result<Value> {
    let (line, started) = (super::text(arguments, "command"), Instant::now());
    let words = adl_guards::commands::permit(line, settings.whitelist())?;
    let folder = folder.join(settings.working_dir.as_deref().unwrap_or_default());
    let (status, stdout, stderr) = run(&words, &[], "", &folder, MOST_BASH_BYTES).await?;
    Ok(
        json!({"command": line, "exit_code": status.code().unwrap_or(-1), "duration_ms": started.elapsed().as_millis(), "output": stdout + &stderr}),
    )
}

/// Ends all that the child has started, if the call is given up.
struct Group(Option<Box<dyn ChildWrapper>>);

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.start_kill();
        }
    }
}

async fn run(
    words: &[String],
    env: &[(String, String)],
    input: &str,
    folder: &Path,
    most: u64,
) -> io::Result<(ExitStatus, String, String)> {
    let (program, arguments) = words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
    let mut command = command(program, folder);
    command
        .args(arguments)
        .envs(env.iter().cloned())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    // In its own group it also misses the terminal's Ctrl-C, and may finish.
    #[cfg(unix)]
    command.wrap(process_wrap::tokio::ProcessGroup::leader());
    let mut group = Group(None);
    let child = group.0.insert(
        command
            .spawn()
            .map_err(|error| io::Error::other(format!("`{program}` can't be started: {error}")))?,
    );
    let (stdin, stdout, stderr) = (child.stdin().take(), child.stdout().take(), child.stderr().take());
    let feed = async {
        if let Some(mut stdin) = stdin {
            // A program need not read its arguments.
            let _ = stdin.write_all(input.as_bytes()).await;
        }
        Ok(())
    };
    let ((), stdout, stderr, status) =
        tokio::try_join!(feed, capture(stdout, most), capture(stderr, most), child.wait())?;
    group.0 = None;
    Ok((status, stdout, stderr))
}

async fn capture(pipe: Option<impl AsyncRead + Unpin>, most: u64) -> io::Result<String> {
    let (Some(mut pipe), mut bytes) = (pipe, Vec::new()) else { return Ok(String::new()) };
    (&mut pipe).take(most).read_to_end(&mut bytes).await?;
    let rest = tokio::io::copy(&mut pipe, &mut tokio::io::sink()).await?;
    let note = if rest > 0 { format!("\n[truncated: {rest} more bytes]") } else { String::new() };
    Ok(String::from_utf8_lossy(&bytes).into_owned() + &note)
}
