//! Writing and editing Codex's file.

use adl_source::{Map, Value};
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::Export;
use super::merge::{MergeError, Plan, Step, encode_like};

pub(super) fn document(export: &Export) -> String {
    let mut servers = Table::new();
    servers.set_implicit(export.entries().next().is_some());
    servers.extend(export.entries().map(|(name, entry)| (name, table(&entry.fields))));
    let mut document = DocumentMut::new();
    document.insert(export.dialect.section, Item::Table(servers));
    document.to_string()
}

/// The edited file, unless nothing changes.
pub(super) fn merge<'a>(export: &'a Export, file: &[u8]) -> Result<(Option<Vec<u8>>, Plan<'a>), MergeError> {
    let text = adl_source::decode(file).map_err(MergeError::new)?;
    // The parser's own rendering quotes the line, which may hold a secret.
    let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        MergeError::new(format_args!(
            "line {}, column {column}: {}",
            before.matches('\n').count() + 1,
            error.message()
        ))
    })?;
    let plan = export.plan(document.get(export.dialect.section).map(read).as_ref())?;
    if plan.steps.is_empty() {
        return Ok((None, plan));
    }
    if document.is_empty() {
        // New tables would go above the comments of a file that has nothing else.
        let gap = if text.trim().is_empty() { "" } else { "\n\n" };
        let whole = format!("{}{gap}{}", text.trim_end(), self::document(export));
        return Ok((Some(encode_like(file, &text, &whole)), plan));
    }
    let section = document.entry(export.dialect.section).or_insert_with(|| {
        let mut servers = Table::new();
        servers.set_implicit(true);
        Item::Table(servers)
    });
    for step in &plan.steps {
        apply(section, step).ok_or_else(|| MergeError::new("the servers are not in a table"))?;
    }
    Ok((Some(encode_like(file, &text, &document.to_string())), plan))
}

fn apply(section: &mut Item, step: &Step<'_>) -> Option<()> {
    let is_inline = section.is_inline_table();
    let servers = section.as_table_like_mut()?;
    match *step {
        Step::Add { server, fields } if is_inline => set(servers, server, &Value::Object(fields.clone())),
        Step::Add { server, fields } => _ = servers.insert(server, table(fields)),
        Step::Set { server, key, value } => set(servers.get_mut(server)?.as_table_like_mut()?, key, value),
        Step::Remove { server, key } => _ = servers.get_mut(server)?.as_table_like_mut()?.remove(key),
    }
    Some(())
}

/// Changes only the members that differ, so that comments stay.
fn set(holder: &mut dyn TableLike, key: &str, value: &Value) {
    let Some(item) = holder.get_mut(key) else {
        holder.insert(key, Item::Value(write(value)));
        return;
    };
    if let (Some(table), Value::Object(members)) = (item.as_table_like_mut(), value) {
        let names = table.iter().map(|(name, _)| name.to_owned());
        let dropped: Vec<_> = names.filter(|name| !members.contains_key(name)).collect();
        dropped.iter().for_each(|name| _ = table.remove(name));
        members.iter().for_each(|(name, member)| set(table, name, member));
    } else if let Some(old) = item.as_value_mut() {
        replace(old, value);
    } else {
        *item = Item::Value(write(value));
    }
}

fn replace(old: &mut toml_edit::Value, new: &Value) {
    if read_value(old) == *new {
        return;
    }
    if let (Some(items), Value::Array(wanted)) = (old.as_array_mut(), new) {
        while items.len() > wanted.len() {
            items.remove(items.len() - 1);
        }
        items.iter_mut().zip(wanted).for_each(|(item, wanted)| replace(item, wanted));
        wanted[items.len()..].iter().for_each(|item| items.push(write(item)));
    } else {
        let decor = old.decor().clone();
        *old = write(new);
        *old.decor_mut() = decor;
    }
}

fn table(fields: &Map) -> Item {
    Item::Table(fields.iter().map(|(key, value)| (key, write(value))).collect())
}

fn write(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => items.iter().map(write).collect(),
        Value::Object(map) => map.iter().map(|(key, value)| (key, write(value))).collect(),
        Value::Bool(switch) => (*switch).into(),
        _ => {
            let text = value.as_str().unwrap_or_default();
            // JSON's escapes keep a string on one line, where the file's line ends can't change it.
            let one_line = text.contains('\n').then(|| value.to_json().trim_end().replace('\x7f', "\\u007F"));
            one_line.and_then(|quoted| quoted.parse().ok()).unwrap_or_else(|| text.into())
        }
    }
}

fn read(item: &Item) -> Value {
    match item {
        Item::Table(table) => {
            Value::Object(table.iter().map(|(key, item)| (key.to_owned(), read(item))).collect())
        }
        Item::Value(value) => read_value(value),
        Item::ArrayOfTables(_) | Item::None => Value::Array(Vec::new()),
    }
}

fn read_value(value: &toml_edit::Value) -> Value {
    match value {
        toml_edit::Value::String(text) => text.value().as_str().into(),
        toml_edit::Value::Boolean(switch) => (*switch.value()).into(),
        // An item of `env_vars` may be `{name, source}`, whose source is the host's own business.
        toml_edit::Value::Array(items) => Value::Array(
            (items.iter())
                .map(|item| {
                    read_value(item.as_inline_table().and_then(|table| table.get("name")).unwrap_or(item))
                })
                .collect(),
        ),
        toml_edit::Value::InlineTable(table) => {
            Value::Object(table.iter().map(|(key, value)| (key.to_owned(), read_value(value))).collect())
        }
        // An export writes no number or date, so all that counts is that it differs.
        _ => 0.0.into(),
    }
}
