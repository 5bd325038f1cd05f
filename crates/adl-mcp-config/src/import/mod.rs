//! Reading a host's file into a manifest's `mcp` block.
//!
//! ```
//! use adl_mcp_config::Host;
//! use adl_mcp_config::import::{ImportOptions, import};
//!
//! let file = r#"{"servers": {"docs": {"command": "mcp-docs", "env": {"ROOT": "${env:HOME}"}}}}"#;
//! let imported = import(file, Host::VsCode, &ImportOptions::default());
//! assert_eq!(imported.mcp.servers()[0].env.as_ref().unwrap()["ROOT"], "${HOME}");
//! assert!(imported.report.diagnostics().is_empty());
//! ```

mod draft;
mod dropped;
mod entry;
mod hosts;
mod item;
mod masking;
mod merge;
mod names;
mod placeholders;
mod rules;
mod secrets;
mod translate;
mod variables;

use std::path::Path;

use adl_diagnostics::wording::{all_of, one_of};
use adl_diagnostics::{Diagnostic, Report, Severity, Span};
use adl_model::placeholder::{self, Piece};
use adl_model::{Mcp, McpServer};
use adl_source::{Source, Syntax};

pub use merge::{MergeError, Merged, merge};
pub(crate) use rules::RULES;

use self::draft::Draft;
use self::item::Item;
use self::masking::Hidden;
use self::translate::Translator;
use self::variables::Variables;
use crate::Host;

/// Choices that a file can leave open.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// For a registry file, the way to run the server: its number, `remote`, `package`, or a kind such
    /// as `sse` or `npm`. By default, the first remote or else the first package that can be run.
    pub pick: Option<String>,
    /// For Claude Code's user file, the path of the project whose private servers are imported too.
    pub project: Option<String>,
    /// The manifest that the servers are meant for, so that new variables avoid the names it uses.
    pub manifest: Option<Source>,
}

/// The servers of a host's file, and what was changed or lost on the way. It holds no secret.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The host that the file was read as.
    pub host: Host,
    /// An enabled block with the servers. It has none if the report has an error.
    pub mcp: Mcp,
    /// Findings on the lines of the host's file.
    pub report: Report,
}

impl Import {
    /// The variables that the servers need, each once, in order.
    pub fn variables(&self) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        let texts = self.mcp.servers().iter().flat_map(|server| {
            let pairs = server.env.iter().chain(&server.headers).flat_map(|pairs| pairs.values());
            server.command.iter().chain(server.args()).chain(&server.url).chain(pairs)
        });
        texts.flat_map(|text| variables_in(text)).filter(|name| seen.insert(name.clone())).collect()
    }
}

/// A file that hosts would read in different ways, or that is like no host's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot tell which host this file is for{}", could_be(.candidates))]
#[non_exhaustive]
pub struct UnclearHost {
    /// The hosts that it could be for.
    pub candidates: Vec<Host>,
}

fn could_be(hosts: &[Host]) -> String {
    match hosts {
        [] => String::new(),
        _ => format!(
            ": it could be {}, and they read it differently",
            one_of(hosts.iter().map(|host| host.as_str()))
        ),
    }
}

/// Reads the servers in a file of `host`. What is wrong with the file comes back in the report.
pub fn import(bytes: impl AsRef<[u8]>, host: Host, options: &ImportOptions) -> Import {
    run(bytes.as_ref(), host, options, None)
}

/// Like [`import`], telling the host from the file's path and content. `path` is not opened.
///
/// # Errors
/// If the file parses and is like no host's, or the hosts that it could be for give different servers.
pub fn import_detected(
    path: impl AsRef<Path>,
    bytes: impl AsRef<[u8]>,
    options: &ImportOptions,
) -> Result<Import, UnclearHost> {
    let bytes = bytes.as_ref();
    let candidates = Host::candidates(&path, bytes);
    if let [host] = candidates[..] {
        let by_path = Host::detect(&path, "") == Some(host);
        let note = (!by_path).then(|| format!("read as `{host}`, going by its content"));
        return Ok(run(bytes, host, options, note));
    }
    let imports: Vec<Import> = candidates.iter().map(|&host| import(bytes, host, options)).collect();
    let fewest =
        |import: &&Import| (import.report.count(Severity::Warning), import.report.diagnostics().len());
    match imports.iter().min_by_key(fewest) {
        Some(best) if imports.iter().all(|other| other.mcp == best.mcp) => {
            let hosts = all_of(candidates.iter().map(|host| host.as_str()));
            Ok(run(
                bytes,
                best.host,
                options,
                Some(format!("read as `{}`; {hosts} give the same servers", best.host)),
            ))
        }
        // Naming a host would not help a file that doesn't parse.
        None if is_unparsable(bytes) => Ok(import(bytes, Host::ClaudeCode, options)),
        _ => Err(UnclearHost { candidates }),
    }
}

fn is_unparsable(bytes: &[u8]) -> bool {
    let source = Source::parse_as(bytes, Syntax::JsonWithComments);
    !source.problems().is_empty() && !Item::from_toml(source.text()).is_ok_and(|root| !root.is_empty())
}

