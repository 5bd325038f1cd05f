//! From a host's strings to a manifest's: secrets, placeholders and the endpoint.

use std::ops::Range;

use adl_diagnostics::{Diagnostic, RuleInfo, Span};
use adl_model::{Map, McpServer, Transport};

use super::draft::{Connection, Draft, Text};
use super::masking::Hidden;
use super::rules::{ENDPOINT, PLACEHOLDER, SECRET};
use super::variables::{Variables, is_name, prefixed, shout};
use super::{placeholders, secrets};
use crate::{Host, endpoint};

pub(super) struct Translator<'t> {
    pub(super) host: Host,
    pub(super) variables: Variables,
    pub(super) hidden: &'t mut Hidden,
    pub(super) findings: &'t mut Vec<Diagnostic>,
}

/// Where a string stands in its server.
#[derive(Clone, Copy)]
struct Slot<'s> {
    server: &'s str,
    /// The variable, the header or the flag before it.
    name: &'s str,
    in_env: bool,
}

impl Translator<'_> {
    pub(super) fn server(&mut self, draft: &Draft<'_>) -> McpServer {
        let bare = Slot { server: &draft.name, name: "", in_env: false };
        match &draft.connection {
            Connection::Local { command, args, env } => {
                let mut server = McpServer::new(draft.name.clone(), Transport::Stdio);
                server.command = Some(self.text(command, bare));
                let flags = args.iter().map(|arg| if is_flag(&arg.raw) { arg.raw.as_str() } else { "" });
                let args = args.iter().zip([""].into_iter().chain(flags));
                let args: Vec<_> = args.map(|(arg, name)| self.text(arg, Slot { name, ..bare })).collect();
                server.args = Some(args).filter(|args| !args.is_empty());
                server.env = self.pairs(env, Slot { in_env: true, ..bare });
                server
            }
            Connection::Remote { transport, url, headers } => {
                let mut server = McpServer::new(draft.name.clone(), transport.clone());
                let address = self.text(url, bare);
                server.url = Some(self.with_path(address, url));
                server.headers = self.pairs(headers, bare);
                server
            }
        }
    }

    fn pairs(&mut self, pairs: &[(String, Text<'_>)], slot: Slot<'_>) -> Option<Map<String>> {
        let translate =
            |(name, text): &(String, Text<'_>)| (name.clone(), self.text(text, Slot { name, ..slot }));
        (!pairs.is_empty()).then(|| pairs.iter().map(translate).collect())
    }

    fn text(&mut self, text: &Text<'_>, slot: Slot<'_>) -> String {
        if text.is_translated {
            return text.raw.clone();
        }
        let mut result = String::new();
        let mut at = 0;
        for found in secrets::find(slot.name, &text.raw, text.is_secret, &self.hidden.known) {
            result += &self.placeholders(text, at..found.range.start, slot);
            at = found.range.end;
            let meaning = format!("secret {}", &text.raw[found.range.clone()]);
            let name = self.variables.name_for(meaning, slot.server, &wanted_name(&found, &text.raw, slot));
            result += &format!("${{{name}}}");
            let written =
                text.span_of(found.range.clone()).or_else(|| written_secret(text, found.range.clone()));
            self.hidden.spans.extend(written);
            let message = format!("a secret in {} becomes `${{{name}}}`", text.item.label());
            let finding = finding(text, found.range, &SECRET, message);
            self.findings.push(finding.with_help(format!("set `{name}` to the value that stands here")));
        }
        result + &self.placeholders(text, at..text.raw.len(), slot)
    }

    fn placeholders(&mut self, text: &Text<'_>, range: Range<usize>, slot: Slot<'_>) -> String {
        let part = &text.raw[range.clone()];
        let mut result = String::new();
        let mut at = 0;
        for placeholder in placeholders::scan(part) {
            let Range { start, end } = placeholder.range;
            let translation = placeholder.translate(
                &part[start..end],
                self.host,
                slot.in_env,
                slot.server,
                &mut self.variables,
            );
            result += &part[at..start];
            result += &translation.text;
            at = end;
            let place = range.start + start..range.start + end;
            self.findings.extend(translation.change.map(|change| finding(text, place, &PLACEHOLDER, change)));
        }
        result + &part[at..]
    }

    /// An agent adds `endpoint` to a URL that has no path, and a host never does.
    fn with_path(&mut self, mut url: String, origin: &Text<'_>) -> String {
        let with_slash = endpoint::append(&url, "/");
        let message = if endpoint::depends_on_variable(&url) {
            "if the variable's value has no path, end it with `/`, or an agent adds `/mcp`"
        } else if with_slash != url {
            url = with_slash;
            "the URL gets a `/` as its path, so that an agent doesn't add `/mcp`"
        } else {
            return url;
        };
        self.findings.push(origin.item.key_finding(&ENDPOINT, message));
        url
    }
}

fn is_flag(word: &str) -> bool {
    word.starts_with('-') && !word.contains(['=', ' '])
}

fn finding(text: &Text<'_>, part: Range<usize>, rule: &RuleInfo, message: String) -> Diagnostic {
    let finding = text.item.finding(rule, message);
    let span = text.span_of(part).unwrap_or(finding.span);
    finding.at(span)
}

/// Where a secret of a composed string stands in the value that it was made from.
fn written_secret(text: &Text<'_>, part: Range<usize>) -> Option<Span> {
    let at = text.item.text.find(&text.raw[part.clone()])?;
    Some(text.item.span_of(at..at + part.len()))
}

/// A variable keeps its own name. Any other secret is named after its server and its place.
fn wanted_name(found: &secrets::Found, text: &str, slot: Slot<'_>) -> String {
    let is_whole = found.range.len() == text.len() || secrets::is_secret_name(slot.name);
    match found.label.as_deref() {
        _ if slot.in_env && is_whole => slot.name.to_owned(),
        Some(label) if is_name(label) && label.contains('_') && shout(label) == label => label.to_owned(),
        label => {
            let label =
                label.or(is_whole.then_some(slot.name)).filter(|label| label.len() > 2).unwrap_or("token");
            prefixed(slot.server, if label.eq_ignore_ascii_case("authorization") { "token" } else { label })
        }
    }
}
