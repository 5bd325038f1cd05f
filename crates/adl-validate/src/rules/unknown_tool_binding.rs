use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{closest, code};
use adl_model::Builtin;

use crate::Context;

declare_rule! {
    /// An entry of `x-host.tools` that binds none of the manifest's own tools.
    ///
    /// Its key is the `id` of an entry in `spec.tools`, which gives the description and the schema. A
    /// built-in tool can't be bound.
    ///
    /// ```yaml
    /// x-host:
    ///   tools:
    ///     get_tide: {command: [python3, tools/get_tide.py]}
    /// ```
    pub(crate) RULE = "unknown-tool-binding", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    for (key, _) in cx.entries("/spec/x-host/tools") {
        let ids = || {
            cx.items("/spec/tools")
                .filter_map(|tool| tool.get("id")?.as_str())
                .filter(|id| Builtin::from_id(id).is_none())
        };
        if !ids().any(|id| id == key.text()) {
            let help = closest(key.text(), ids())
                .map_or("declare the tool under `spec.tools`".to_owned(), |id| {
                    format!("did you mean {}?", code(id))
                });
            cx.report(
                key.finding(&RULE, format!("no tool of your own has the id {}", code(key.text())))
                    .with_help(help),
            );
        }
    }
}
