use adl_diagnostics::wording::{closest, code};
use adl_diagnostics::{Severity, declare_rule};
use adl_source::{Kind, Node};

use super::context::{Context, Object, has_content, member};
use crate::layout::{Field, Presence};
use crate::{AgentCard, AgentExtension, AgentInterface, AgentProvider};

declare_rule! {
    /// A field that A2A requires and that is absent, `null` or empty.
    ///
    /// A required list needs at least one item. There is no error where an older field supplies the value,
    /// such as a top-level `url` for `supportedInterfaces`. An extension without a `uri` draws a warning.
    pub(crate) RULE = "card-missing-field", Error
}

pub(super) fn check(cx: &mut Context<'_>) {
    for object in cx.objects.clone() {
        for field in object.message.fields.iter().filter(|field| field.presence == Presence::Required) {
            let name = if object.is_old && field.name == "location" { "in" } else { field.name };
            let value = member(object.node, name).or_else(|| member(object.node, field.name));
            let is_empty = |value: Node<'_>| {
                matches!(value.kind(), Kind::String | Kind::List)
                    && !has_content(value)
                    && super::wrong_type::fits(value, field.kind)
            };
            if value.is_some_and(|value| !is_empty(value)) || is_supplied(cx, object, field) {
                continue;
            }
            let owner = if object.node == cx.root { "the card".to_owned() } else { object.node.label() };
            let finding = match value {
                Some(empty) => empty.finding(&RULE, format!("`{name}` is empty, and A2A requires it")),
                None => object.node.finding(&RULE, format!("{owner} lacks the required field `{name}`")),
            };
            cx.report(match misspelling(object, name).filter(|_| value.is_none()) {
                Some(key) => finding
                    .with_related(key.span(), "clients ignore this")
                    .with_help(format!("rename {} to `{name}`", code(key.text()))),
                None => finding.with_help(format!(
                    "{} `{name}`: {}",
                    if value.is_some() { "fill in" } else { "add" },
                    describe(field)
                )),
            });
        }
    }
    for extension in cx
        .all::<AgentExtension>()
        .into_iter()
        .filter(|&extension| !member(extension, "uri").is_some_and(has_content))
    {
        let finding = extension.finding(&RULE, "this extension has no `uri`, so no client can ask for it");
        cx.report(finding.with_help("add the URI that identifies it").with_severity(Severity::Warning));
    }
}

fn is_supplied(cx: &Context<'_>, object: Object<'_>, field: &Field) -> bool {
    let has = |owner: Node<'_>, key: &str| member(owner, key).is_some_and(has_content);
    match field.name {
        "supportedInterfaces" if object.is::<AgentCard>() => {
            !crate::legacy::interfaces::described_by(&cx.value).is_empty()
        }
        "protocolVersion" if object.is::<AgentInterface>() => {
            has(cx.root, "protocolVersion") || has(cx.root, "protocolVersions")
        }
        "protocolBinding" => has(object.node, "transport"),
        "organization" if object.is::<AgentProvider>() => has(object.node, "name"),
        _ => false,
    }
}

pub(super) fn misspelling<'a>(object: Object<'a>, name: &str) -> Option<Node<'a>> {
    let unknown =
        object.node.entries().map(|(key, _)| key).filter(|key| object.message.field(key.text()).is_none());
    unknown.take(200).find(|key| closest(key.text(), [name]).is_some())
}

fn describe(field: &Field) -> String {
    match field.name {
        "supportedInterfaces" => {
            r#"for example `[{"url": "https://…", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}]`"#
                .to_owned()
        }
        _ => {
            let doc = field.doc.trim().trim_end_matches('.');
            doc.chars().take(1).flat_map(char::to_lowercase).chain(doc.chars().skip(1)).collect()
        }
    }
}
