//! The programs whose files list MCP servers, and telling whose a file is.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use adl_diagnostics::wording::code;
use adl_source::{Node, Source, Syntax};

/// An editor, an agent or a catalogue with its own way of writing MCP servers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Host {
    /// Claude Desktop: `claude_desktop_config.json`.
    ClaudeDesktop,
    /// Claude Code: `.mcp.json`, `~/.claude.json`.
    ClaudeCode,
    /// Visual Studio Code: `.vscode/mcp.json`.
    VsCode,
    /// Cursor: `.cursor/mcp.json`.
    Cursor,
    /// Windsurf: `mcp_config.json`.
    Windsurf,
    /// Gemini CLI: `.gemini/settings.json`.
    Gemini,
    /// Codex: `.codex/config.toml`.
    Codex,
    /// OpenCode: `opencode.json`.
    OpenCode,
    /// Zed: `.zed/settings.json`.
    Zed,
    /// The MCP registry's `server.json`, which describes one published server.
    Registry,
}

impl Host {
    /// Every host.
    pub const ALL: &[Self] = &[
        Self::ClaudeDesktop,
        Self::ClaudeCode,
        Self::VsCode,
        Self::Cursor,
        Self::Windsurf,
        Self::Gemini,
        Self::Codex,
        Self::OpenCode,
        Self::Zed,
        Self::Registry,
    ];

