use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{all_of, code};
use adl_source::{Kind, Node};

use super::context::{Context, Typed, member};
use super::sdk_misread::{JS, PYTHON};
use crate::layout::Type;

declare_rule! {
    /// A value of another JSON type than A2A defines.
    ///
    /// Strict parsers refuse the card. The official SDKs' clients often do worse, and drop or convert the
    /// value in silence; the finding says so where that has been observed.
    pub(crate) RULE = "card-wrong-type", Error
}

pub(super) fn check(cx: &mut Context<'_>) {
    let old_fields = [
        ("url", Type::Text),
        ("preferredTransport", Type::Text),
        ("protocolVersion", Type::Text),
        ("supportsAuthenticatedExtendedCard", Type::Bool),
        ("additionalInterfaces", Type::List(&Type::Free)),
    ];
    let old = old_fields.into_iter().filter_map(|(key, kind)| Some((member(cx.root, key)?, kind)));
    // A bare list of scopes is `card-sdk-misread`'s.
    let is_bare_scopes = |typed: &&Typed<'_>| {
        typed.field.name == "schemes"
            && matches!(typed.kind, Type::Message(_))
            && typed.node.kind() == Kind::List
    };
    let current =
        cx.values.iter().filter(|typed| !is_bare_scopes(typed)).map(|typed| (typed.node, typed.kind));
    for (node, kind) in current.chain(old).filter(|&(node, kind)| !fits(node, kind)).collect::<Vec<_>>() {
        let wanted = json_kind(kind).map_or("", describe);
        let mut message = format!("{} must be {wanted}, not {}", node.label(), describe(node.kind()));
        if let Some(reading) = sdk_reading(node, kind) {
            message = format!("{message}; {reading}");
        }
        cx.report(node.finding(&RULE, message).with_help(help(node, kind, wanted)));
    }
}

pub(super) fn fits(node: Node<'_>, kind: Type) -> bool {
    json_kind(kind).is_none_or(|kind| kind == node.kind())
}

fn json_kind(kind: Type) -> Option<Kind> {
    match kind {
        Type::Free => None,
        Type::Text => Some(Kind::String),
        Type::Bool => Some(Kind::Bool),
        Type::List(_) => Some(Kind::List),
        Type::Map(_) | Type::Message(_) => Some(Kind::Map),
    }
}

fn describe(kind: Kind) -> &'static str {
    match kind {
        Kind::Map => "an object",
        Kind::Null => "`null`",
        other => other.describe(),
    }
}

fn sdk_reading(node: Node<'_>, kind: Type) -> Option<String> {
    Some(match (kind, node.kind()) {
        (Type::Text, Kind::Null) => format!("{JS} reads it as the text `null`"),
        (Type::Text | Type::Bool, Kind::Number | Kind::String) => {
            format!("{PYTHON} refuses the card, and {JS} converts the value")
        }
        (Type::List(_), Kind::String) => format!("{PYTHON} refuses the card, and {JS} drops the value"),
        (Type::Message(_), Kind::List | Kind::String) if node.key().is_some() => {
            format!("{PYTHON} and {JS} read it as `{{}}`")
        }
        _ => return None,
    })
}

fn help(node: Node<'_>, kind: Type, wanted: &str) -> String {
    let text = node.text();
    match (kind, node.kind()) {
        (_, Kind::Null) => "remove it".to_owned(),
        (Type::Text, Kind::Number | Kind::Bool) => format!("write {}", code(&format!("\"{text}\""))),
        (Type::Bool, Kind::String) if matches!(text, "true" | "false") => {
            format!("write `{text}`, without quotes")
        }
        (Type::List(Type::Text), Kind::String) => format!("write {}", code(&format!("[\"{text}\"]"))),
        (Type::Message(message), _) => {
            format!("write an object with {}", all_of(message.fields.iter().map(|field| field.name)))
        }
        (Type::Bool, _) => "write `true` or `false`".to_owned(),
        _ => format!("write {wanted}"),
    }
}
