use adl_diagnostics::{Diagnostic, declare_rule};
use adl_source::{Source, Syntax};

use super::not_a_card;

declare_rule! {
    /// A card written in YAML.
    ///
    /// It is checked like any other, and YAML's comments can silence a warning in place. Clients read JSON
    /// only, so convert it before publishing; `adl card migrate` prints JSON.
    pub(crate) RULE = "card-yaml", Info
}

pub(crate) fn check(source: &Source) -> Option<Diagnostic> {
    let root = source
        .documents()
        .find(|&root| source.syntax() == Syntax::Yaml && not_a_card::check(root).is_none())?;
    Some(root.finding(&RULE, "this card is YAML, and clients read only JSON").with_help("publish it as JSON"))
}
