//! The registry's `server.json`: one server, and several ways to run it.

use adl_diagnostics::wording::code;
use adl_model::Transport;

use super::registry_inputs::{Inputs, field, text_of};
use crate::import::draft::{Connection, Draft, Text};
use crate::import::entry::{Fault, address};
use crate::import::item::Item;
use crate::import::rules::{CHOICE, LEFT_OUT, NOTHING, RENAMED};
use crate::import::{Context, dropped, names};

/// A remote or a package.
struct Way<'a> {
    item: &'a Item,
    /// `http`, `sse`, or the package's registry type.
    kind: &'a str,
    is_remote: bool,
}

pub(super) fn read<'a>(cx: &mut Context<'a>, root: &'a Item) {
    // The registry's API wraps the file.
    let root = root.get("server").unwrap_or(root);
    let Some(full_name) = root.get("name").filter(|name| name.is_scalar()) else { return };
    let name = short_name(&full_name.text);
    let list = |key| root.get(key).map_or(&[][..], Item::items).iter();
    let remotes = list("remotes").map(|item| {
        let kind = text_of(item, &["type", "transportType"]);
        Way { item, kind: if kind.starts_with("streamable") { "http" } else { kind }, is_remote: true }
    });
    let packages = list("packages").map(|item| Way {
        item,
        kind: text_of(item, &["registryType", "registryName"]),
        is_remote: false,
    });
    let ways: Vec<Way<'_>> = remotes.chain(packages).collect();
    let describe = |at: usize| format!("{} ({})", at + 1, code(ways[at].kind));
    let listed =
        |skip| (0..ways.len()).filter(|&at| Some(at) != skip).map(describe).collect::<Vec<_>>().join(", ");

    let pick = cx.options.pick.as_deref();
    let is_wanted = |&at: &usize| {
        let group = if ways[at].is_remote { "remote" } else { "package" };
        pick.is_none_or(|pick| pick == ways[at].kind || pick == group || pick.parse() == Ok(at + 1))
    };
    let wanted: Vec<usize> = (0..ways.len()).filter(is_wanted).collect();
    if let Some(pick) = pick.filter(|_| wanted.is_empty() && !ways.is_empty()) {
        let finding =
            full_name.finding(&NOTHING, format!("no way to run this server matches {}", code(pick)));
        return cx.report(finding.with_help(format!("pick one of {}", listed(None))));
    }
    dropped::others(cx, root, &["name", "remotes", "packages"]);
    for at in wanted {
        let way = &ways[at];
        let mut inputs = Inputs { server: &name, findings: Vec::new() };
        match if way.is_remote { remote(way, &mut inputs) } else { package(way, &mut inputs) } {
            Ok(connection) => {
                cx.findings.append(&mut inputs.findings);
                dropped::others(cx, way.item, READ);
                let chosen =
                    way.item.finding(&CHOICE, format!("imported way {} of {}", describe(at), ways.len()));
                cx.report(match ways.len() {
                    1 => chosen,
                    _ => chosen
                        .with_help(format!("`--pick` takes another by number or kind: {}", listed(Some(at)))),
                });
                if name != full_name.text {
                    let message = format!("server {} is named {}", code(&full_name.text), code(&name));
                    cx.report(
                        full_name.finding(&RENAMED, message).with_severity(adl_diagnostics::Severity::Info),
                    );
                }
                return cx.drafts.push(Draft { name, entry: full_name, connection });
            }
            Err(Fault(culprit, why)) => {
                let message =
                    format!("way {} to run {} is left out: {why}", describe(at), code(&full_name.text));
                cx.report(culprit.finding(&LEFT_OUT, message));
            }
        }
    }
}

#[rustfmt::skip]
const READ: &[&str] = &[
    "type", "transport_type", "url", "headers", "variables", "identifier", "name", "version", "transport",
    "registryType", "registry_type", "registry_name", "runtimeHint", "runtime_hint",
    "runtimeArguments", "runtime_arguments", "packageArguments", "package_arguments",
    "environmentVariables", "environment_variables",
];

