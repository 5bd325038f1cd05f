//! What an export reports.

use adl_diagnostics::{RuleInfo, declare_rule};

/// The rules of [`export`](super::export), by id.
pub(crate) static RULES: &[&RuleInfo] = &[
    &BRIDGED,
    &DISABLED,
    &DRIFT,
    &ENDPOINT,
    &INCOMPLETE,
    &LEFT_ALONE,
    &LITERAL_EXPANDED,
    &PLACEHOLDER,
    &POLICY,
    &RESOLVED,
    &SECRET,
    &SERVER_NAME,
    &SETTING,
    &TRANSPORT,
    &TRANSPORT_UNSTATED,
    &UNSET_VARIABLE,
];

declare_rule! {
    /// A remote server that is reached through `mcp-remote`.
    ///
    /// With `--bridge`, a host that lacks the server's transport starts `npx -y mcp-remote` instead.
    /// That program is a third party's, needs Node.js, and sees the server's traffic and headers.
    pub(super) BRIDGED = "mcp-export-bridged", Info
}

declare_rule! {
    /// Servers of a manifest that has MCP switched off.
    ///
    /// Under `enabled: false`, servers are written as disabled for Codex, OpenCode, Windsurf and Zed.
    /// The other hosts have no such switch in a server's entry, so the servers are left out.
    pub(super) DISABLED = "mcp-export-disabled", Warning
}

declare_rule! {
    /// A host's file that differs from the manifest.
    ///
    /// `--check` reports each server that an export would add or change, with the keys that differ
    /// and never their values. Run the same command without `--check`.
    pub(super) DRIFT = "mcp-export-drift", Error
}

declare_rule! {
    /// A URL whose path depends on a variable.
    ///
    /// An agent adds `endpoint` to a URL that turns out to have no path. A host never does, so the
    /// variable has to hold the path too.
    ///
    /// ```yaml
    /// url: ${DOCS_URL}        # set DOCS_URL to https://docs.example.com/mcp
    /// url: ${DOCS_URL}/mcp    # or write the path
    /// ```
    pub(super) ENDPOINT = "mcp-export-endpoint", Info
}

declare_rule! {
    /// A server without a `command` or a `url`, or with the name of an earlier one.
    ///
    /// No host can use it, so it is left out.
    pub(super) INCOMPLETE = "mcp-export-incomplete", Warning
}

declare_rule! {
    /// An entry of the host's file that stays at odds with the manifest.
    ///
    /// An export never removes a server and never switches one on. So an earlier entry stays when its
    /// server is left out, and an entry that is disabled stays so. Change these in the host's file.
    pub(super) LEFT_ALONE = "mcp-export-left-alone", Warning
}

declare_rule! {
    /// Plain text that the host takes for a placeholder.
    ///
    /// Gemini CLI expands `$WORD`, OpenCode `{env:X}` and `{file:X}`, and editors their own `${…}` forms.
    /// None has an escape, so the server may get something else than the manifest says. The text is
    /// written as it is. Put it in a variable, and refer to that as `${NAME}`.
    pub(super) LITERAL_EXPANDED = "mcp-export-literal-expanded", Warning
}

declare_rule! {
    /// A `${NAME}` that the host cannot express.
    ///
    /// Claude Desktop and Zed have no placeholders. Codex has three forms: `KEY: ${KEY}` in `env`, a
    /// header that is just `${NAME}`, and `Authorization: Bearer ${NAME}`. The server is left out,
    /// unless `--into FILE --resolve` writes the variable's value.
    pub(super) PLACEHOLDER = "mcp-export-placeholder", Warning
}

declare_rule! {
    /// A tool policy that the host will not apply.
    ///
    /// `spec.x-host.policy` is not exported, so the host offers tools that the manifest denies or asks
    /// about. Set the host's own tool filters and approvals; later exports keep them.
    pub(super) POLICY = "mcp-export-policy", Warning
}

declare_rule! {
    /// A variable whose value goes into the host's file.
    ///
    /// `--resolve` does this where the host cannot express the placeholder. The value may be a
    /// secret, so keep that file out of version control.
    pub(super) RESOLVED = "mcp-export-resolved", Info
}

declare_rule! {
    /// A server with a literal secret.
    ///
    /// No secret is printed, so the server is left out of a document on standard output. `--into`
    /// copies the secret to the host's file. Refer to a variable as `${NAME}` instead.
    pub(super) SECRET = "mcp-export-secret", Warning
}

declare_rule! {
    /// A server name that the host handles badly.
    ///
    /// Gemini CLI splits a tool's full name at `_`, so its policy rules can miss a server that has one
    /// in its name. Use `-`.
    pub(super) SERVER_NAME = "mcp-export-server-name", Info
}

declare_rule! {
    /// A client setting that is not exported.
    ///
    /// Timeouts, intervals and retries are the agent's own. Hosts keep theirs by server, in
    /// milliseconds (Claude Code, Gemini CLI, OpenCode) or seconds (Codex, Zed). Set them in the host's
    /// file; later exports keep them.
    pub(super) SETTING = "mcp-export-setting", Info
}

declare_rule! {
    /// A transport that the host lacks.
    ///
    /// Claude Desktop's file takes only `stdio` servers, and Codex and Zed have no `sse`. The server is
    /// left out, unless `--bridge` reaches it through `mcp-remote`. A server whose transport is unknown
    /// is always left out.
    pub(super) TRANSPORT = "mcp-export-transport", Warning
}

declare_rule! {
    /// An `sse` server in a file that cannot say so.
    ///
    /// Cursor, Windsurf and OpenCode find the transport when they connect. The server works, but an
    /// import of that file has to guess.
    pub(super) TRANSPORT_UNSTATED = "mcp-export-transport-unstated", Info
}

declare_rule! {
    /// A variable that `--resolve` needs, and that is not set.
    ///
    /// Nothing is written until all of them are set.
    pub(super) UNSET_VARIABLE = "mcp-export-unset-variable", Error
}
