//! Where each host keeps its servers, and what else in its file governs them.

mod claude_code;
pub(super) mod codex;
mod gemini;
mod opencode;
mod registry;
mod registry_inputs;
mod vscode;
mod zed;

use super::item::Item;
use super::{Context, dropped, entry};
use crate::Host;

pub(super) fn read<'a>(cx: &mut Context<'a>, root: &'a Item) {
    match cx.host {
        // These have nothing beside `mcpServers` that concerns a server.
        Host::ClaudeDesktop | Host::Cursor | Host::Windsurf => {
            entry::read_all(cx, root.get("mcpServers"));
            dropped::others(cx, root, &["mcpServers"]);
        }
        Host::ClaudeCode => claude_code::read(cx, root),
        Host::VsCode => vscode::read(cx, root),
        Host::Gemini => gemini::read(cx, root),
        Host::Codex => codex::read(cx, root),
        Host::OpenCode => opencode::read(cx, root),
        Host::Zed => zed::read(cx, root),
        Host::Registry => registry::read(cx, root),
    }
}

/// Whether `list` holds the name of `server`.
fn names(list: &Item, server: &Item) -> bool {
    list.items().iter().any(|name| name.text == server.key())
}