/// The last part of `namespace/name` that says more than "an MCP server".
fn short_name(full: &str) -> String {
    let (namespace, name) = full.rsplit_once('/').unwrap_or(("", full));
    let mut parts = [name].into_iter().chain(namespace.rsplit('.'));
    names::legal(parts.find(|part| !["", "mcp", "server", "mcp-server"].contains(part)).unwrap_or(name))
}

fn remote<'a>(way: &Way<'a>, inputs: &mut Inputs<'_>) -> Result<Connection<'a>, Fault<'a>> {
    let transport = match way.kind {
        "http" => Transport::Http,
        "sse" => Transport::Sse,
        other => return Err(Fault(way.item, format!("ADL has no transport {}", code(other)))),
    };
    let url = way.item.get("url").ok_or_else(|| Fault(way.item, "it has no `url`".to_owned()))?;
    let url = address(inputs.fill(url, way.item))?;
    Ok(Connection::Remote { transport, url, headers: inputs.pairs(way.item, "headers")? })
}

fn package<'a>(way: &Way<'a>, inputs: &mut Inputs<'_>) -> Result<Connection<'a>, Fault<'a>> {
    let item = way.item;
    if let Some(transport) = item.at(&["transport", "type"]).filter(|transport| transport.text != "stdio") {
        return Err(Fault(
            transport,
            "it is started and then reached by URL, which ADL cannot say".to_owned(),
        ));
    }
    let (usual, options): (_, &[&str]) = match way.kind {
        "npm" => ("npx", &["-y"]),
        "pypi" => ("uvx", &[]),
        "oci" | "docker" => ("docker", &["run", "-i", "--rm"]),
        "nuget" => ("dnx", &[]),
        other => return Err(Fault(item, format!("a package of type {} has no command", code(other)))),
    };
    let id = item
        .get("identifier")
        .or(item.get("name"))
        .filter(|id| !id.text.is_empty() && !id.text.starts_with('-'));
    let id = id.ok_or_else(|| Fault(item, "it has no usable `identifier`".to_owned()))?;
    let runner = match field(item, "runtimeHint").filter(|hint| !hint.is_empty()) {
        Some(hint) if hint.text == "podman" && usual == "docker" || hint.text == "bunx" && usual == "npx" => {
            Text::of(hint)
        }
        Some(hint) if hint.text != usual => {
            let message = format!("the package is run with `{usual}`, not {}", code(&hint.text));
            inputs
                .findings
                .push(hint.finding(&CHOICE, message).with_severity(adl_diagnostics::Severity::Warning));
            Text::made(id, usual)
        }
        _ => Text::made(id, usual),
    };
    let word = |word: &str| Text::made(id, word);
    let env = inputs.pairs(item, "environmentVariables")?;
    let mut runtime = inputs.arguments(item, "runtimeArguments")?;
    runtime.retain(|argument| !options.contains(&argument.raw.as_str()));
    let mut args: Vec<Text<'_>> = options.iter().copied().map(word).chain(runtime).collect();
    if usual == "docker" {
        args.extend(env.iter().flat_map(|(name, _)| [word("-e"), word(name)]));
    }
    let is_tagged = id.text.rsplit('/').next().is_some_and(|image| image.contains([':', '@']));
    args.push(match (text_of(item, &["version"]), usual) {
        ("", _) | ("latest", "uvx") => Text::of(id),
        (_, "docker") if is_tagged => Text::of(id),
        (version, "docker") => word(&format!("{}:{version}", id.text)),
        (version, "uvx") => word(&format!("{}=={version}", id.text)),
        (version, _) => word(&format!("{}@{version}", id.text)),
    });
    let own = inputs.arguments(item, "packageArguments")?;
    if usual == "dnx" {
        args.push(word("--yes"));
        args.extend((!own.is_empty()).then(|| word("--")));
    }
    args.extend(own);
    Ok(Connection::Local { command: runner, args, env })
}
