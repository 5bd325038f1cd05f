//! The tools `read`, `write` and `edit`.

use std::io;
use std::path::{Path, PathBuf};

use adl_model::{EditConfig, ReadConfig, WriteConfig};
use serde_json::{Value, json};
use tokio::fs;

use super::text;

const LARGEST_FILE: u64 = 64 << 20;

pub(super) fn confine(path: &str, roots: &[String], folder: &Path) -> io::Result<PathBuf> {
    adl_guards::paths::confine(Path::new(path), roots, &std::path::absolute(folder)?)
}

pub(super) async fn save(path: &Path, content: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path)).await?;
    fs::write(path, content).await
}

async fn load(path: &Path) -> io::Result<String> {
    let found = fs::metadata(path).await?;
    if !found.is_file() || found.len() > LARGEST_FILE {
        return Err(io::Error::other("that is no text file of at most 64 MiB"));
    }
    fs::read_to_string(path).await
}

pub(super) async fn read(settings: &ReadConfig, arguments: &Value, folder: &Path) -> io::Result<Value> {
    let content = load(&confine(text(arguments, "file_path"), settings.allowed_roots(), folder)?).await?;
    let count =
        |name: &str| arguments[name].as_f64().map(|number| number as usize).filter(|&number| number > 0);
    let (offset, limit) =
        (count("offset").unwrap_or(1), count("limit").unwrap_or(settings.max_lines() as usize));
    let lines: Vec<&str> = content.split_inclusive('\n').skip(offset - 1).take(limit).collect();
    Ok(
        json!({"file_path": arguments["file_path"], "offset": offset, "limit": limit, "lines_read": lines.len(),
        "total_lines": content.lines().count(), "content": lines.concat()}),
    )
}

pub(super) async fn write(settings: &WriteConfig, arguments: &Value, folder: &Path) -> io::Result<Value> {
    let content = text(arguments, "content");
    save(&confine(text(arguments, "file_path"), settings.allowed_roots(), folder)?, content.as_bytes())
        .await?;
    Ok(json!({"file_path": arguments["file_path"], "bytes_written": content.len()}))
}

pub(super) async fn edit(settings: &EditConfig, arguments: &Value, folder: &Path) -> io::Result<Value> {
    let path = confine(text(arguments, "file_path"), settings.allowed_roots(), folder)?;
    let (content, old) = (load(&path).await?, text(arguments, "old_string"));
    let count = if old.is_empty() { 0 } else { content.matches(old).count() };
    if count != 1 {
        return Err(io::Error::other(format!("old_string must occur once, not {count} times")));
    }
    fs::write(path, content.replacen(old, text(arguments, "new_string"), 1)).await?;
    Ok(json!({"file_path": arguments["file_path"], "replacements": 1}))
}
