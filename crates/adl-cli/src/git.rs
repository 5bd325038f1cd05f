//! Reads a file as it was in a git revision, through the `git` program.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Component, Path};
use std::process::{Command, Stdio};

use crate::files;
use crate::outcome::Failure;

/// Splits `REV:path` at the first colon outside braces, which `main@{10:30}` has one inside.
pub(crate) fn split(argument: &str) -> Option<(&str, &str)> {
    if matches!(Path::new(argument).components().next(), Some(Component::Prefix(_))) {
        return None;
    }
    let mut depth = 0_usize;
    argument.char_indices().find_map(|(at, character)| {
        match character {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            ':' if depth == 0 => return Some((&argument[..at], &argument[at + 1..])),
            _ => {}
        }
        None
    })
}

/// The file at `path` in `revision`, or in the index if that is empty.
pub(crate) fn read(revision: &str, path: &str) -> Result<Vec<u8>, Failure> {
    read_from_repository(revision, path).map_err(|failure| Failure {
        message: format!("cannot read {revision}:{path}: {}", failure.message),
        ..failure
    })
}

fn read_from_repository(revision: &str, path: &str) -> Result<Vec<u8>, Failure> {
    if path.is_empty() || path.contains(['\n', '\r']) {
        return Err(Failure::new("a file's path, on one line, must follow the colon"));
    }
    let prefix = rev_parse(&["--show-prefix"])?.map_err(|complaint| {
        Failure::new(format!("no such file, and git says: {complaint}"))
            .with_help("`REV:path` works inside a git repository")
    })?;
    let tree = if revision.is_empty() { ":0".to_owned() } else { tree_of(revision)? };
    let here =
        from_root(&prefix, Path::new(path)).ok_or(Failure::new("the path is outside the repository"))?;
    let mut blob = read_blob(&tree, &here).map_err(cannot_run)?;
    // Git's own habit, a path from the root, serves only where it cannot be taken for a file here.
    if blob.is_none() && !prefix.is_empty() && !path.starts_with("./") && !Path::new(path).exists() {
        let rooted = from_root("", Path::new(path)).filter(|_| Path::new(path).is_relative());
        blob = rooted.map_or(Ok(None), |rooted| read_blob(&tree, &rooted)).map_err(cannot_run)?;
    }
    let place = if revision.is_empty() { "the index".to_owned() } else { format!("revision `{revision}`") };
    blob.ok_or_else(|| Failure::new(format!("{place} has no file `{here}`")))
}

fn tree_of(revision: &str) -> Result<String, Failure> {
    let unknown = Failure::new(format!("no such file, and `{revision}` is no revision of this repository"))
        .with_help("check the name; a shallow clone may need `git fetch` first");
    // No revision starts with a dash, and git would read it as an option.
    if revision.starts_with('-') {
        return Err(unknown);
    }
    rev_parse(&["--verify", "--quiet", &format!("{revision}^{{tree}}")])?.map_err(|_| unknown)
}

/// `path` as git names it, given the working directory's `prefix`; `None` if it leaves the repository.
fn from_root(prefix: &str, path: &Path) -> Option<String> {
    let relative = if path.is_absolute() {
        files::relative_to(&files::resolve(Path::new(".")), &files::locate(path))
    } else {
        path.to_owned()
    };
    let mut names: Vec<&str> = prefix.split_terminator('/').collect();
    for component in relative.components() {
        match component {
            Component::Normal(name) => names.push(name.to_str()?),
            Component::ParentDir => drop(names.pop()?),
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(names.join("/"))
}

/// Git's answer, or the first line of its complaint.
fn rev_parse(arguments: &[&str]) -> Result<Result<String, String>, Failure> {
    let output = Command::new("git").arg("rev-parse").args(arguments).output().map_err(cannot_run)?;
    let first_line = |bytes| String::from_utf8_lossy(bytes).lines().next().unwrap_or_default().to_owned();
    Ok(if output.status.success() {
        Ok(first_line(&output.stdout))
    } else {
        Err(first_line(&output.stderr).trim_start_matches("fatal: ").to_owned())
    })
}

/// The content, up to one byte past the libraries' limit; `None` if the path names no file.
fn read_blob(tree: &str, path: &str) -> io::Result<Option<Vec<u8>>> {
    let mut git = Command::new("git")
        .args(["cat-file", "--batch", "--follow-symlinks"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let (mut question, answer) = git.stdin.take().zip(git.stdout.take()).ok_or(ErrorKind::BrokenPipe)?;
    let asked = writeln!(question, "{tree}:{path}");
    drop(question);
    // With its pipes closed, git ends even if it has more to write.
    let blob = asked.and_then(|()| read_answer(BufReader::new(answer)));
    git.wait()?;
    blob
}

fn read_answer(mut answer: impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let cut_short = || io::Error::other("`git cat-file` stopped early");
    let mut header = String::new();
    if answer.read_line(&mut header)? == 0 {
        return Err(cut_short());
    }
    let size = match header.split_whitespace().collect::<Vec<_>>()[..] {
        [_, "blob", size] => size.parse::<u64>().ok(),
        _ => None,
    };
    let Some(size) = size.map(|size| size.min(adl_source::MAX_BYTES as u64 + 1)) else { return Ok(None) };
    let mut bytes = Vec::new();
    if (answer.take(size).read_to_end(&mut bytes)? as u64) < size {
        return Err(cut_short());
    }
    Ok(Some(bytes))
}

fn cannot_run(error: io::Error) -> Failure {
    match error.kind() {
        ErrorKind::NotFound => Failure::new("no such file, and `git` was not found")
            .with_help("`REV:path` needs git on the PATH"),
        _ => Failure::new(format!("git failed: {error}")),
    }
}
