//! `claude_desktop_config.json`: programs only, and no placeholders.

use crate::Host;
use crate::export::dialect::Dialect;

pub(in crate::export) static DIALECT: Dialect =
    Dialect { title: Host::ClaudeDesktop.title(), ..Dialect::PLAIN };
