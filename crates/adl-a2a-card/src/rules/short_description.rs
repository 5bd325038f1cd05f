use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::code;
use adl_source::Node;

use super::context::{Context, member};
use crate::AgentSkill;

declare_rule! {
    /// A description too short to route on.
    ///
    /// Other agents choose an agent and a skill by these words. The bar is low: 20 bytes, and more than the name.
    pub(crate) RULE = "card-short-description", Warning
}

pub(super) fn check(cx: &mut Context<'_>) {
    const SHORTEST: usize = 20;
    for owner in [cx.root].into_iter().chain(cx.all::<AgentSkill>()) {
        let Some(description) = member(owner, "description") else { continue };
        let Some(text) = description.as_str().map(str::trim).filter(|text| !text.is_empty()) else {
            continue;
        };
        let name = owner.get("name").map_or("", Node::text);
        if text.len() < SHORTEST || text.trim_end_matches('.').eq_ignore_ascii_case(name) {
            let finding = description.finding(&RULE, format!("{} says too little to choose by", code(text)));
            cx.report(finding.with_help("say in a sentence what it does, and for which requests"));
        }
    }
}
