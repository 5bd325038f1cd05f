//! What sets one host's file apart from the others.

use adl_model::Map;
use adl_source::Value;

use super::hosts;
use super::template::Template;
use super::writer::Writer;
use crate::{Host, Program, Remote};

pub(super) type WriteProgram = for<'a> fn(&Program<Template<'a>>, &mut Writer<'_>) -> Map;
pub(super) type WriteRemote = for<'a> fn(&Remote<Template<'a>>, &mut Writer<'_>) -> Map;

pub(super) struct Dialect {
    pub(super) title: &'static str,
    /// The top-level key that holds the servers.
    pub(super) section: &'static str,
    pub(super) is_toml: bool,
    /// What stands before a variable's name; `}` follows it.
    pub(super) variable: Option<&'static str>,
    /// Whether the host would replace a part of this plain text.
    pub(super) expands: fn(&str) -> bool,
    pub(super) stdio: WriteProgram,
    pub(super) http: Option<WriteRemote>,
    pub(super) sse: Option<WriteRemote>,
    /// The key and value that switch a server off.
    pub(super) off: Option<(&'static str, bool)>,
    /// The keys that the manifest decides. Those that an export doesn't write, it removes.
    pub(super) owned: &'static [&'static str],
    /// The host's own keys that fit only a program.
    pub(super) local_only: &'static [&'static str],
    /// The host's own keys that fit only a remote server.
    pub(super) remote_only: &'static [&'static str],
}

impl Dialect {
    /// What the hosts' dialects start from.
    pub(super) const PLAIN: Self = Self {
        title: "",
        section: "mcpServers",
        is_toml: false,
        variable: None,
        expands: |_| false,
        stdio: |program, writer| writer.program(None, program),
        http: None,
        sse: None,
        off: None,
        owned: &["type", "command", "args", "env", "url", "headers"],
        local_only: &["cwd"],
        remote_only: &[],
    };

    pub(super) fn of(host: Host) -> Option<&'static Self> {
        Some(match host {
            Host::ClaudeDesktop => &hosts::claude_desktop::DIALECT,
            Host::ClaudeCode => &hosts::claude_code::DIALECT,
            Host::VsCode => &hosts::vscode::DIALECT,
            Host::Cursor => &hosts::cursor::DIALECT,
            Host::Windsurf => &hosts::windsurf::DIALECT,
            Host::Gemini => &hosts::gemini::DIALECT,
            Host::Codex => &hosts::codex::DIALECT,
            Host::OpenCode => &hosts::opencode::DIALECT,
            Host::Zed => &hosts::zed::DIALECT,
            Host::Registry => return None,
        })
    }
}

/// What stands inside each `${…}`.
pub(super) fn braced(text: &str) -> impl Iterator<Item = &str> {
    text.split("${").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

pub(super) fn is_empty(value: &Value) -> bool {
    value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(Map::is_empty)
}

/// An entry with those of `fields` that are no empty list or mapping.
pub(super) fn entry<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Map {
    let fields = fields.into_iter().filter(|(_, value)| !is_empty(value));
    fields.map(|(key, value)| (key.to_owned(), value)).collect()
}
