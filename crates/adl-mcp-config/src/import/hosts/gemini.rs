//! Gemini CLI, whose settings can switch servers off by name.

use super::names;
use crate::import::item::Item;
use crate::import::{Context, dropped, entry};

pub(super) fn read<'a>(cx: &mut Context<'a>, root: &'a Item) {
    let allowed =
        root.at(&["mcp", "allowed"]).or(root.get("allowMCPServers")).filter(|list| !list.is_empty());
    let excluded = root.at(&["mcp", "excluded"]).or(root.get("excludeMCPServers"));
    match root.get("mcpServers") {
        Some(servers) if !servers.entries().is_empty() => {
            for server in servers.entries() {
                match excluded
                    .filter(|list| names(list, server))
                    .or(allowed.filter(|list| !names(list, server)))
                {
                    Some(list) => cx.report(entry::disabled(server, list)),
                    None => entry::read(cx, server),
                }
            }
        }
        other => entry::read_all(cx, other),
    }
    dropped::access_rules(cx, root, &[&["excludeTools"], &["tools", "exclude"]]);
    if let Some(section) = root.get("mcp") {
        dropped::others(cx, section, &["allowed", "excluded"]);
    }
    dropped::others(cx, root, &["mcpServers", "mcp", "allowMCPServers", "excludeMCPServers", "excludeTools"]);
}
