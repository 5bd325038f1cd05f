use std::collections::HashSet;

use adl_diagnostics::wording::all_of;
use adl_diagnostics::{Edit, Fix, declare_rule};
use adl_source::{Kind, Map, Node, Value, edit};

use super::migration::{is_open, move_to, pointer};
use crate::Context;
use crate::context::error_if;

declare_rule! {
    /// `spec.dependencies`, which is ignored.
    ///
    /// It is `spec.services` now. A mapping only needs the new name. In a list, `logger` needs no entry,
    /// and each other name becomes a service. It is an error when a tool injects one of them.
    ///
    /// ```yaml
    /// services:
    ///   database:
    ///     type: service
    ///     interface: Database
    ///     factory: NewDatabase
    ///     description: Stores the tide tables.
    /// ```
    pub(crate) RULE = "legacy-dependencies", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(dependencies) = cx.at("/spec/dependencies") else { return };
    let help = match dependencies.kind() {
        Kind::Map => "rename it to `services`",
        _ if dependencies.items().all(|name| name.text() == "logger") => {
            "remove it; `logger` is always available"
        }
        _ => {
            "make each name but `logger` a key of `spec.services`, with `type`, `interface`, `factory` and `description`"
        }
    };
    let names = names(cx);
    let mut injected =
        cx.items("/spec/tools").filter_map(|tool| tool.get("inject")).flat_map(Node::items).map(Node::text);
    let services = cx.at("/spec/services");
    let breaks_a_tool = injected.any(|name| {
        name != "logger" && names.contains(name) && services.and_then(|all| all.get(name)).is_none()
    });
    let finding =
        dependencies.key_finding(&RULE, "`spec.dependencies` has become `spec.services`, and is ignored");
    let fix = match dependencies.kind() {
        Kind::List => list_to_services(dependencies, services),
        Kind::Map | Kind::Null => move_to(dependencies, "/spec/services"),
        _ => None,
    };
    cx.report_instead(
        finding.with_help(help).with_fix(fix).with_severity(error_if(breaks_a_tool)),
        [dependencies],
        &[],
    );
}

/// The services that the old key declares.
pub(crate) fn names<'a>(cx: &Context<'a>) -> HashSet<&'a str> {
    let keys = cx.entries("/spec/dependencies").map(|(key, _)| key);
    keys.chain(cx.items("/spec/dependencies")).map(Node::text).collect()
}

fn list_to_services(list: Node<'_>, services: Option<Node<'_>>) -> Option<Fix> {
    let (mut edits, mut added, mut seen) = (Vec::new(), Vec::new(), HashSet::from(["logger"]));
    for (index, item) in list.items().enumerate() {
        let name = item.as_str()?;
        if seen.insert(name) && services.and_then(|all| all.get(name)).is_none() {
            let to = pointer("/spec/services").key(name);
            // Moving the item first takes its comments along.
            edits.push(Edit::Move { from: list.pointer().index(index - added.len()), to: to.clone() });
            edits.push(edit::set(to, service(name)?));
            added.push(name);
        }
    }
    // Emptied first, the list leaves its comments behind.
    edits
        .extend((added.len()..list.items().len()).map(|_| Edit::Remove { pointer: list.pointer().index(0) }));
    edits.push(Edit::Remove { pointer: list.pointer() });
    let description = if added.is_empty() {
        "drop `spec.dependencies`, as all that it names is available without it".to_owned()
    } else {
        format!(
            "declare {} under `spec.services`; choose `interface`, `factory` and `description` from the name",
            all_of(added)
        )
    };
    services.is_none_or(is_open).then(|| Fix::safe(description, edits))
}

fn service(name: &str) -> Option<Map> {
    if !name.is_ascii() || !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let interface: String = words.map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    let fields = [
        ("type", "service".to_owned()),
        ("interface", interface.clone()),
        ("factory", format!("New{interface}")),
        ("description", format!("The {name} service")),
    ];
    Some(fields.into_iter().map(|(key, text)| (key.to_owned(), Value::from(text))).collect())
}
