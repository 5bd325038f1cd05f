//! Reading one server's entry. Keys travel between hosts, so every host's spelling is taken.

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Severity};
use adl_model::Transport;
use adl_source::Kind;

use super::draft::{Connection, Draft, Text};
use super::item::Item;
use super::rules::{CHOICE, DISABLED, DROPPED_KEY, LEFT_OUT, TRANSPORT};
use super::{Context, dropped, hosts};
use crate::Host;

/// A value that keeps a server from being imported, and why.
pub(super) struct Fault<'a>(pub(super) &'a Item, pub(super) String);

impl<'a> Fault<'a> {
    pub(super) fn wrong_type(item: &'a Item, wanted: &str) -> Self {
        Self(item, format!("{} is {}, not {wanted}", item.label(), item.kind.describe()))
    }
}

/// An entry being read. Whatever is not taken from it is reported as dropped.
pub(super) struct Entry<'a> {
    host: Host,
    item: &'a Item,
    rest: Vec<&'a Item>,
    findings: Vec<Diagnostic>,
}

/// Reads every entry of a map from names to servers.
pub(super) fn read_all<'a>(cx: &mut Context<'a>, servers: Option<&'a Item>) {
    let Some(servers) = servers else { return };
    if servers.kind != Kind::Map {
        let Fault(_, why) = Fault::wrong_type(servers, "a mapping from names to servers");
        cx.report(servers.finding(&LEFT_OUT, why));
    }
    servers.entries().iter().for_each(|server| read(cx, server));
}

pub(super) fn read<'a>(cx: &mut Context<'a>, item: &'a Item) {
    if item.kind != Kind::Map && dropped::is_remark(item.key()) {
        return cx.report(dropped::remark(item));
    }
    // Anything but a clear "on" counts as off, so that a typo never starts a server.
    let says = |key, on: &str| item.get(key).filter(|switch| !switch.text.eq_ignore_ascii_case(on));
    if let Some(switch) = says("enabled", "true").or(says("disabled", "false")) {
        return cx.report(disabled(item, switch));
    }
    let mut entry =
        Entry { host: cx.host, item, rest: item.entries().iter().collect(), findings: Vec::new() };
    match entry.connection() {
        Ok(connection) => {
            cx.findings.append(&mut entry.findings);
            for key in entry.rest {
                cx.report(dropped::key(cx.host, item.key(), key, &connection));
            }
            cx.drafts.push(Draft { name: item.key().to_owned(), entry: item, connection });
        }
        Err(Fault(culprit, why)) => {
            cx.report(culprit.finding(&LEFT_OUT, format!("server {} is left out: {why}", item.label())));
        }
    }
}

pub(super) fn disabled(server: &Item, switch: &Item) -> Diagnostic {
    switch
        .key_finding(&DISABLED, format!("server {} is disabled, so it is left out", server.label()))
        .with_help("a manifest cannot switch off one server; enable it here to import it")
}

