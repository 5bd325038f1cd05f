use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{all_of, closest, code};
use adl_model::Builtin;

use super::support::{builtin_of, lacking};
use crate::Context;

declare_rule! {
    /// A tool of your own without a `name`, `description`, `tags` or `schema`.
    ///
    /// The schema leaves these optional for the sake of the built-in tools. Every other tool needs all
    /// four, none of them empty.
    ///
    /// ```yaml
    /// - id: get_tide
    ///   name: get_tide
    ///   description: Gives the next high tide.
    ///   tags: [tides]
    ///   schema: {type: object}
    /// ```
    pub(crate) RULE = "incomplete-tool", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    for tool in cx.items("/spec/tools").filter(|&tool| builtin_of(tool).is_none()) {
        let Some(id) = tool.get("id").and_then(|id| id.as_str()) else { continue };
        let lacks = lacking(tool, &["name", "description", "tags", "schema"]);
        if lacks.is_empty() {
            continue;
        }
        let help = match closest(id, Builtin::ALL.map(Builtin::id)).filter(|_| tool.entries().len() == 1) {
            Some(builtin) => format!("did you mean the built-in tool `{builtin}`?"),
            None if lacks == ["schema"] => {
                "for a tool without arguments, write `schema: {type: object}`".to_owned()
            }
            None => "only the built-in tools may leave these out or empty".to_owned(),
        };
        cx.report(tool.finding(&RULE, format!("tool {} needs {}", code(id), all_of(lacks))).with_help(help));
    }
}
