use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{all_of, closest, code, one_of};

use super::context::{Context, Object, member};
use super::sdk_misread::{JS, PYTHON};
use crate::SecurityScheme;
use crate::layout::Presence;

declare_rule! {
    /// A security scheme of no known kind, or of several at once.
    ///
    /// A scheme has exactly one of `apiKeySecurityScheme`, `httpAuthSecurityScheme`, `oauth2SecurityScheme`,
    /// `openIdConnectSecurityScheme` and `mtlsSecurityScheme`. An OAuth scheme has exactly one flow, and an
    /// API key goes in a `header`, `query` or `cookie`.
    ///
    /// ```json
    /// {"key": {"apiKeySecurityScheme": {"location": "header", "name": "X-API-Key"}}}
    /// ```
    pub(crate) RULE = "card-invalid-security-scheme", Error
}

const LOCATIONS: [&str; 3] = ["header", "query", "cookie"];

pub(super) fn check(cx: &mut Context<'_>) {
    for object in
        cx.objects.clone().into_iter().filter(|object| object.message.fields[0].presence == Presence::OneOf)
    {
        let names = || object.message.fields.iter().map(|field| field.name);
        let what = if object.is::<SecurityScheme>() { "kind of security scheme" } else { "OAuth flow" };
        let (message, help) = match chosen(object)[..] {
            [] => {
                let meant = object.node.entries().find_map(|(key, _)| closest(key.text(), names()));
                let stated = object.node.get("type").map_or("", |kind| kind.text()).to_lowercase();
                let meant = meant.or_else(|| {
                    names().find(|name| !stated.is_empty() && name.to_lowercase().starts_with(&stated))
                });
                let help = match meant {
                    Some(meant) => format!("put its fields under `{meant}`"),
                    None if stated == "none" => {
                        "a public agent needs no scheme: remove it, and the requirements that name it"
                            .to_owned()
                    }
                    None => format!("give it one of {}", one_of(names())),
                };
                (format!("{} is no known {what}", object.node.label()), help)
            }
            [_, _, ..] if !object.is_old => (
                format!(
                    "{} has {}; {PYTHON} refuses the card, and {JS} silently keeps one",
                    object.node.label(),
                    all_of(chosen(object))
                ),
                format!("declare a scheme for each {what}"),
            ),
            _ => continue,
        };
        cx.report(object.node.finding(&RULE, message).with_help(help));
    }
    for location in cx
        .texts(|name| name == "location")
        .into_iter()
        .filter(|location| !LOCATIONS.contains(&location.text()))
    {
        let help = closest(location.text(), LOCATIONS)
            .map_or_else(|| format!("use {}", one_of(LOCATIONS)), |meant| format!("write `{meant}`"));
        cx.report(
            location
                .finding(&RULE, format!("an API key cannot be sent in {}", code(location.text())))
                .with_help(help),
        );
    }
}

/// Which of a message's alternatives are set.
pub(super) fn chosen(object: Object<'_>) -> Vec<&'static str> {
    object
        .message
        .fields
        .iter()
        .map(|field| field.name)
        .filter(|name| member(object.node, name).is_some())
        .collect()
}
