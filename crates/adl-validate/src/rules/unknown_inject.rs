use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{closest, code, one_of};
use adl_source::Node;

use super::legacy;
use crate::Context;

declare_rule! {
    /// An `inject` entry that names nothing.
    ///
    /// An entry is `logger`, `config`, a key of `spec.services`, or `config.<section>` with a key of
    /// `spec.config`. It cannot reach below a section, and `config.tools` is reserved.
    ///
    /// ```yaml
    /// config:
    ///   harbour: {name: Dover}
    /// tools:
    ///   - inject: [logger, config.harbour]
    /// ```
    pub(crate) RULE = "unknown-inject", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let has = |map: Option<Node<'_>>, key: &str| map.and_then(|map| map.get(key)).is_some();
    let (services, config) = (cx.at("/spec/services"), cx.at("/spec/config"));
    let declared_the_old_way = legacy::dependencies::names(cx);
    for entry in cx.items("/spec/tools").filter_map(|tool| tool.get("inject")).flat_map(Node::items) {
        let Some(name) = cx.sound_text(entry) else { continue };
        let (message, help) = match name.strip_prefix("config.") {
            Some("tools") => (
                "`config.tools` cannot be injected".to_owned(),
                "it holds the built-in tools' settings; put yours in another section".to_owned(),
            ),
            Some(section) if has(config, section) => continue,
            Some(section) => {
                (format!("`spec.config` has no section {}", code(section)), section_help(cx, section))
            }
            None if matches!(name, "logger" | "config")
                || has(services, name)
                || declared_the_old_way.contains(name) =>
            {
                continue;
            }
            None if has(config, name) => (
                format!("{} is a section of `config`, not a service", code(name)),
                format!("write {}", code(&format!("config.{name}"))),
            ),
            None => (format!("`spec.services` has no service {}", code(name)), service_help(cx, name)),
        };
        cx.report(entry.finding(&RULE, message).with_help(help));
    }
}

fn section_help(cx: &Context<'_>, section: &str) -> String {
    let sections = || cx.entries("/spec/config").map(|(key, _)| key.text()).filter(|&key| key != "tools");
    match (section.split_once('.'), closest(section, sections())) {
        (Some((outer, _)), _) => {
            format!("only a whole section can be injected: {}", code(&format!("config.{outer}")))
        }
        (None, Some(meant)) => format!("did you mean {}?", code(&format!("config.{meant}"))),
        (None, None) => "add the section, or remove this entry".to_owned(),
    }
}

fn service_help(cx: &Context<'_>, name: &str) -> String {
    let known =
        || ["logger", "config"].into_iter().chain(cx.entries("/spec/services").map(|(key, _)| key.text()));
    match closest(name, known()) {
        Some(meant) => format!("did you mean {}?", code(meant)),
        None => format!("declare it under `spec.services`, or inject {}", one_of(known())),
    }
}
