//! The rules of all commands together.

use adl_diagnostics::RuleInfo;

/// The rules of this build's commands, sorted: what `adl explain` shows.
pub(crate) fn built_in() -> Vec<&'static RuleInfo> {
    let mut rules: Vec<_> = adl_validate::rules().collect();
    #[cfg(feature = "card")]
    rules.extend(adl_a2a_card::rules());
    #[cfg(feature = "mcp")]
    rules.extend(adl_mcp_config::rules());
    #[cfg(feature = "generate")]
    rules.extend(adl_codegen::rules());
    rules.sort_by_key(|rule| rule.id());
    rules.dedup_by_key(|rule| rule.id());
    rules
}

/// What `adl.toml` may name. A partial build lacks some of these rules, and must take the same file.
pub(crate) fn ids() -> impl Iterator<Item = &'static str> {
    include_str!("rule-ids.txt").lines()
}

#[cfg(all(test, feature = "full"))]
mod tests {
    #[test]
    fn the_listed_ids_are_those_of_the_rules() {
        let ids: Vec<_> = super::built_in().iter().map(|rule| rule.id()).collect();
        assert_eq!(super::ids().collect::<Vec<_>>(), ids, "add a new rule to rule-ids.txt; an id never goes");
    }
}
