use std::collections::HashMap;

use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::code;

use super::context::Context;

declare_rule! {
    /// Two skills with one id.
    ///
    /// Clients and registries tell skills apart by id, so one of the two gets lost.
    pub(crate) RULE = "card-duplicate-skill", Error
}

pub(super) fn check(cx: &mut Context<'_>) {
    let mut first_uses = HashMap::new();
    for id in cx.texts(|name| name == "id") {
        let first = *first_uses.entry(id.text()).or_insert(id);
        if first != id {
            let finding = id.finding(&RULE, format!("skill id {} is used twice", code(id.text())));
            cx.report(
                finding.with_related(first.span(), "first used here").with_help("give each skill its own id"),
            );
        }
    }
}
