use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{all_of, closest, one_of};
use adl_model::Language;

use crate::Context;

declare_rule! {
    /// No target language, or more than one.
    ///
    /// A project is generated in exactly one of `go`, `rust` and `typescript`. It is an error when
    /// generating.
    ///
    /// ```yaml
    /// language:
    ///   rust: {packageName: tides, version: "1.95", edition: "2024"}
    /// ```
    pub(crate) RULE = "language-count", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(language) = cx.at("/spec/language").filter(|&language| cx.is_sound(language)) else { return };
    let chosen: Vec<_> =
        language.entries().map(|(key, _)| key).filter(|key| Language::KEYS.contains(&key.text())).collect();
    let severity = cx.error_when_generating();
    match chosen[..] {
        [_] => {}
        [first, second, ..] => {
            let finding = second
                .finding(&RULE, format!("`language` names {}", all_of(chosen.iter().map(|key| key.text()))));
            let help = "keep one; a project is generated in one language";
            cx.report(
                finding
                    .with_related(first.span(), "the first language")
                    .with_help(help)
                    .with_severity(severity),
            );
        }
        [] => {
            let unknown: Vec<_> = language.entries().filter(|(key, _)| key.text() != "acronyms").collect();
            let meant =
                unknown.iter().find_map(|(key, _)| closest(key.text(), Language::KEYS.iter().copied()));
            let help = meant.map_or_else(
                || format!("use {}", one_of(Language::KEYS)),
                |meant| format!("did you mean `{meant}`?"),
            );
            let place = unknown.first().map_or(language, |&(key, _)| key);
            let finding = place.finding(&RULE, "`language` names no language that can be generated");
            cx.report_instead(
                finding.with_help(help).with_severity(severity),
                unknown.iter().map(|&(_, value)| value),
                &[],
            );
        }
    }
}
