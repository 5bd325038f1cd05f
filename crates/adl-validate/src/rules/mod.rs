//! The built-in rules. Each file holds one: its id, severity, manual page and check.

mod builtin_allows_nothing;
mod builtin_config;
mod builtin_tool_redefined;
mod deployment_mismatch;
mod duplicate_name;
mod empty_value;
mod generator_limitation;
mod incomplete_security_scheme;
mod incomplete_skill;
mod incomplete_tool;
mod ineffective_setting;
mod invalid_contract;
mod invalid_duration;
mod invalid_name;
mod invalid_skill_source;
mod invalid_tool_pattern;
mod invalid_tool_schema;
mod invalid_url;
mod language_count;
pub(crate) mod legacy;
mod literal_secret;
mod malformed_placeholder;
mod mcp_transport_mismatch;
mod mcp_without_servers;
mod minimum_above_maximum;
pub(crate) mod not_a_manifest;
mod port_clash;
mod skills_need_read;
mod support;
mod typing;
mod undeclared_security_scheme;
mod unknown_inject;
mod unknown_tool_binding;
mod unsafe_path;

use adl_diagnostics::{RuleInfo, UNUSED_SUPPRESSION};

use crate::Context;

macro_rules! register {
    ($($($module:ident)::+),+ $(,)?) => {
        /// Legacy shapes come first, since they account for what the schema says of them.
        pub(crate) static CHECKS: &[fn(&mut Context<'_>)] = &[$($($module)::+::check,)+ typing::check];
        static REGISTERED: &[&RuleInfo] = &[$(&$($module)::+::RULE),+];
    };
}

register![
    legacy::api_version,
    legacy::go_config,
    legacy::tool,
    legacy::acronyms,
    legacy::dependencies,
    legacy::function_skill,
    legacy::sandbox,
    legacy::ai,
    legacy::mcps,
    builtin_allows_nothing,
    builtin_config,
    builtin_tool_redefined,
    deployment_mismatch,
    duplicate_name,
    empty_value,
    generator_limitation,
    incomplete_security_scheme,
    incomplete_skill,
    incomplete_tool,
    ineffective_setting,
    invalid_contract,
    invalid_duration,
    invalid_name,
    invalid_skill_source,
    invalid_tool_pattern,
    invalid_tool_schema,
    invalid_url,
    language_count,
    literal_secret,
    malformed_placeholder,
    mcp_transport_mismatch,
    mcp_without_servers,
    minimum_above_maximum,
    port_clash,
    skills_need_read,
    undeclared_security_scheme,
    unknown_inject,
    unknown_tool_binding,
    unsafe_path,
];

/// Every built-in rule that a manifest's report can name, sorted by id.
pub fn rules() -> impl Iterator<Item = &'static RuleInfo> {
    let others: &[&RuleInfo] = &[&not_a_manifest::RULE, &UNUSED_SUPPRESSION];
    let mut all = [adl_source::rules::ALL, adl_schema::rules::ALL, REGISTERED, others].concat();
    all.sort_by_key(|rule| rule.id());
    all.into_iter()
}
