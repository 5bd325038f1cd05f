//! Claude Code: a project's file, a plugin's bare map, or the user's file with its projects.

use adl_diagnostics::wording::code;

use super::names;
use crate::import::item::Item;
use crate::import::rules::{LEFT_OUT, NOTHING};
use crate::import::{Context, dropped, entry};

const SWITCHES: [&str; 2] = ["disabledMcpServers", "disabledMcpjsonServers"];

pub(super) fn read<'a>(cx: &mut Context<'a>, root: &'a Item) {
    let is_server = |item: &Item| item.get("command").or(item.get("url")).is_some();
    if root.get("mcpServers").is_none() && root.entries().iter().any(is_server) {
        return entry::read_all(cx, Some(root));
    }
    let projects = root.get("projects").map_or(&[][..], Item::entries);
    let wanted = cx.options.project.as_deref();
    let chosen = projects.iter().find(|project| Some(project.key()) == wanted);
    if let Some(wanted) = wanted.filter(|_| chosen.is_none()) {
        return cx.report(root.finding(&NOTHING, format!("`projects` has no entry {}", code(wanted))));
    }
    for project in projects.iter().filter(|project| Some(project.key()) != wanted) {
        for server in servers(project) {
            let message =
                format!("server {} is left out: it is private to {}", server.label(), project.label());
            cx.report(
                server.finding(&LEFT_OUT, message).with_help("give that path as `--project` to import it"),
            );
        }
    }

    let private = chosen.map_or(&[][..], servers);
    let (hidden, shared): (Vec<_>, Vec<_>) =
        servers(root).iter().partition(|server| private.iter().any(|own| own.key() == server.key()));
    for server in hidden {
        let message = format!("server {} is left out: the project has its own of that name", server.label());
        cx.report(server.finding(&LEFT_OUT, message));
    }
    let scopes = [Some(root), chosen].into_iter().flatten();
    let switches: Vec<&Item> =
        scopes.flat_map(|scope| SWITCHES.map(|key| scope.get(key))).flatten().collect();
    for server in shared.into_iter().chain(private) {
        match switches.iter().find(|list| names(list, server)) {
            Some(list) => cx.report(entry::disabled(server, list)),
            None => entry::read(cx, server),
        }
    }
    // Says so if `mcpServers` is no mapping.
    entry::read_all(cx, root.get("mcpServers").filter(|map| map.entries().is_empty()));
    dropped::access_rules(cx, root, &[&["permissions"]]);
    for scope in [Some(root), chosen].into_iter().flatten() {
        dropped::others(cx, scope, &["mcpServers", "projects", "permissions", SWITCHES[0], SWITCHES[1]]);
    }
}

fn servers(scope: &Item) -> &[Item] {
    scope.get("mcpServers").map_or(&[], Item::entries)
}
