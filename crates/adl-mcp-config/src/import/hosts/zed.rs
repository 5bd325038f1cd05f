//! Zed, whose agent profiles choose among the servers' tools.

use crate::import::item::Item;
use crate::import::{Context, dropped, entry};

pub(super) fn read<'a>(cx: &mut Context<'a>, root: &'a Item) {
    entry::read_all(cx, root.get("context_servers"));
    for profile in root.at(&["agent", "profiles"]).map_or(&[][..], Item::entries) {
        let filter = profile.get("context_servers").filter(|filter| !filter.is_empty());
        let switch = profile.get("enable_all_context_servers").filter(|switch| switch.text == "false");
        if let Some(rule) = filter.or(switch) {
            cx.report(dropped::widened(rule, &format!("the tool filter of profile {}", profile.label())));
        }
    }
    dropped::access_rules(cx, root, &[&["agent", "tool_permissions"]]);
    dropped::others(cx, root, &["context_servers"]);
}
