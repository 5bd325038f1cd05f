use adl_diagnostics::declare_rule;

use crate::Context;

declare_rule! {
    /// An empty description, or an empty required setting of the language.
    ///
    /// The schema takes `""`, but a project can't be generated from it. It is an error when generating.
    /// An empty `provider` or `model` is fine: it means "chosen at run time".
    pub(crate) RULE = "empty-value", Warning
}

const NEEDED: &[&str] = &[
    "/metadata/description",
    "/spec/language/go/module",
    "/spec/language/go/version",
    "/spec/language/rust/packageName",
    "/spec/language/rust/version",
    "/spec/language/rust/edition",
    "/spec/language/typescript/packageName",
    "/spec/language/typescript/nodeVersion",
];

pub(crate) fn check(cx: &mut Context<'_>) {
    for pointer in NEEDED {
        if let Some(value) =
            cx.at(pointer).filter(|value| value.as_str().is_some_and(|text| text.trim().is_empty()))
        {
            let finding = value.finding(&RULE, format!("{} is empty", value.label()));
            cx.report(
                finding
                    .with_help("fill it in; a generated project needs it")
                    .with_severity(cx.error_when_generating()),
            );
        }
    }
}
