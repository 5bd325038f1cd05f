//! What each place of a manifest holds: its default, and whether its order means anything.

use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// A list of things, each known by the first of these keys that finds it a partner.
    Keyed(&'static [&'static str]),
    /// A list whose order means nothing.
    Set,
    /// A set that is `[text]` when empty.
    Modes,
    /// A list whose order counts.
    Sequence,
    /// A mapping that means the same empty as absent.
    Block,
    /// A JSON Schema for input.
    Schema,
    /// False by default.
    Switch,
    Text(&'static str),
    Duration(&'static str),
    /// Zero stands for the default too.
    Count(u64),
}

use Shape::{Block, Count, Duration, Keyed, Modes, Schema, Sequence, Set, Switch, Text};

/// Below `spec`. A `*` is any key, or any item of a keyed list.
const SPEC: &[(&str, Shape)] = &[
    ("acronyms", Set),
    ("agent/mcp/callTimeout", Duration("30s")),
    ("agent/mcp/dialTimeout", Duration("30s")),
    ("agent/mcp/enabled", Switch),
    ("agent/mcp/endpoint", Text("/mcp")),
    ("agent/mcp/maxRetries", Count(0)),
    ("agent/mcp/refreshInterval", Duration("5m")),
    ("agent/mcp/retryInterval", Duration("2s")),
    ("agent/mcp/retryMaxInterval", Duration("30s")),
    ("agent/mcp/servers", Keyed(&["name"])),
    ("agent/mcp/servers/*/args", Sequence),
    ("agent/mcp/servers/*/env", Block),
    ("agent/mcp/servers/*/headers", Block),
    ("agent/model", Text("")),
    ("agent/provider", Text("")),
    ("agent/systemPrompt", Text("")),
    ("artifacts/enabled", Switch),
    ("capabilities/stateTransitionHistory", Switch),
    ("card/defaultInputModes", Modes),
    ("card/defaultOutputModes", Modes),
    ("card/documentationUrl", Text("")),
    ("card/iconUrl", Text("")),
    ("card/securitySchemes", Block),
    ("config/tools/*/allowed_roots", Set),
    ("config/tools/*/enabled", Switch),
    ("config/tools/bash/timeout_seconds", Count(30)),
    ("config/tools/bash/whitelist", Set),
    ("config/tools/fetch/allow_downloads", Switch),
    ("config/tools/fetch/allow_internal", Switch),
    ("config/tools/fetch/allowed_domains", Set),
    ("config/tools/fetch/max_bytes", Count(10 * 1024 * 1024)),
    ("config/tools/fetch/timeout_seconds", Count(30)),
    ("config/tools/read/max_lines", Count(2000)),
    ("deployment/*/environment", Block),
    ("deployment/cloudflare/compatibilityFlags", Set),
    ("deployment/cloudflare/routes", Set),
    ("deployment/cloudrun/service", Block),
    ("deployment/vercel/regions", Set),
    ("development/ai/orchestrators/*/enabled", Switch),
    ("development/ai/orchestrators/claudecode/appIdSecret", Text("CLAUDE_APP_ID")),
    ("development/ai/orchestrators/claudecode/appPrivateKeySecret", Text("CLAUDE_APP_PRIVATE_KEY")),
    ("development/ai/orchestrators/infer/appIdSecret", Text("INFER_APP_ID")),
    ("development/ai/orchestrators/infer/appPrivateKeySecret", Text("INFER_APP_PRIVATE_KEY")),
    ("development/deps", Set),
    ("development/sandbox/*/enabled", Switch),
    ("documentation/pages", Keyed(&["path"])),
    ("examples", Keyed(&["title"])),
    ("hooks/post", Sequence),
    ("language/*/vendor/deps", Set),
    ("language/*/vendor/devdeps", Set),
    ("language/rust/features", Set),
    ("scm/app_id_secret", Text("RELEASER_APP_CLIENT_ID")),
    ("scm/app_private_key_secret", Text("RELEASER_APP_PRIVATE_KEY")),
    ("scm/cd", Switch),
    ("scm/ci", Switch),
    ("scm/dependabot", Switch),
    ("scm/github_app", Switch),
    ("scm/issue_templates", Switch),
    ("scm/provider", Text("github")),
    ("scm/url", Text("")),
    ("server/auth/enabled", Switch),
    ("server/authz/enabled", Switch),
    ("server/authz/mode", Text("allow-all")),
    ("server/debug", Switch),
    ("server/scheme", Text("http")),
    ("services", Block),
    ("skills", Keyed(&["id"])),
    ("skills/*/bare", Switch),
    ("skills/*/tags", Set),
    ("telemetry/enabled", Switch),
    ("tools", Keyed(&["id", "name"])),
    ("tools/*/inject", Sequence),
    ("tools/*/schema", Schema),
    ("tools/*/tags", Set),
    ("x-host/contract/input", Schema),
    ("x-host/limits/stopOn", Set),
    ("x-host/policy/allow", Set),
    ("x-host/policy/approver", Text("operator")),
    ("x-host/policy/ask", Set),
    ("x-host/policy/default", Text("ask")),
    ("x-host/policy/deny", Set),
    ("x-host/policy/repeatable", Set),
];

/// The shape at `path`, where one is known. Whatever holds a known place is a block.
pub(super) fn shape(path: &[&str]) -> Option<Shape> {
    let below = match path {
        ["metadata", "tags"] => return Some(Set),
        ["spec", below @ ..] => below,
        _ => return None,
    };
    let mut found = None;
    for (pattern, shape) in SPEC {
        let mut parts = pattern.split('/');
        if below.iter().all(|key| parts.next().is_some_and(|part| part == "*" || part == *key)) {
            if parts.next().is_none() {
                return Some(*shape);
            }
            found = Some(Block);
        }
    }
    found
}

impl Shape {
    /// What a value of this shape means once its default is applied.
    pub(super) fn effective(self, written: Option<&Value>) -> Value {
        let is_unset = |value: &Value| match self {
            Text(_) | Duration(_) if value == "" => true,
            Count(_) if value == 0 => true,
            Modes if value.as_array().is_some_and(Vec::is_empty) => true,
            _ => value.is_null(),
        };
        written.filter(|value| !is_unset(value)).cloned().unwrap_or_else(|| match self {
            Keyed(_) | Set | Sequence => json!([]),
            Modes => json!(["text"]),
            Block => json!({}),
            Schema => json!({"type": "object"}),
            Switch => json!(false),
            Text(text) | Duration(text) => json!(text),
            Count(count) => json!(count),
        })
    }
}
