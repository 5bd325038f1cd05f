use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::is_invisible;
use adl_source::Node;

use super::context::Context;

declare_rule! {
    /// A character that doesn't show.
    ///
    /// In a key, id or URL it keeps equal-looking text from matching. In prose it can hide instructions
    /// from the people who review a card, while a model reads them. Joiners, direction marks and
    /// non-breaking spaces are fine in prose.
    pub(crate) RULE = "card-invisible-character", Warning
}

pub(super) fn check(cx: &mut Context<'_>) {
    let mut findings = Vec::new();
    cx.root.walk(&mut |node| {
        let field = node.key().or_else(|| node.parent()?.key()).map_or("", Node::text);
        let is_prose = !matches!(field, "id" | "url" | "uri" | "version" | "tenant" | "location" | "scheme")
            && !field.starts_with("protocol")
            && !field.ends_with("Url")
            && !field.ends_with("Modes");
        for (node, is_prose) in node.key().map(|key| (key, false)).into_iter().chain([(node, is_prose)]) {
            // A flag's emoji is spelt with tag characters.
            let text = node.text().split('🏴').next().unwrap_or_default();
            if let Some((at, character)) =
                text.char_indices().find(|&(_, character)| is_hidden(character, is_prose))
            {
                let finding = node.finding(
                    &RULE,
                    format!("{} holds the invisible character U+{:04X}", node.label(), u32::from(character)),
                );
                findings.push(
                    finding
                        .at(node.span_of(at..at + character.len_utf8()))
                        .with_help("remove it, or type the text again"),
                );
            }
        }
    });
    cx.findings.extend(findings);
}

fn is_hidden(character: char, is_prose: bool) -> bool {
    match character {
        '\n' | '\r' | '\t' | '\u{A0}' | '\u{202F}' | '\u{200C}'..='\u{200F}' => !is_prose,
        '\u{E0000}'..='\u{E007F}' => true,
        _ => is_invisible(character),
    }
}
