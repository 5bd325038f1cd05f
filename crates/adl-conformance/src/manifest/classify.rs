//! Says how much one difference matters, and puts it into words.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Pointer, secrets};
use adl_model::{Authz, AuthzMode, Builtin, Manifest, Spec};
use serde_json::Value;

use super::ChangeKind::{Addition, Breaking, Notable, Patch};
use super::{Change, ChangeKind};

/// Below these keys, and below any `x-` key, a value may be a secret and is never repeated.
const PRIVATE: &[&str] = &["args", "config", "env", "environment", "headers", "hooks"];

/// The keys whose text is repeated. Any other may hold prose, a command or a URL with a credential.
const QUOTABLE: &str = "acronyms apiVersion bearerFormat callTimeout compatibilityDate compatibilityFlags cpu \
    defaultInputModes defaultOutputModes deps devdeps dialTimeout edition features id in kind license memory \
    mode model module name nodeVersion packageName protocol provider refreshInterval regions retryInterval \
    retryMaxInterval runtime scheme tag tags transport type version";

pub(super) struct Difference<'a> {
    pub(super) path: &'a [&'a str],
    pub(super) old: Option<&'a Value>,
    pub(super) new: Option<&'a Value>,
    /// Whether the value is one entry of the set at `path`.
    pub(super) is_entry: bool,
}

impl Difference<'_> {
    pub(super) fn explain(&self, pointer: &Pointer, old: &Manifest, new: &Manifest) -> Change {
        let (kind, consequence) = match self.path {
            ["spec", below @ ..] => self.judge(below, &old.spec, &new.spec),
            ["metadata", "name"] => (Notable, "; the Agent Card, images and packages are named after it"),
            _ => (Patch, ""),
        };
        Change::new(pointer, kind, self.describe() + consequence)
    }

    fn judge(&self, path: &[&str], old: &Spec, new: &Spec) -> (ChangeKind, &'static str) {
        let is_on = |value: Option<&Value>| value.is_some_and(|value| *value == true);
        let offered = if self.new.is_some() { Addition } else { Breaking };
        let switched = if is_on(self.new) { Addition } else { Breaking };
        let kind = match *path {
            ["card", "defaultInputModes"] if self.is_still_accepted(new) => Patch,
            ["tools" | "skills", _] | ["card", "defaultInputModes" | "defaultOutputModes"] => offered,
            ["tools", id, "name"] if self.renames_tool(id) => {
                return (Breaking, "; the model calls the tool by its name");
            }
            ["skills", _, "version" | "source" | "bare"] => Notable,
            ["capabilities", "streaming" | "pushNotifications" | "stateTransitionHistory"]
            | ["artifacts", "enabled"] => switched,
            ["config", "tools", id, key] if Builtin::from_id(id).is_some() && lists(new, id) => match key {
                "enabled" if is_on(self.new) => Addition,
                "enabled" if is_on(self.old) && lists(old, id) => {
                    return (Breaking, "; every call of the built-in tool now fails");
                }
                _ => Notable,
            },
            ["server", "port" | "scheme"] => Breaking,
            ["server", "auth", "enabled"] if is_on(self.new) => {
                return (Breaking, "; callers now need a token");
            }
            ["server", "auth", "enabled"] => return (Notable, "; callers no longer need a token"),
            ["server", "authz", "enabled" | "mode"] => match (strictness(old), strictness(new)) {
                (None, None) => Patch,
                (old, new) if new > old.max(Some(0)) => {
                    return (Breaking, "; tool calls that were allowed may be refused");
                }
                _ => Notable,
            },
            ["deployment", "cloudrun", "service", "allowUnauthenticated"] if is_on(self.old) => Breaking,
            ["deployment", "cloudrun", "service", "allowUnauthenticated"] => Notable,
            ["card", "securitySchemes", name, ref field @ ..] => {
                let is_required = requires(old, name) && requires(new, name);
                match field {
                    [] if self.new.is_some() => Addition,
                    ["name" | "scheme"] if self.only_changes_case() && !is_case_sensitive(new, name) => Patch,
                    [] | ["type" | "name" | "in" | "scheme"] if is_required => {
                        return (Breaking, "; callers are required to use this scheme");
                    }
                    [] | ["type" | "name" | "in" | "scheme" | "bearerFormat"] => Notable,
                    _ => Patch,
                }
            }
            ["agent", "provider" | "model" | "systemPrompt" | "temperature" | "maxTokens"] => Notable,
            ["agent", "mcp", "enabled" | "endpoint" | "servers", ..]
                if [old, new].iter().any(|spec| spec.mcp().is_some_and(|mcp| mcp.enabled)) =>
            {
                Notable
            }
            ["x-host", ..] => Notable,
            _ => Patch,
        };
        (kind, "")
    }

    /// Whether a mode that was dropped falls under one such as `image/*` that is listed now.
    fn is_still_accepted(&self, new: &Spec) -> bool {
        let Some(dropped) = self.old.and_then(Value::as_str) else { return false };
        let covers = |mode: &str| {
            mode == "*/*" || mode.strip_suffix('*').is_some_and(|family| dropped.starts_with(family))
        };
        new.card.iter().flat_map(|card| card.default_input_modes()).any(covers)
    }

    /// A built-in's name is fixed, and a tool without a name goes by its id.
    fn renames_tool(&self, id: &str) -> bool {
        let [old, new] = [self.old, self.new].map(|name| name.and_then(Value::as_str).unwrap_or(id));
        old != new && Builtin::from_id(id).is_none()
    }

    fn only_changes_case(&self) -> bool {
        let [old, new] = [self.old, self.new].map(|text| text.and_then(Value::as_str));
        old.zip(new).is_some_and(|(old, new)| old.eq_ignore_ascii_case(new))
    }

    fn describe(&self) -> String {
        let subject = subject(self.path);
        let shown = |value: Option<&Value>| self.show(value?);
        match (self.old.is_some(), self.new.is_some(), shown(self.old), shown(self.new)) {
            (_, gained, old, new) if self.is_entry => {
                let entry = new.or(old).unwrap_or_else(|| "an entry".to_owned());
                format!("{subject} {} {entry}", if gained { "gained" } else { "lost" })
            }
            (true, true, Some(old), Some(new)) => format!("{subject} changed from {old} to {new}"),
            (true, true, ..) => format!("{subject} changed"),
            (false, _, _, Some(new)) => format!("{subject} was set to {new}"),
            (false, ..) => format!("{subject} was added"),
            (true, false, ..) => format!("{subject} was removed"),
        }
    }

    fn show(&self, value: &Value) -> Option<String> {
        let key = self.path.last()?;
        let is_private = self.path.iter().any(|key| PRIVATE.contains(key) || key.starts_with("x-"));
        match value {
            Value::Bool(_) if !is_private || *key == "enabled" => Some(value.to_string()),
            _ if is_private => None,
            Value::Number(_) if !secrets::is_secret_name(key) => Some(value.to_string()),
            Value::String(text) if QUOTABLE.split(' ').any(|quotable| quotable == *key) => Some(code(text)),
            _ => None,
        }
    }
}

