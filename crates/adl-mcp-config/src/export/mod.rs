//! A manifest's servers in a host's own form.
//!
//! ```
//! use adl_mcp_config::Host;
//! use adl_mcp_config::export::{ExportOptions, export};
//!
//! let source = adl_mcp_config::Source::parse(
//!     "{enabled: true, servers: [{name: docs, transport: http, url: 'https://docs.example.com'}]}",
//! );
//! let exported = export(source.document()?, Host::Codex, &ExportOptions::default())?;
//! assert_eq!(exported.document(), "[mcp_servers.docs]\nurl = \"https://docs.example.com/mcp\"\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bridge;
mod dialect;
mod hosts;
mod json;
mod merge;
mod rules;
mod template;
mod toml;
mod translate;
mod writer;

use std::collections::HashSet;
use std::fmt;

use adl_diagnostics::{Diagnostic, Pointer, RuleInfo, Span};
use adl_model::Mcp;
use adl_source::{Map, Node, ReadError, Value};

use self::dialect::Dialect;
pub use self::merge::{MergeError, Merged};
pub(crate) use self::rules::RULES;
use self::translate::{Entry, Translator, field};
use crate::Host;

const SETTINGS: &[&str] =
    &["refreshInterval", "dialTimeout", "callTimeout", "maxRetries", "retryInterval", "retryMaxInterval"];

/// Gives a variable's value, if it is set.
pub type Lookup<'a> = &'a (dyn Fn(&str) -> Option<String> + Sync);

/// What an export may do beyond translating. The default gives a document that is safe to print.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct ExportOptions<'a> {
    /// Reaches a server through `mcp-remote` where the host lacks its transport.
    pub bridge: bool,
    /// Writes servers that hold a literal secret, instead of leaving them out.
    pub keep_secrets: bool,
    /// Fills in the placeholders that the host cannot express.
    pub resolve: Option<Lookup<'a>>,
}

impl fmt::Debug for ExportOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("ExportOptions")
            .field("bridge", &self.bridge)
            .field("keep_secrets", &self.keep_secrets))
        .field("resolve", &self.resolve.is_some())
        .finish()
    }
}

/// Why there is no export at all.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The target is the registry.
    #[error(
        "cannot export to the registry: a server.json publishes one server, with a namespace, \
         a version and a package that a manifest doesn't have"
    )]
    Registry,
    /// The manifest has no `mcp` block.
    #[error("there is no `spec.agent.mcp` block to export")]
    NoBlock,
    /// The block has more servers than any host could run.
    #[error("the block has more than the limit of {} servers", crate::MOST_SERVERS)]
    TooManyServers,
    /// The block doesn't fit the model.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
}

/// A manifest's servers, ready to print or to merge into a host's file.
#[derive(Clone)]
pub struct Export {
    host: Host,
    dialect: &'static Dialect,
    enabled: bool,
    servers: Vec<Listed>,
    findings: Vec<Diagnostic>,
}

/// A server of the manifest, with its entry unless it is left out.
#[derive(Clone)]
struct Listed {
    name: String,
    pointer: Pointer,
    span: Span,
    entry: Option<Entry>,
}

impl Listed {
    fn finding(&self, rule: &RuleInfo, message: String) -> Diagnostic {
        Diagnostic::new(rule, message).at(self.span).with_pointer(self.pointer.clone())
    }
}

/// The `mcp` block of a document that is no manifest: the document itself, or its only key `mcp`.
#[doc(hidden)]
pub fn bare_block(root: Node<'_>) -> Option<Node<'_>> {
    let is_manifest = ["apiVersion", "kind", "spec"].iter().any(|key| root.get(key).is_some());
    let block = root.get("mcp").filter(|_| root.entries().count() == 1).unwrap_or(root);
    let has_list = block.get("servers").is_some_and(|servers| servers.kind() == adl_source::Kind::List);
    (!is_manifest && (has_list || block.get("enabled").is_some())).then_some(block)
}

/// Translates the servers of `root`, a manifest or an `mcp` block alone, for `host`. Validate it first.
///
/// # Errors
/// For the registry, and if there is no block that can be read.
pub fn export(root: Node<'_>, host: Host, options: &ExportOptions<'_>) -> Result<Export, ExportError> {
    let dialect = Dialect::of(host).ok_or(ExportError::Registry)?;
    let block = root.at("/spec/agent/mcp").or_else(|| bare_block(root)).ok_or(ExportError::NoBlock)?;
    let mcp: Mcp = block.to_type()?;
    if mcp.servers().len() > crate::MOST_SERVERS {
        return Err(ExportError::TooManyServers);
    }
    let translator = Translator { host, dialect, options, block, endpoint: mcp.endpoint() };
    let (mut findings, mut servers, mut names) = (Vec::new(), Vec::new(), HashSet::new());
    for (server, node) in mcp.servers().iter().zip(field(block, "servers").items()) {
        let name = field(node, "name");
        if !names.insert(&server.name) {
            findings.push(
                name.finding(&rules::INCOMPLETE, "an earlier server has this name, so this one is left out"),
            );
            continue;
        }
        let is_wanted = mcp.enabled || dialect.off.is_some();
        let mut entry = is_wanted.then(|| translator.entry(server, node, &mut findings)).flatten();
        if let (Some(entry), Some((key, value)), false) = (&mut entry, dialect.off, mcp.enabled) {
            entry.fields.insert(key.to_owned(), value.into());
        }
        servers.push(Listed { name: server.name.clone(), pointer: node.pointer(), span: name.span(), entry });
    }

    let title = dialect.title;
    if !mcp.enabled && !servers.is_empty() {
        let message = match dialect.off {
            Some(_) => "MCP is switched off, so the servers are written as disabled".to_owned(),
            None => format!(
                "MCP is switched off, and the file of {title} cannot say so: the servers are left out"
            ),
        };
        findings.push(field(block, "enabled").finding(&rules::DISABLED, message));
    }
    if servers.iter().any(|server| server.entry.is_some()) {
        findings.extend(SETTINGS.iter().filter_map(|key| block.get(key)).map(|setting| {
            setting.key_finding(
                &rules::SETTING,
                format!("{} is not exported; {title} uses its own", setting.label()),
            )
        }));
        findings.extend(root.at("/spec/x-host/policy").map(|policy| {
            let finding = policy.key_finding(&rules::POLICY, format!("{title} will not apply this policy"));
            finding.with_help("set the host's own tool filters and approvals")
        }));
    }
    Ok(Export { host, dialect, enabled: mcp.enabled, servers, findings })
}

impl Export {
    /// What is left out or changed, at the manifest's spans. Show them through [`Source::report`](adl_source::Source::report).
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.findings
    }

    /// The names of the servers that are not left out.
    pub fn servers(&self) -> impl Iterator<Item = &str> {
        self.entries().map(|(name, _)| name)
    }

    /// A whole file for the host, with nothing but the servers.
    pub fn document(&self) -> String {
        if self.dialect.is_toml {
            return toml::document(self);
        }
        let servers =
            self.entries().map(|(name, entry)| (name.to_owned(), Value::Object(entry.fields.clone())));
        let section = (self.dialect.section.to_owned(), Value::Object(servers.collect()));
        Value::Object(Map::from([section])).to_json()
    }

    fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.servers.iter().filter_map(|server| Some((server.name.as_str(), server.entry.as_ref()?)))
    }
}

/// Entries may hold secrets, so only their names show.
impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let servers: Vec<_> = self.servers().collect();
        f.debug_struct("Export").field("host", &self.host).field("servers", &servers).finish_non_exhaustive()
    }
}
