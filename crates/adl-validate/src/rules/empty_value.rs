use adl_diagnostics::declare_rule;

use crate::Context;

declare_rule! {
    /// An empty description, or an empty required setting of the language.
    ///
    /// The schema takes `""`, but a project can't be generated from it. It is an error when generating.
    /// An empty `provider` or `model` is fine: it means "chosen at run time".
    pub(crate) RULE = "empty-value", Warning
}

const LANGUAGE_KEYS: &[(&str, &[&str])] = &[
    ("go", &["module", "version"]),
    ("rust", &["packageName", "version", "edition"]),
    ("typescript", &["packageName", "nodeVersion"]),
];

pub(crate) fn check(cx: &mut Context<'_>) {
    let languages = cx.at("/spec/language");
    let of_languages = LANGUAGE_KEYS
        .iter()
        .filter_map(|&(name, keys)| Some((languages?.get(name)?, keys)))
        .flat_map(|(language, keys)| keys.iter().filter_map(move |key| language.get(key)));
    for value in cx.at("/metadata/description").into_iter().chain(of_languages) {
        if value.as_str().is_some_and(|text| text.trim().is_empty()) {
            let finding = value.finding(&RULE, format!("{} is empty", value.label()));
            cx.report(
                finding
                    .with_help("fill it in; a generated project needs it")
                    .with_severity(cx.error_when_generating()),
            );
        }
    }
}
