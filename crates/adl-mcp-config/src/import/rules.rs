//! What an import reports.

use adl_diagnostics::{RuleInfo, declare_rule};

/// The rules of [`import`](super::import) and [`merge`](super::merge).
pub(crate) static RULES: &[&RuleInfo] = &[
    &CHOICE,
    &DISABLED,
    &DROPPED_KEY,
    &ENDPOINT,
    &LEFT_OUT,
    &NOTHING,
    &PLACEHOLDER,
    &RENAMED,
    &REPLACED,
    &SECRET,
    &SWITCHED_OFF,
    &TIMEOUT,
    &TRANSPORT,
    &WIDENED,
    &WORKING_DIRECTORY,
];

declare_rule! {
    /// A choice that the import made for you.
    ///
    /// A registry file offers several ways to run one server: `--pick` takes another. A file that
    /// several hosts could own was read as one of them: `--from` names it. It is a warning where
    /// the import departs from the file, as when it trims a command or uses another runner.
    pub(super) CHOICE = "mcp-import-choice", Info
}

declare_rule! {
    /// A server that is switched off in the host, and was left out.
    ///
    /// A manifest has no switch for one server, so importing it would turn it on. Switch it on in
    /// the host's file to import it.
    pub(super) DISABLED = "mcp-import-disabled", Warning
}

declare_rule! {
    /// A key that a manifest has no place for.
    ///
    /// The server may behave differently without it: OAuth settings, an `envFile` and a command that
    /// prints headers all carry credentials. For a comment, an empty value or a setting that has
    /// nothing to do with MCP, this is only a note.
    pub(super) DROPPED_KEY = "mcp-import-dropped-key", Warning
}

declare_rule! {
    /// A URL without a path, to which an agent would add `endpoint`.
    ///
    /// A host connects to the URL as it stands. An agent adds `endpoint` (`/mcp`) to a URL that has no
    /// path, so the import ends such a URL with `/`. Where a variable holds the address, its value
    /// needs a path or that `/`.
    pub(super) ENDPOINT = "mcp-import-endpoint", Info
}

declare_rule! {
    /// A server that could not be imported.
    ///
    /// It has no command or URL, a value of the wrong type, or a transport that ADL lacks, such as
    /// WebSocket; or it belongs to an editor extension or to another project. The others are imported.
    pub(super) LEFT_OUT = "mcp-import-left-out", Warning
}

declare_rule! {
    /// A file without a server that can be imported.
    ///
    /// Check that it is the right file and the right `--from`. Each server that was left out has a
    /// finding of its own.
    pub(super) NOTHING = "mcp-import-nothing", Error
}

declare_rule! {
    /// A placeholder whose meaning changes.
    ///
    /// ADL has one form, `${NAME}`, read from the environment, with no default and no escape. So a
    /// default is dropped; a prompted input, an editor variable and a file's content become variables
    /// that you set; and a `${NAME}` that was plain text to the host is now replaced.
    pub(super) PLACEHOLDER = "mcp-import-placeholder", Warning
}

declare_rule! {
    /// A server whose name a manifest doesn't allow.
    ///
    /// Names hold letters, digits, `_` and `-`. Other characters become `-`, and a number is added if
    /// the result is taken. Policies and prompts that name the server need the new name.
    pub(super) RENAMED = "mcp-import-renamed", Warning
}

declare_rule! {
    /// A server in the manifest that an imported one of the same name replaces.
    ///
    /// To keep both, rename one of them first. A server that is already the same is left alone.
    pub(super) REPLACED = "mcp-import-replaced", Warning
}

declare_rule! {
    /// A secret in the host's file, which became a variable.
    ///
    /// Set the variable to the value that the file holds. Only the secret part is replaced, so
    /// `Bearer` and the rest of a URL stay. Revoke the secret if the host's file was ever shared.
    pub(super) SECRET = "mcp-import-secret", Warning
}

declare_rule! {
    /// A manifest whose MCP client is off, so that the imported servers are not used.
    ///
    /// Switching it on would also start the servers that were there before, so the import leaves that
    /// to you: set `spec.agent.mcp.enabled` to `true`.
    pub(super) SWITCHED_OFF = "mcp-import-switched-off", Warning
}

declare_rule! {
    /// One server's timeout, which was dropped.
    ///
    /// A manifest has one `dialTimeout` and one `callTimeout` for all servers. The finding gives the
    /// value as a duration: Codex and Zed count seconds, the other hosts milliseconds.
    pub(super) TIMEOUT = "mcp-import-timeout", Warning
}

declare_rule! {
    /// A transport that was guessed or respelt.
    ///
    /// Several hosts try Streamable HTTP and SSE in turn, so their files don't say which a server
    /// speaks. A path that ends in `/sse` is taken as `sse`. Any other is taken as `http`, with a note.
    pub(super) TRANSPORT = "mcp-import-transport", Warning
}

declare_rule! {
    /// A tool filter, approval rule or sandbox that was not carried over.
    ///
    /// Without it, the agent may be able to do more than the host allowed. Say the same under
    /// `spec.x-host.policy`, with `deny`, `ask` and `allow` patterns over `server/tool`.
    pub(super) WIDENED = "mcp-import-widened", Warning
}

declare_rule! {
    /// A working directory, which a manifest cannot set.
    ///
    /// The server will start in the agent's directory. Make relative paths in `command` and `args`
    /// absolute, or use the program's own option for its directory.
    pub(super) WORKING_DIRECTORY = "mcp-import-working-directory", Warning
}
