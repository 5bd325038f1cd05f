use adl_diagnostics::{Diagnostic, Span, declare_rule};
use adl_model::API_VERSION;
use adl_source::{Kind, Node, Source};

use crate::recognise::{declares_adl_version, is_manifest};

declare_rule! {
    /// A file in another format, such as an Agent Card, an OpenAPI document or a Kubernetes resource.
    ///
    /// A manifest is YAML or JSON, and starts like this:
    ///
    /// ```yaml
    /// apiVersion: adl.inference-gateway.com/v1
    /// kind: Agent
    /// ```
    pub(crate) RULE = "not-a-manifest", Error
}

/// Keys that together give a format away, and that format.
const FORMATS: &[(&[&str], &str)] = &[
    (&["name", "supportedInterfaces"], CARD),
    (&["name", "defaultInputModes"], CARD),
    (&["name", "url", "skills"], CARD),
    (&["name", "url", "capabilities"], CARD),
    (&["openapi"], "an OpenAPI document"),
    (&["swagger"], "an OpenAPI document"),
    (&["mcpServers"], "an MCP host's settings file"),
    (&["context_servers"], "an MCP host's settings file"),
    (&["servers"], "an MCP host's settings file"),
    (&["$schema", "properties"], "a JSON Schema"),
    (&["on", "jobs"], "a GitHub workflow"),
    (&["services"], "a Compose file"),
    (&["name", "dependencies"], "a package manifest"),
];
const CARD: &str = "an A2A Agent Card";

/// One finding for a document of which every key would be wrong.
pub(crate) fn check(root: Node<'_>) -> Option<Diagnostic> {
    let has = |key: &&str| root.get(key).is_some();
    let is_kubernetes =
        root.get("apiVersion").is_some_and(|version| version.text() == "v1" || version.text().contains('/'))
            && root.get("kind").is_some_and(|kind| {
                !kind.text().eq_ignore_ascii_case("Agent") || root.at("/spec/image").is_some()
            });
    let format = match root.kind() {
        Kind::Map if is_manifest(root) => return None,
        Kind::Map if is_kubernetes => "a Kubernetes resource",
        Kind::Map if ["apiVersion", "kind", "spec"].iter().any(has) => return None,
        Kind::Map => {
            FORMATS.iter().find(|(keys, _)| keys.iter().all(has)).map(|&(_, format)| format).or_else(
                || (root.entries().len() > 0 && !has(&"metadata")).then_some("another kind of document"),
            )?
        }
        Kind::List => by_appearance(root.source().text()).unwrap_or("a list"),
        _ => by_appearance(root.source().text()).unwrap_or("plain text"),
    };
    Some(finding(format).at(root.highlight()))
}

/// For a file that isn't YAML at all, the format says more than the syntax error.
pub(crate) fn check_unparsed(source: &Source) -> Option<Diagnostic> {
    source.problems().iter().find(|problem| problem.rule == adl_source::rules::SYNTAX.id())?;
    let format = by_appearance(source.text())
        .filter(|&format| format == TOML || !declares_adl_version(source.text()))?;
    let start = source.text().len() - source.text().trim_start().len();
    Some(finding(format).at(Span::new(start, start + 1)))
}

const TOML: &str = "a TOML, INI or `.env` file";

fn by_appearance(text: &str) -> Option<&'static str> {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'))?;
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    let is_table = first.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).is_some_and(is_name)
        && text.contains('=');
    if first.starts_with('<') && !first.starts_with("<<") {
        Some("HTML or XML")
    } else {
        (is_table || first.split_once('=').is_some_and(|(name, _)| is_name(name.trim_end()))).then_some(TOML)
    }
}

fn finding(format: &str) -> Diagnostic {
    let help = match format {
        CARD => "a card is what an agent publishes; give the `agent.yaml` that defines the agent".to_owned(),
        _ => format!("a manifest is a YAML or JSON mapping with `apiVersion: {API_VERSION}`"),
    };
    Diagnostic::new(&RULE, format!("this is {format}, not an ADL manifest")).with_help(help)
}