/// What a message calls the place.
pub(super) fn subject(path: &[&str]) -> String {
    let (noun, name, rest) = match path {
        ["spec", "tools", id, rest @ ..] => ("tool", id, rest),
        ["spec", "skills", id, rest @ ..] => ("skill", id, rest),
        ["spec", "examples", title, rest @ ..] => ("example", title, rest),
        ["spec", "documentation", "pages", path, rest @ ..] => ("page", path, rest),
        ["spec", "agent", "mcp", "servers", name, rest @ ..] => ("MCP server", name, rest),
        ["spec", "card", "securitySchemes", name, rest @ ..] => ("security scheme", name, rest),
        ["spec", rest @ ..] | rest => return code(&rest.join(".")),
    };
    match rest {
        [] => format!("{noun} {}", code(name)),
        _ => format!("{} of {noun} {}", code(&rest.join(".")), code(name)),
    }
}

fn lists(spec: &Spec, id: &str) -> bool {
    spec.tools().iter().any(|tool| tool.id == id)
}

fn requires(spec: &Spec, scheme: &str) -> bool {
    spec.security_requirements().iter().any(|requirement| requirement.contains_key(scheme))
}

/// HTTP ignores case in the names of headers and of authentication schemes, and nowhere else.
fn is_case_sensitive(spec: &Spec, scheme: &str) -> bool {
    let location = || spec.card.as_ref()?.security_schemes.as_ref()?.get(scheme)?.location.as_ref();
    location().is_some_and(|location| location.as_str() != "header")
}

/// How much the authorization check may refuse; `None` if there is no check.
fn strictness(spec: &Spec) -> Option<u8> {
    spec.server.authz.as_ref().filter(|authz| authz.enabled()).map(Authz::mode).map(|mode| match mode {
        AuthzMode::AllowAll => 0,
        AuthzMode::DenyAll => 2,
        _ => 1,
    })
}
