use adl_diagnostics::wording::{closest, code};
use adl_diagnostics::{Severity, declare_rule};
use adl_source::Node;
use globset::Glob;

use crate::Context;

declare_rule! {
    /// A tool pattern in `x-host` that is no glob, or that can match no tool.
    ///
    /// A pattern is a glob over `server/tool`, and the manifest's own tools are `local/<id>`. One that
    /// matches nothing is a warning, though under `deny` it leaves the tool open. Which tools an MCP
    /// server has is only known at run time.
    ///
    /// ```yaml
    /// deny: [move_file]          # wrong
    /// deny: [files/move_file]    # right
    /// ```
    pub(crate) RULE = "invalid-tool-pattern", Error
}

const LISTS: [&str; 5] = ["policy/allow", "policy/ask", "policy/deny", "policy/repeatable", "limits/stopOn"];

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(host) = cx.at("/spec/x-host") else { return };
    let listed = LISTS.into_iter().filter_map(|list| host.at(&format!("/{list}"))).flat_map(Node::items);
    let pinned = cx.items("/spec/x-host/context/pin").filter_map(|pin| pin.get("tool"));
    let names = |list, key| cx.items(list).filter_map(|item| item.get(key)?.as_str()).collect::<Vec<_>>();
    let (servers, tools) = (names("/spec/agent/mcp/servers", "name"), names("/spec/tools", "id"));
    for node in listed.chain(pinned) {
        let Some(pattern) = cx.sound_text(node) else { continue };
        if let Err(error) = Glob::new(pattern) {
            let finding = node.finding(&RULE, format!("{} is no glob: {}", code(pattern), error.kind()));
            cx.report(finding.with_help("put `\\` before a character that is meant as itself"));
            continue;
        }
        let is_literal = |text: &str| !text.contains(['*', '?', '[', '{', '\\']);
        let (cause, meant) = match pattern.split_once('/') {
            None if pattern.starts_with(['*', '{'])
                || servers
                    .iter()
                    .chain(&["local"])
                    .any(|name| pattern.strip_suffix('*').is_some_and(|start| name.starts_with(start))) =>
            {
                continue;
            }
            None => ("it names no server".to_owned(), Some(format!("*/{pattern}"))),
            Some((server, _)) if !is_literal(server) || servers.contains(&server) => continue,
            Some(("local", id)) if !is_literal(id) || tools.contains(&id) => continue,
            Some(("local", id)) => (
                format!("`spec.tools` has no id {}", code(id)),
                closest(id, tools.iter().copied()).map(|id| format!("local/{id}")),
            ),
            Some((server, tool)) => {
                let meant = closest(server, servers.iter().copied().chain(["local"]));
                (
                    format!("there is no MCP server {}", code(server)),
                    meant.map(|server| format!("{server}/{tool}")),
                )
            }
        };
        let help = meant.map_or("write `server/tool`, or `local/<id>`".to_owned(), |meant| {
            format!("did you mean {}?", code(&meant))
        });
        let finding = node.finding(&RULE, format!("{} matches no tool, since {cause}", code(pattern)));
        cx.report(finding.with_help(help).with_severity(Severity::Warning));
    }
}
