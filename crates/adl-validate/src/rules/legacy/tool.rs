use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::{closest, code};
use adl_source::Node;

use crate::Context;

declare_rule! {
    /// A tool in the first shape that ADL had: without an `id`, or with inline source code.
    ///
    /// Add `id` (the old `name`) and `tags`. `implementation` has no successor: that code belongs in
    /// the tool's own file in the generated project.
    ///
    /// ```yaml
    /// tools:
    ///   - id: get_tide
    ///     name: get_tide
    ///     description: Gives the next high tide.
    ///     tags: [tides]
    ///     schema: {type: object}
    /// ```
    pub(crate) RULE = "legacy-tool", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    for tool in cx.items("/spec/tools") {
        let implementation = tool.get("implementation");
        if lacks_id(tool) {
            let name = tool.get("name").map_or("", Node::text);
            let mut help = format!("add {}", code(&format!("id: {}", name.replace(['-', ' '], "_"))));
            if tool.get("tags").is_none() {
                help.push_str(" and `tags`");
            }
            if implementation.is_some() {
                help.push_str(", and move `implementation` into the generated project");
            }
            let finding =
                tool.finding(&RULE, format!("tool {} has the old shape, without an `id`", code(name)));
            cx.report_instead(finding.with_help(help), implementation, &[(tool, "id")]);
        } else if let Some(implementation) = implementation {
            let finding = implementation.key_finding(&RULE, "a tool no longer carries its `implementation`");
            cx.report_instead(
                finding.with_help("move the code into the generated project, and remove the key"),
                [implementation],
                &[],
            );
        }
    }
}

fn lacks_id(tool: Node<'_>) -> bool {
    let has_some_id = tool.entries().any(|(key, _)| closest(key.text(), ["id"]).is_some());
    !has_some_id && tool.get("name").and_then(Node::as_str).is_some() && tool.get("schema").is_some()
}
