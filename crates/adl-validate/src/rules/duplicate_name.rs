use std::collections::BTreeMap;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Severity, declare_rule};
use adl_model::Dependency;
use adl_source::Node;

use crate::Context;

declare_rule! {
    /// Two tools, skills or MCP servers with one id or name.
    ///
    /// The second would replace the first in the generated files, or in what the model can call. Two
    /// pages with one path, and a package listed twice, draw a warning: the first one wins.
    pub(crate) RULE = "duplicate-name", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let tool_ids = repeats(cx, "/spec/tools", "id");
    let tool_names = repeats(cx, "/spec/tools", "name");
    // A tool that was copied whole is one mistake.
    let has_same_id = |(first, second): &Repeat<'_>| {
        let [first, second] =
            [first, second].map(|name| name.parent().and_then(|tool| tool.get("id")).map(Node::text));
        first.is_some() && first == second
    };
    let tool_names = tool_names.into_iter().filter(|repeat| !has_same_id(repeat)).collect();
    report(cx, tool_ids, "tool id", Severity::Error);
    report(cx, tool_names, "tool name", Severity::Error);
    report(cx, repeats(cx, "/spec/skills", "id"), "skill id", Severity::Error);
    report(cx, repeats(cx, "/spec/agent/mcp/servers", "name"), "MCP server name", Severity::Error);
    report(cx, repeats(cx, "/spec/documentation/pages", "path"), "page path", Severity::Warning);

    let vendors = cx.entries("/spec/language").filter_map(|(_, language)| language.get("vendor"));
    let lists = vendors
        .map(|vendor| [vendor.get("deps"), vendor.get("devdeps")])
        .chain([[cx.at("/spec/development/deps"), None]]);
    for list in lists {
        let entries = list.into_iter().flatten().flat_map(Node::items);
        let named = entries
            .filter_map(|entry| Some((Dependency::parse(entry.as_str()?).ok()?.name().to_owned(), entry)));
        report(cx, pair_up(named), "the package of", Severity::Warning);
    }
}

/// The first use of a name, and a later one.
type Repeat<'a> = (Node<'a>, Node<'a>);

fn repeats<'a>(cx: &Context<'a>, list: &str, key: &str) -> Vec<Repeat<'a>> {
    let values = cx.items(list).filter_map(|item| item.get(key));
    pair_up(values.filter_map(|value| Some((value.as_str().filter(|text| !text.is_empty())?, value))))
}

fn pair_up<'a, K: Ord>(named: impl Iterator<Item = (K, Node<'a>)>) -> Vec<Repeat<'a>> {
    let mut first_uses = BTreeMap::new();
    named
        .map(|(name, node)| (*first_uses.entry(name).or_insert(node), node))
        .filter(|(first, node)| first != node)
        .collect()
}

fn report<'a>(cx: &mut Context<'a>, repeats: Vec<Repeat<'a>>, what: &str, severity: Severity) {
    for (first, repeat) in repeats {
        let finding = repeat.finding(&RULE, format!("{what} {} is used twice", code(repeat.text())));
        let help = "change or remove one of the two";
        cx.report(
            finding
                .with_related(first.highlight(), "first used here")
                .with_help(help)
                .with_severity(severity),
        );
    }
}
