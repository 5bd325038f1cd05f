//! The rules for cards. Each file holds one: its id, severity, manual page and check.

mod addresses;
mod context;
mod duplicate_skill;
mod embedded_secret;
mod insecure_url;
mod invalid_security_scheme;
mod invalid_url;
mod invisible_character;
mod legacy_field;
mod legacy_security;
mod media_type;
mod missing_field;
mod no_authentication;
pub(crate) mod not_a_card;
mod operation_url;
mod protocol_version;
mod sdk_misread;
mod short_description;
mod undeclared_scheme;
mod unknown_binding;
mod unknown_field;
mod unreachable_url;
mod wrong_type;
pub(crate) mod yaml_card;

use adl_diagnostics::{RuleInfo, UNUSED_SUPPRESSION, secrets};
use adl_source::Value;

pub(crate) use context::Context;

macro_rules! register {
    ($($module:ident),+ $(,)?) => {
        pub(crate) static CHECKS: &[fn(&mut Context<'_>)] = &[$($module::check),+];
        static REGISTERED: &[&RuleInfo] = &[$(&$module::RULE),+];
    };
}

register![
    missing_field,
    wrong_type,
    unknown_field,
    invalid_security_scheme,
    duplicate_skill,
    undeclared_scheme,
    invalid_url,
    insecure_url,
    unreachable_url,
    operation_url,
    unknown_binding,
    protocol_version,
    media_type,
    short_description,
    invisible_character,
    embedded_secret,
    no_authentication,
    sdk_misread,
    legacy_field,
    legacy_security,
];

/// Every rule that a card's report can name, sorted by id.
pub fn rules() -> impl Iterator<Item = &'static RuleInfo> {
    let others: &[&RuleInfo] = &[&not_a_card::RULE, &yaml_card::RULE, &UNUSED_SUPPRESSION];
    let mut all = [adl_source::rules::ALL, REGISTERED, others].concat();
    #[cfg(feature = "discovery")]
    all.extend(crate::discovery::RULES);
    #[cfg(feature = "manifest")]
    all.extend(crate::manifest::RULES);
    all.sort_by_key(|rule| rule.id());
    all.into_iter()
}

/// What a finding is about, for showing findings under headings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Group {
    /// Whether the document is what the specification defines.
    Conformance,
    /// Fields of older generations.
    Migration,
    /// Credentials, and how they are asked for and sent.
    Security,
    /// Whether clients can find the agent, and tell what it is for.
    Discovery,
}

impl Group {
    /// The group of the rule with this id. A rule that isn't known is about conformance.
    pub fn of(rule: &str) -> Self {
        let is_among = |rules: &[&RuleInfo]| rules.iter().any(|known| known.id() == rule);
        let security = [
            &embedded_secret::RULE,
            &insecure_url::RULE,
            &no_authentication::RULE,
            &sdk_misread::RULE,
            &invisible_character::RULE,
        ];
        let discovery = [
            &unreachable_url::RULE,
            &operation_url::RULE,
            &unknown_binding::RULE,
            &short_description::RULE,
            &media_type::RULE,
        ];
        if rule.contains("legacy-") && !rule.starts_with("live-") {
            Self::Migration
        } else if is_among(&security) || rule == "literal-secret" {
            Self::Security
        } else if is_among(&discovery) || rule.starts_with("live-") {
            Self::Discovery
        } else {
            Self::Conformance
        }
    }

    /// Its name in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Conformance => "conformance",
            Self::Migration => "migration",
            Self::Security => "security",
            Self::Discovery => "discovery",
        }
    }
}

/// JSON for a person to paste, whole unless it is very long.
fn replacement(value: &Value) -> String {
    const LONGEST: usize = 1000;
    let json = secrets::mask(&value.to_string()).into_owned();
    if json.len() > LONGEST { "`adl card migrate` prints it".to_owned() } else { format!("`{json}`") }
}
