use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{closest, code};

use super::context::Context;

declare_rule! {
    /// An input or output mode that is no media type.
    ///
    /// Clients match modes against the media types of message parts, so the common `text` matches nothing.
    ///
    /// ```json
    /// {"defaultInputModes": ["text/plain", "image/*"]}
    /// ```
    pub(crate) RULE = "card-media-type", Warning
}

const FAMILIES: &[&str] =
    &["text", "application", "image", "audio", "video", "font", "model", "multipart", "message", "*"];

pub(super) fn check(cx: &mut Context<'_>) {
    for mode in cx.texts(|name| name.ends_with("Modes")) {
        let essence = mode.text().split(';').next().unwrap_or_default().trim_end().to_lowercase();
        let (family, subtype) = essence.split_once('/').unwrap_or((&essence, ""));
        let is_subtype = subtype == "*"
            || !subtype.is_empty()
                && subtype.chars().all(|c| c.is_ascii_alphanumeric() || "!#$&^_.+-".contains(c));
        if FAMILIES.contains(&family) && is_subtype {
            continue;
        }
        let meant = match &*essence {
            "text" | "string" | "plain" => Some("text/plain".to_owned()),
            "json" | "data" => Some("application/json".to_owned()),
            "markdown" | "html" | "csv" => Some(format!("text/{essence}")),
            "image" | "audio" | "video" => Some(format!("{essence}/*")),
            _ => closest(family, FAMILIES.iter().copied())
                .filter(|_| is_subtype)
                .map(|family| format!("{family}/{subtype}")),
        };
        let help = meant.map_or_else(
            || "write `type/subtype`, such as `text/plain`".to_owned(),
            |meant| format!("write {}", code(&meant)),
        );
        cx.report(mode.finding(&RULE, format!("{} is no media type", code(mode.text()))).with_help(help));
    }
}
