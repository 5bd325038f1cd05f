//! OpenCode, which keeps tool filters and approvals apart from the servers.

use crate::import::item::Item;
use crate::import::{Context, dropped, entry};

pub(super) fn read<'a>(cx: &mut Context<'a>, root: &'a Item) {
    entry::read_all(cx, root.get("mcp"));
    let servers = root.get("mcp").map_or(&[][..], Item::entries);
    // A server's tools are called `server_tool`, and patterns may start with a wildcard.
    let reaches_a_server = |pattern: &Item| {
        let fixed = pattern.key().split(['*', '?']).next().unwrap_or_default();
        let has_wildcard = fixed.len() < pattern.key().len();
        servers.iter().any(|server| {
            let prefix = server.key().replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
            fixed.starts_with(&prefix) || has_wildcard && prefix.starts_with(fixed)
        })
    };
    let agents = root.get("agent").map_or(&[][..], Item::entries);
    for scope in [root].into_iter().chain(agents) {
        for rules in ["tools", "permission"].into_iter().filter_map(|key| scope.get(key)) {
            if rules.is_scalar() || rules.entries().iter().any(reaches_a_server) {
                cx.report(dropped::widened(rules, &rules.label()));
            }
        }
    }
    dropped::others(cx, root, &["mcp"]);
}
