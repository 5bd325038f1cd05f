//! A dialect for each host.

pub(super) mod claude_code;
pub(super) mod claude_desktop;
pub(super) mod codex;
pub(super) mod cursor;
pub(super) mod gemini;
pub(super) mod opencode;
pub(super) mod vscode;
pub(super) mod windsurf;
pub(super) mod zed;
