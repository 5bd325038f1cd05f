//! What to say about a key that a manifest has no place for.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Severity};

use super::Context;
use super::draft::{Connection, Text};
use super::item::Item;
use super::rules::{DROPPED_KEY, TIMEOUT, WIDENED, WORKING_DIRECTORY};
use crate::Host;

/// The finding for `item`, an unread key of `server`.
pub(super) fn key(host: Host, server: &str, item: &Item, connection: &Connection<'_>) -> Diagnostic {
    let subject = format!("{} of server {}", item.label(), code(server));
    let dropped =
        |help: &str| item.key_finding(&DROPPED_KEY, format!("{subject} is dropped")).with_help(help);
    match item.key() {
        // An empty list of allowed tools allows none.
        "includeTools" | "enabled_tools" | "allowedTools" | "tools" => widened(item, &subject),
        key if item.is_empty() || is_remark(key) => remark(item),
        "oauth" | "sandboxEnabled" if item.text == "false" => remark(item),
        "excludeTools"
        | "disabled_tools"
        | "disabledTools"
        | "default_tools_approval_mode"
        | "trust"
        | "autoApprove"
        | "alwaysAllow"
        | "sandbox"
        | "sandboxEnabled" => widened(item, &subject),
        "timeout" | "tool_timeout_sec" | "startup_timeout_sec" | "startup_timeout_ms" => {
            timeout(host, item, &subject)
        }
        "cwd" | "workingDirectory" | "working_directory" => working_directory(item, &subject, connection),
        "envFile" => dropped("list the file's variables under `env`, each as `NAME: ${NAME}`"),
        "oauth"
        | "auth"
        | "oauth_resource"
        | "scopes"
        | "authProviderType"
        | "targetAudience"
        | "targetServiceAccount"
        | "headersHelper"
        | "http_headers_helper" => {
            dropped("a manifest authenticates with headers only, such as `Authorization: Bearer ${TOKEN}`")
        }
        "command" | "args" | "env" | "environment" | "env_vars" | "url" | "httpUrl" | "serverUrl"
        | "headers" | "http_headers" => dropped(match connection {
            Connection::Local { .. } => "the server is imported as a program to start, from its other keys",
            Connection::Remote { .. } => {
                "the server is imported as an address to connect to, from its other keys"
            }
        }),
        _ => dropped("a manifest has no such setting"),
    }
}

/// Whether a key only speaks to people.
pub(super) fn is_remark(key: &str) -> bool {
    key.starts_with(['_', '$', '/', '#'])
        || ["comment", "description", "name", "title", "source", "version", "gallery", "icon"].contains(&key)
}

pub(super) fn remark(item: &Item) -> Diagnostic {
    item.key_finding(&DROPPED_KEY, format!("{} is dropped", item.label())).with_severity(Severity::Info)
}

pub(super) fn widened(item: &Item, subject: &str) -> Diagnostic {
    item.key_finding(&WIDENED, format!("{subject} is dropped, so it no longer governs what tools may do"))
        .with_help("say the same under `spec.x-host.policy`, with patterns such as `server/tool`")
}

/// Reports the rules at `paths` that govern tools from outside the servers' entries.
pub(super) fn access_rules(cx: &mut Context<'_>, root: &Item, paths: &[&[&str]]) {
    for path in paths {
        if let Some(rule) =
            root.at(path).or_else(|| root.get(&path.join("."))).filter(|rule| !rule.is_empty())
        {
            cx.report(widened(rule, &code(&path.join("."))));
        }
    }
}

/// One note for all the keys of `map` beyond those that were `read`.
pub(super) fn others(cx: &mut Context<'_>, map: &Item, read: &[&str]) {
    let others: Vec<&Item> = map.entries().iter().filter(|item| !read.contains(&item.key())).collect();
    if let Some(first) = others.first() {
        let keys = others.iter().map(|item| item.label()).collect::<Vec<_>>().join(", ");
        let finding = first.key_finding(&DROPPED_KEY, format!("other settings are not imported: {keys}"));
        cx.report(finding.with_severity(Severity::Info));
    }
}

fn timeout(host: Host, item: &Item, subject: &str) -> Diagnostic {
    let in_seconds =
        item.key().ends_with("_sec") || item.key() == "timeout" && matches!(host, Host::Zed | Host::Codex);
    let setting = if item.key().starts_with("startup") { "dialTimeout" } else { "callTimeout" };
    let amount = item.text.replace('_', "").parse::<f64>().ok().filter(|amount| (0.0..1e12).contains(amount));
    let milliseconds = amount.map(|amount| (amount * if in_seconds { 1000.0 } else { 1.0 }).round() as u64);
    let help = match milliseconds {
        Some(count) if count.is_multiple_of(1000) => {
            format!("`{setting}: {}s` sets it for all servers", count / 1000)
        }
        Some(count) => format!("`{setting}: {count}ms` sets it for all servers"),
        None => format!("`{setting}` sets one for all servers"),
    };
    item.key_finding(&TIMEOUT, format!("{subject} is dropped")).with_help(help)
}

fn working_directory(item: &Item, subject: &str, connection: &Connection<'_>) -> Diagnostic {
    const SCRIPTS: &[&str] = &[".js", ".mjs", ".ts", ".py", ".sh", ".jar", ".json"];
    let is_relative = |text: &&Text<'_>| {
        let path = &text.raw;
        let is_anchored = path.starts_with(['/', '\\', '~', '$', '{', '@', '-']) || path.contains(':');
        !is_anchored
            && (path.starts_with('.')
                || path.contains(['/', '\\'])
                || SCRIPTS.iter().any(|end| path.ends_with(end)))
    };
    let finding = item
        .key_finding(
            &WORKING_DIRECTORY,
            format!("{subject} is dropped, so it starts in the agent's directory"),
        )
        .with_help("make relative paths absolute, or use the program's own option for its directory");
    let relative = connection.texts().into_iter().filter(is_relative).take(8);
    relative
        .fold(finding, |finding, text| finding.with_related(text.item.span, "this may be a relative path"))
}
