//! Shapes that ADL once had, each named with its replacement.

pub(super) mod acronyms;
pub(super) mod ai;
pub(super) mod api_version;
pub(super) mod dependencies;
pub(super) mod function_skill;
pub(super) mod go_config;
pub(super) mod mcps;
pub(crate) mod migration;
pub(super) mod sandbox;
pub(super) mod tool;