/// What the readers of the hosts work with.
struct Context<'a> {
    host: Host,
    options: &'a ImportOptions,
    drafts: Vec<Draft<'a>>,
    findings: Vec<Diagnostic>,
}

impl Context<'_> {
    fn report(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }
}

fn run(bytes: &[u8], host: Host, options: &ImportOptions, note: Option<String>) -> Import {
    // This decodes a TOML file too, and words the faults of its encoding and size.
    let source = Source::parse_as(bytes, Syntax::JsonWithComments);
    let text = source.text();
    let is_toml = host == Host::Codex && adl_source::decode(bytes).is_ok();
    let parsed = match source.documents().next() {
        _ if is_toml => Item::from_toml(text).map_err(|fault| vec![*fault]),
        Some(root) if source.problems().is_empty() => Ok(Item::from_json(root)),
        _ => Err(source.problems().to_vec()),
    };
    let mut mcp = Mcp::new(true);
    let (findings, hidden) = match parsed {
        Err(faults) => (faults, masking::in_raw_text(text, Span::new(0, text.len()))),
        Ok(root) => {
            let mut hidden = Hidden::of(&root);
            let (servers, mut findings) = servers(&root, host, options, &mut hidden);
            mcp.servers = Some(servers);
            findings.extend(
                note.map(|note| root.finding(&rules::CHOICE, note).with_help("`--from` names the host")),
            );
            let comments = if is_toml { toml_comments(text, &root) } else { source.comments() };
            hidden.spans.extend(comments.into_iter().flat_map(|comment| masking::in_raw_text(text, comment)));
            (findings, hidden.spans)
        }
    };
    Import { host, mcp, report: Report::builder(text).secrets(hidden).diagnostics(findings).build() }
}

fn servers(
    root: &Item,
    host: Host,
    options: &ImportOptions,
    hidden: &mut Hidden,
) -> (Vec<McpServer>, Vec<Diagnostic>) {
    let mut cx = Context { host, options, drafts: Vec::new(), findings: Vec::new() };
    hosts::read(&mut cx, root);
    let Context { mut drafts, mut findings, .. } = cx;
    if drafts.len() > crate::MOST_SERVERS {
        let message = format!("the file has more than the limit of {} servers", crate::MOST_SERVERS);
        return (Vec::new(), vec![root.finding(&adl_source::rules::LIMIT_EXCEEDED, message)]);
    }
    if drafts.is_empty() && !findings.iter().any(Diagnostic::is_error) {
        findings.push(nothing(root, host, &findings));
    }
    names::assign(&mut drafts, &mut findings);

    let mut variables = Variables::default();
    // These mean something in every environment.
    ["HOME", "PATH", "PWD", "USER", "SHELL"].into_iter().for_each(|name| variables.reserve(name));
    for text in drafts.iter().flat_map(|draft| draft.connection.texts()) {
        placeholders::scan(&text.raw)
            .iter()
            .filter_map(|found| found.variable())
            .for_each(|name| variables.reserve(name));
    }
    if let Some(manifest) = &options.manifest {
        let names: Vec<&str> = drafts.iter().map(|draft| draft.name.as_str()).collect();
        merge::variables_beside(manifest, &names).iter().for_each(|name| variables.reserve(name));
    }
    let mut translator = Translator { host, variables, hidden, findings: &mut findings };
    (drafts.iter().map(|draft| translator.server(draft)).collect(), findings)
}

fn nothing(root: &Item, host: Host, findings: &[Diagnostic]) -> Diagnostic {
    if findings.iter().any(|found| [rules::DISABLED.id(), rules::LEFT_OUT.id()].contains(&&*found.rule)) {
        return root.finding(&rules::NOTHING, "nothing to import: every server is left out");
    }
    let place = match host {
        Host::VsCode => "`servers`",
        Host::Codex => "`mcp_servers`",
        Host::OpenCode => "`mcp`",
        Host::Zed => "`context_servers`",
        Host::Registry => "`remotes` or `packages`, beside a `name`",
        _ => "`mcpServers`",
    };
    root.finding(&rules::NOTHING, format!("nothing to import: no server under {place}"))
        .with_help(format!("the file was read as `{host}`; `--from` names another host"))
}

/// From each `#` that is outside a value to the end of its line.
fn toml_comments(text: &str, root: &Item) -> Vec<Span> {
    fn scalars(item: &Item, spans: &mut Vec<Span>) {
        spans.extend(item.is_scalar().then_some(item.span));
        item.children.iter().for_each(|child| scalars(child, spans));
    }
    let mut values = vec![Span::new(text.len(), text.len())];
    scalars(root, &mut values);
    values.sort_unstable();
    let mut comments = Vec::new();
    let mut at = 0;
    for value in values {
        for line in text.get(at..value.start).unwrap_or_default().split_inclusive('\n') {
            comments.extend(line.find('#').map(|hash| Span::new(at + hash, at + line.len())));
            at += line.len();
        }
        at = value.end;
    }
    comments
}

fn variables_in(text: &str) -> impl Iterator<Item = String> {
    placeholder::parse(text).filter_map(|piece| match piece {
        Piece::Variable(name) => Some(name.to_owned()),
        Piece::Text(_) | Piece::Malformed(_) => None,
    })
}
