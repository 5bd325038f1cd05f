//! VS Code: `mcp.json`, or the `mcp` section of an older `settings.json`.

use crate::import::item::Item;
use crate::import::{Context, dropped, entry};

pub(super) fn read<'a>(cx: &mut Context<'a>, root: &'a Item) {
    let section = root.get("mcp").filter(|_| root.get("servers").is_none());
    if section.is_some() {
        dropped::others(cx, root, &["mcp"]);
    }
    let section = section.unwrap_or(root);
    // It also reads the `mcpServers` files of other tools.
    let servers = ["servers", "mcp.servers", "mcpServers"].into_iter().find_map(|key| section.get(key));
    entry::read_all(cx, servers);
    dropped::access_rules(cx, section, &[&["sandbox"]]);
    dropped::others(cx, section, &[servers.map_or("servers", Item::key), "sandbox"]);
}
