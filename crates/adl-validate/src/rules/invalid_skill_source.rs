use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::code;
use adl_source::Node;

use crate::Context;

declare_rule! {
    /// A skill `source` that cannot resolve, whatever the network holds.
    ///
    /// A source is `NAME`, `OWNER/REPO/NAME`, either with `@REF`, or
    /// `https://github.com/OWNER/REPO/tree/REF/PATH`. It is an error when generating. Whether the skill
    /// exists is not checked, since validation never uses the network.
    pub(crate) RULE = "invalid-skill-source", Warning
}

pub(crate) fn check(cx: &mut Context<'_>) {
    let fetched =
        cx.items("/spec/skills").filter(|skill| skill.get("bare").and_then(Node::as_bool) != Some(true));
    for source in fetched.filter_map(|skill| skill.get("source")) {
        if let Some(help) = source.as_str().filter(|text| !text.is_empty()).and_then(advice) {
            let finding = source.finding(&RULE, format!("{} is no skill source", code(source.text())));
            cx.report(finding.with_help(help).with_severity(cx.error_when_generating()));
        }
    }
}

/// What to change, unless `source` is well-formed.
fn advice(source: &str) -> Option<&'static str> {
    let is_name =
        |segment: &&str| !matches!(*segment, "" | "." | "..") && !segment.contains([' ', '\\', ':']);
    if let Some(path) = source.strip_prefix("https://github.com/") {
        let segments: Vec<&str> = path.trim_end_matches('/').split('/').collect();
        return match segments[..] {
            [_, _, "tree", _, _, ..] if segments.iter().all(is_name) => None,
            [_, _, "blob", ..] => Some("link to the skill's folder (`/tree/`), not to a file"),
            _ => Some("write `https://github.com/OWNER/REPO/tree/REF/PATH`"),
        };
    }
    if source.contains("://") {
        return Some("a URL must start with `https://github.com/`");
    }
    let (path, reference) = source.rsplit_once('@').unwrap_or((source, "main"));
    let segments: Vec<&str> = path.split('/').collect();
    if !matches!(segments.len(), 1 | 3) || !segments.iter().all(is_name) {
        return Some("write `NAME` or `OWNER/REPO/NAME`, with `@REF` if you like");
    }
    (reference.is_empty() || reference.contains('/'))
        .then_some("after `@` comes a branch, tag or commit without `/`")
}
