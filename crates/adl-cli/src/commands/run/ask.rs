//! Questions to the person at the terminal.

use std::io::{self, Write};

use adl_diagnostics::format::printable;
use adl_diagnostics::secrets;
use adl_host::{Definition, Pending, PendingKind, Reply};
use serde_json::{Map, Value};

use crate::outcome::Failure;
use crate::terminal::{self, note};

/// `None` at the end of the input.
async fn line(prompt: &str) -> Option<String> {
    let _ = write!(io::stderr(), "{} ", printable(prompt));
    let reading = tokio::task::spawn_blocking(|| io::stdin().lines().next()?.ok());
    reading.await.ok()?.map(|answer| answer.trim().to_owned())
}

pub(in crate::commands) async fn consent(definition: &Definition) -> Result<(), Failure> {
    let commands = definition.commands();
    note(&format!("The agent `{}` starts these commands:", definition.name));
    commands.iter().for_each(|command| note(&format!("  {command}")));
    // Masking would let a command hide behind a secret's name, and consent must be to all of it.
    let is_whole = commands.iter().all(|command| secrets::mask(command) == **command);
    if is_whole
        && terminal::can_ask()
        && line("Start them? [y/N]")
            .await
            .is_some_and(|answer| matches!(&*answer.to_lowercase(), "y" | "yes"))
    {
        return Ok(());
    }
    let help = if is_whole {
        "to agree to them, add --yes"
    } else {
        "a part looks like a secret and is hidden; read it in the manifest, then add --yes"
    };
    Err(Failure::new("the commands were not agreed to, so nothing was started").with_help(help))
}

/// `None` leaves the run paused.
pub(super) async fn reply(item: &Pending) -> Option<Reply> {
    // Not masked: an approval is of exactly these arguments.
    let asker = if item.kind == PendingKind::Input { format!("{} asks: ", item.tool) } else { String::new() };
    let url = item.url.as_ref().map(|url| format!("\nOpen {}", printable(url))).unwrap_or_default();
    let _ = writeln!(io::stderr(), "{}{url}", printable(&format!("{asker}{}", item.message)));
    let fields = item
        .schema
        .as_ref()
        .and_then(|form| form["properties"].as_object())
        .filter(|fields| !fields.is_empty());
    loop {
        match &*line(if fields.is_some() {
            "Answer it? [y]es, [n]o, [l]ater:"
        } else {
            "[y]es, [n]o, [l]ater:"
        })
        .await?
        .to_lowercase()
        {
            "y" | "yes" => break,
            "n" | "no" => return Some(Reply::Deny),
            "l" | "later" => return None,
            _ => {}
        }
    }
    let Some(fields) = fields else { return Some(Reply::Approve) };
    let mut content = Map::new();
    for (name, field) in fields {
        let text = line(&prompt(name, field)).await?;
        let value = if text.is_empty() { field.get("default").cloned() } else { Some(typed(&text, field)) };
        content.extend(value.map(|value| (name.clone(), value)));
    }
    Some(Reply::Answer(content.into()))
}

fn prompt(name: &str, field: &Value) -> String {
    let listed = if field["type"] == "array" { &field["items"] } else { field };
    let titled = ["oneOf", "anyOf"]
        .into_iter()
        .flat_map(|key| listed[key].as_array().into_iter().flatten())
        .map(|choice| &choice["const"]);
    let choices: Vec<&str> =
        listed["enum"].as_array().into_iter().flatten().chain(titled).filter_map(Value::as_str).collect();
    let kind = if choices.is_empty() {
        field["type"].as_str().unwrap_or("text").to_owned()
    } else {
        choices.join(", ")
    };
    let about = field["description"].as_str().map(|text| format!(", {text}")).unwrap_or_default();
    let default = field.get("default").map(|value| format!(" [{value}]")).unwrap_or_default();
    format!("  {}{about} ({kind}){default}:", field["title"].as_str().unwrap_or(name))
}

/// What does not fit stays text, for the form's check to name.
fn typed(text: &str, field: &Value) -> Value {
    match (field["type"].as_str(), &*text.to_lowercase()) {
        (Some("boolean"), "y" | "yes" | "true") => true.into(),
        (Some("boolean"), "n" | "no" | "false") => false.into(),
        (Some("integer" | "number"), _) => text.parse().map_or_else(|_| text.into(), Value::Number),
        (Some("array"), _) => text.split(',').map(str::trim).collect(),
        _ => text.into(),
    }
}
