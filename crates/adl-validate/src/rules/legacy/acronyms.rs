use adl_diagnostics::declare_rule;

use super::migration::move_to;
use crate::Context;

declare_rule! {
    /// Acronyms under `spec.language`, where they are ignored.
    ///
    /// They are `spec.acronyms` now.
    pub(crate) RULE = "legacy-acronyms", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(acronyms) = cx.at("/spec/language/acronyms") else { return };
    let finding = acronyms.key_finding(&RULE, "`spec.language.acronyms` has moved, and is ignored here");
    cx.report_instead(
        finding.with_help("move it to `spec.acronyms`").with_fix(move_to(acronyms, "/spec/acronyms")),
        [acronyms],
        &[],
    );
}