impl<'a> Entry<'a> {
    /// The first of `keys` that has a value.
    pub(super) fn take(&mut self, keys: &[&str]) -> Option<&'a Item> {
        let position =
            |key: &&str| self.rest.iter().position(|item| item.key() == *key && item.kind != Kind::Null);
        keys.iter().find_map(position).map(|at| self.rest.remove(at))
    }

    pub(super) fn report(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }

    fn connection(&mut self) -> Result<Connection<'a>, Fault<'a>> {
        const URL_KEYS: &[&str] = &["httpUrl", "serverUrl", "url"];
        if self.item.kind != Kind::Map {
            return Err(Fault::wrong_type(self.item, "a mapping"));
        }
        self.take(&["enabled"]);
        self.take(&["disabled"]);
        let stated = self.take(&["type", "transport", "transportType"]);
        let transport = stated.map(|stated| self.transport(stated)).transpose()?.flatten();
        let item = self.item;
        let filled = |key: &&str| item.get(key).is_some_and(|value| !value.is_empty());
        let url_key = URL_KEYS.iter().copied().find(filled);
        let has_command = filled(&"command");
        let prefers_url = match &transport {
            Some(transport) => *transport != Transport::Stdio,
            None => stated.is_some() || self.host == Host::Gemini,
        };
        let url = url_key.filter(|_| prefers_url || !has_command).and_then(|key| self.take(&[key]));
        match (url, stated) {
            (Some(_), Some(stated)) if transport == Some(Transport::Stdio) => {
                Err(Fault(stated, "it is local, and has no `command`".to_owned()))
            }
            (Some(url), _) => self.remote(url, transport),
            (None, Some(stated)) if prefers_url => {
                Err(Fault(stated, "it is remote, and has no `url`".to_owned()))
            }
            (None, _) => match self.take(&["command"]).filter(|_| has_command) {
                Some(command) => self.local(command),
                None if filled(&"settings") || self.host == Host::Zed && item.get("settings").is_some() => {
                    Err(Fault(item, "an editor extension provides it, so it has no command".to_owned()))
                }
                None => Err(Fault(item, "it has neither `command` nor `url`".to_owned())),
            },
        }
    }

    /// `None` for a remote server that may speak either HTTP or SSE.
    fn transport(&mut self, stated: &'a Item) -> Result<Option<Transport>, Fault<'a>> {
        if stated.kind != Kind::String {
            return Err(Fault::wrong_type(stated, "a string"));
        }
        let transport = match stated.text.to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "stdio" | "local" => Transport::Stdio,
            "http" | "streamablehttp" | "httpstream" | "streamable" => Transport::Http,
            "sse" => Transport::Sse,
            "remote" => return Ok(None),
            _ => return Err(Fault(stated, format!("ADL has no transport {}", code(&stated.text)))),
        };
        if !["stdio", "local", "http", "streamable-http", "sse"].contains(&stated.text.as_str()) {
            self.report(
                stated.finding(&TRANSPORT, format!("{} is read as `{transport}`", code(&stated.text))),
            );
        }
        Ok(Some(transport))
    }

    fn local(&mut self, command: &'a Item) -> Result<Connection<'a>, Fault<'a>> {
        let mut args = match command.kind {
            Kind::List => list(command)?,
            // Older Zed files nest `path`, `args` and `env`.
            Kind::Map => {
                self.rest.extend(command.entries());
                let path =
                    self.take(&["path"]).ok_or_else(|| Fault(command, "`command` has no `path`".into()))?;
                vec![string(path)?]
            }
            _ => vec![string(command)?],
        };
        let program = self.trimmed(args.remove(0));
        if program.raw.is_empty() {
            return Err(Fault(command, "its command is empty".to_owned()));
        }
        if let Some(more) = self.take(&["args"]) {
            args.extend(list(more)?);
        }
        let mut env = self.pairs(&["env", "environment"])?;
        hosts::codex::passed_variables(self, &mut env)?;
        Ok(Connection::Local { command: program, args, env })
    }

    fn remote(&mut self, url: &'a Item, stated: Option<Transport>) -> Result<Connection<'a>, Fault<'a>> {
        let text = address(self.trimmed(string(url)?))?;
        let is_surely_http = url.key() == "httpUrl" || matches!(self.host, Host::Codex | Host::Zed);
        let transport = match stated {
            Some(transport) if url.key() != "httpUrl" => transport,
            _ if is_surely_http => Transport::Http,
            _ => self.guess(url),
        };
        let mut headers = self.pairs(&["http_headers", "headers"])?;
        hosts::codex::headers_from_variables(self, &mut headers)?;
        Ok(Connection::Remote { transport, url: text, headers })
    }

    /// Spaces around a command or a URL come from pasting it.
    fn trimmed(&mut self, text: Text<'a>) -> Text<'a> {
        if text.raw.trim() != text.raw {
            let message = format!("the white space around {} is dropped", text.item.label());
            self.report(text.item.finding(&CHOICE, message).with_severity(Severity::Warning));
        }
        Text::made(text.item, text.raw.trim())
    }

    fn guess(&mut self, url: &Item) -> Transport {
        let path = url.text.split(['?', '#']).next().unwrap_or_default();
        let (transport, other, severity) = match path.trim_end_matches('/').ends_with("/sse") {
            true => (Transport::Sse, Transport::Http, Severity::Warning),
            false => (Transport::Http, Transport::Sse, Severity::Info),
        };
        let message = format!("server {} names no transport; `{transport}` is a guess", self.item.label());
        let help = format!("if it doesn't connect, set `transport: {other}`");
        self.report(url.key_finding(&TRANSPORT, message).with_help(help).with_severity(severity));
        transport
    }

    pub(super) fn pairs(&mut self, keys: &[&str]) -> Result<Vec<(String, Text<'a>)>, Fault<'a>> {
        let Some(map) = self.take(keys).filter(|map| !map.is_empty()) else { return Ok(Vec::new()) };
        if map.kind != Kind::Map {
            return Err(Fault::wrong_type(map, "a mapping"));
        }
        let mut pairs = Vec::new();
        for value in map.entries() {
            if value.kind == Kind::Null {
                let message =
                    format!("{} is null, which a manifest cannot say, so it is dropped", value.label());
                self.report(value.key_finding(&DROPPED_KEY, message));
            } else {
                pairs.push((value.key().to_owned(), scalar(value)?));
            }
        }
        Ok(pairs)
    }
}

/// Lets through a URL that an agent could connect to, as far as placeholders let one tell.
pub(super) fn address(text: Text<'_>) -> Result<Text<'_>, Fault<'_>> {
    let lower = text.raw.to_ascii_lowercase();
    let is_web = lower.starts_with("http://") || lower.starts_with("https://");
    let has_placeholder = lower.contains("${") || lower.contains("{env:") || lower.contains("{file:");
    let starts_with_one = lower.starts_with('$') || lower.starts_with('{') && has_placeholder;
    let why = match url::Url::parse(&text.raw) {
        _ if starts_with_one || is_web && (has_placeholder || lower.contains(":$")) => return Ok(text),
        _ if !is_web => "its URL starts with neither `http://` nor `https://`".to_owned(),
        _ if lower.contains(char::is_whitespace) => "its URL holds white space".to_owned(),
        Ok(_) => return Ok(text),
        Err(error) => format!("its URL is not valid ({error})"),
    };
    Err(Fault(text.item, why))
}

pub(super) fn string(item: &Item) -> Result<Text<'_>, Fault<'_>> {
    if item.kind == Kind::String { Ok(Text::of(item)) } else { Err(Fault::wrong_type(item, "a string")) }
}

fn scalar(item: &Item) -> Result<Text<'_>, Fault<'_>> {
    if item.is_scalar() { Ok(Text::of(item)) } else { string(item) }
}

fn list(item: &Item) -> Result<Vec<Text<'_>>, Fault<'_>> {
    if item.kind != Kind::List {
        return Err(Fault::wrong_type(item, "a list"));
    }
    item.items().iter().map(scalar).collect()
}
