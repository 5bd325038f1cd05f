use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::all_of;

use super::support::{builtin_of, is_blank};
use crate::Context;

declare_rule! {
    /// A built-in tool with a `name`, `description`, `schema` or `inject` of its own.
    ///
    /// The ids `read`, `bash`, `write`, `edit` and `fetch` are reserved, and the generator supplies the
    /// rest. List such a tool by `id` alone, or give your own tool another id.
    ///
    /// ```yaml
    /// tools:
    ///   - id: read
    /// ```
    pub(crate) RULE = "builtin-tool-redefined", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    for tool in cx.items("/spec/tools") {
        let Some(builtin) = builtin_of(tool) else { continue };
        let is_own = |key: &str| matches!(key, "name" | "description" | "schema" | "inject");
        let own: Vec<_> = tool
            .entries()
            .filter(|&(key, value)| is_own(key.text()) && !is_blank(value))
            .map(|(key, _)| key)
            .collect();
        if let Some(first) = own.first() {
            let keys = all_of(own.iter().map(|key| key.text()));
            let finding =
                first.finding(&RULE, format!("`{builtin}` is a built-in tool, so it cannot set {keys}"));
            cx.report(finding.with_help(format!("remove {keys}, or give your own tool another id")));
        }
    }
}