    /// Its name on a command line: `claude-code`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::ClaudeDesktop => "claude-desktop",
            Self::ClaudeCode => "claude-code",
            Self::VsCode => "vscode",
            Self::Cursor => "cursor",
            Self::Windsurf => "windsurf",
            Self::Gemini => "gemini",
            Self::Codex => "codex",
            Self::OpenCode => "opencode",
            Self::Zed => "zed",
            Self::Registry => "registry",
        }
    }

    /// Its name in a sentence: `Claude Code`.
    pub const fn title(self) -> &'static str {
        match self {
            Self::ClaudeDesktop => "Claude Desktop",
            Self::ClaudeCode => "Claude Code",
            Self::VsCode => "VS Code",
            Self::Cursor => "Cursor",
            Self::Windsurf => "Windsurf",
            Self::Gemini => "Gemini CLI",
            Self::Codex => "Codex",
            Self::OpenCode => "OpenCode",
            Self::Zed => "Zed",
            Self::Registry => "the MCP registry",
        }
    }

    /// Its usual file, from a project's root. Claude Desktop and Windsurf only have one per user.
    pub const fn project_file(self) -> Option<&'static str> {
        match self {
            Self::ClaudeDesktop | Self::Windsurf => None,
            Self::ClaudeCode => Some(".mcp.json"),
            Self::VsCode => Some(".vscode/mcp.json"),
            Self::Cursor => Some(".cursor/mcp.json"),
            Self::Gemini => Some(".gemini/settings.json"),
            Self::Codex => Some(".codex/config.toml"),
            Self::OpenCode => Some("opencode.json"),
            Self::Zed => Some(".zed/settings.json"),
            Self::Registry => Some("server.json"),
        }
    }

    /// The host of a file, where its path and content leave only one.
    ///
    /// ```
    /// use adl_mcp_config::Host;
    ///
    /// let text = br#"{"mcpServers": {}}"#;
    /// assert_eq!(Host::detect(".cursor/mcp.json", text), Some(Host::Cursor));
    /// assert_eq!(Host::detect("servers.json", text), None);
    /// ```
    pub fn detect(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Option<Self> {
        match Self::candidates(path, bytes)[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The hosts that a file may belong to. Five of them share the key `mcpServers`.
    pub fn candidates(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Vec<Self> {
        let by_content = by_content(bytes.as_ref());
        match by_path(path.as_ref()) {
            Some(host) if by_content.is_empty() || by_content.contains(&host) => vec![host],
            _ => {
                let settled = settled_by_content(bytes.as_ref()).filter(|_| by_content.len() > 1);
                settled.map_or(by_content, |host| vec![host])
            }
        }
    }
}

const SHARING_A_KEY: [Host; 5] =
    [Host::ClaudeCode, Host::Cursor, Host::Windsurf, Host::Gemini, Host::ClaudeDesktop];

fn by_path(path: &Path) -> Option<Host> {
    let path = path.to_string_lossy().to_lowercase();
    let mut upwards = path.rsplit(['/', '\\']);
    let (file, folder) = (upwards.next()?, upwards.next().unwrap_or_default());
    let has_word = |word| file.split(['.', '-', '_', ' ']).any(|part| part == word);
    Some(match (folder.trim_start_matches('.'), file) {
        _ if file.ends_with(".toml") => Host::Codex,
        _ if has_word("claude") && has_word("desktop") => Host::ClaudeDesktop,
        (_, ".mcp.json" | ".claude.json") => Host::ClaudeCode,
        (_, "server.json") => Host::Registry,
        ("vscode", _) => Host::VsCode,
        ("cursor", _) => Host::Cursor,
        ("windsurf" | "codeium" | "devin", _) => Host::Windsurf,
        ("gemini", _) => Host::Gemini,
        ("opencode", _) => Host::OpenCode,
        ("zed", _) => Host::Zed,
        _ => *Host::ALL.iter().find(|host| has_word(host.as_str()))?,
    })
}

fn by_content(bytes: &[u8]) -> Vec<Host> {
    let source = Source::parse_as(bytes, Syntax::JsonWithComments);
    let Some(root) = source.documents().next() else {
        let names_the_table =
            |line: &str| line.trim_start_matches(['[', ' ', '\t']).starts_with("mcp_servers");
        return source.text().lines().any(names_the_table).then_some(Host::Codex).into_iter().collect();
    };
    let has = |pointer| root.at(pointer).is_some();
    let is_server = |(_, entry): (Node<'_>, Node<'_>)| entry.get("command").or(entry.get("url")).is_some();
    let has_projects = root
        .get("projects")
        .is_some_and(|projects| projects.entries().any(|(_, project)| project.get("mcpServers").is_some()));
    let host = match () {
        () if has("/mcpServers") => return SHARING_A_KEY.to_vec(),
        () if has("/context_servers") => Host::Zed,
        () if has("/servers") || has("/mcp/servers") || has("/mcp.servers") => Host::VsCode,
        () if has("/mcp") && !has("/mcp/command") && !has("/mcp/url") => Host::OpenCode,
        () if has("/packages") || has("/remotes") || has("/server/packages") || has("/server/remotes") => {
            Host::Registry
        }
        () if has_projects || root.entries().any(is_server) => Host::ClaudeCode,
        () => return Vec::new(),
    };
    vec![host]
}

/// Of the hosts that share `mcpServers`, the only one whose own keys the file uses.
fn settled_by_content(bytes: &[u8]) -> Option<Host> {
    const OWN_KEYS: &[(Host, &[&str])] = &[
        (Host::ClaudeCode, &["projects", "headersHelper"]),
        (Host::Gemini, &["httpUrl", "trust", "includeTools", "excludeTools", "contextFileName"]),
        (Host::Windsurf, &["serverUrl"]),
        (Host::Cursor, &["envFile"]),
        (Host::ClaudeDesktop, &["globalShortcut"]),
    ];
    let source = Source::parse_as(bytes, Syntax::JsonWithComments);
    let root = source.documents().next()?;
    let servers = root.get("mcpServers")?;
    let is_used =
        |key: &&str| root.get(key).is_some() || servers.entries().any(|(_, entry)| entry.get(key).is_some());
    let mut hosts = OWN_KEYS.iter().filter(|(_, keys)| keys.iter().any(is_used)).map(|&(host, _)| host);
    hosts.next().filter(|_| hosts.next().is_none())
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for Host {
    type Err = UnknownHost;

    fn from_str(name: &str) -> Result<Self, UnknownHost> {
        Self::ALL.iter().copied().find(|host| host.as_str() == name).ok_or_else(|| UnknownHost(code(name)))
    }
}

/// A name that no [`Host`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is no known host; use one of {names}", names = all_names())]
pub struct UnknownHost(String);

fn all_names() -> String {
    Host::ALL.iter().map(|host| host.as_str()).collect::<Vec<_>>().join(", ")
}
