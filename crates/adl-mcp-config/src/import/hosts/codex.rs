//! Codex, which has no placeholders and names variables in fields of their own.

use adl_source::Kind;

use crate::import::draft::Text;
use crate::import::entry::{self, Entry, Fault, string};
use crate::import::item::Item;
use crate::import::rules::DROPPED_KEY;
use crate::import::variables::is_name;
use crate::import::{Context, dropped};

type Pairs<'a> = Vec<(String, Text<'a>)>;

pub(super) fn read<'a>(cx: &mut Context<'a>, root: &'a Item) {
    entry::read_all(cx, root.get("mcp_servers"));
    dropped::others(cx, root, &["mcp_servers"]);
}

/// Adds `env_vars`. A value under `env` wins.
pub(in crate::import) fn passed_variables<'a>(
    entry: &mut Entry<'a>,
    env: &mut Pairs<'a>,
) -> Result<(), Fault<'a>> {
    let Some(list) = entry.take(&["env_vars"]) else { return Ok(()) };
    if list.kind != Kind::List {
        return Err(Fault::wrong_type(list, "a list"));
    }
    for item in list.items() {
        let name = item.get("name").unwrap_or(item);
        let value = reference(name, "")?;
        for other in item.entries().iter().filter(|other| other.key() != "name") {
            let message =
                format!("{} is dropped: the value comes from the agent's environment", other.label());
            entry.report(other.key_finding(&DROPPED_KEY, message));
        }
        if env.iter().any(|(key, _)| *key == name.text) {
            entry.report(
                name.finding(&DROPPED_KEY, format!("{} is dropped: it is already set", name.label())),
            );
        } else {
            env.push((name.text.clone(), value));
        }
    }
    Ok(())
}

/// Adds `env_http_headers` and the bearer token, each of which wins over what came before.
pub(in crate::import) fn headers_from_variables<'a>(
    entry: &mut Entry<'a>,
    headers: &mut Pairs<'a>,
) -> Result<(), Fault<'a>> {
    let mut added = Vec::new();
    for (header, variable) in entry.pairs(&["env_http_headers"])? {
        added.push((header, reference(variable.item, "")?));
    }
    if let Some(variable) = entry.take(&["bearer_token_env_var"]) {
        added.push(("Authorization".to_owned(), reference(variable, "Bearer ")?));
    } else if let Some(token) = entry.take(&["bearer_token"]) {
        added.push(("Authorization".to_owned(), Text::made(token, format!("Bearer {}", string(token)?.raw))));
    }
    for (header, value) in added {
        if let Some(at) = headers.iter().position(|(earlier, _)| earlier.eq_ignore_ascii_case(&header)) {
            let earlier = headers.remove(at).1.item;
            let message = format!("{} is dropped: another key sets the same header", earlier.label());
            entry.report(earlier.key_finding(&DROPPED_KEY, message));
        }
        headers.push((header, value));
    }
    Ok(())
}

fn reference<'a>(name: &'a Item, prefix: &str) -> Result<Text<'a>, Fault<'a>> {
    if !is_name(&string(name)?.raw) {
        return Err(Fault(name, format!("{} is not the name of a variable", name.label())));
    }
    // People paste the token itself here; as plain text it is found and replaced.
    if !adl_diagnostics::secrets::find(&name.text).is_empty() {
        return Ok(Text { is_secret: true, ..Text::made(name, format!("{prefix}{}", name.text)) });
    }
    Ok(Text { is_translated: true, ..Text::made(name, format!("{prefix}${{{}}}", name.text)) })
}
