use adl_diagnostics::declare_rule;
use adl_diagnostics::wording::code;

use crate::Context;

declare_rule! {
    /// A documentation page or an example that would be written outside the project.
    ///
    /// A page's `path` is relative to the project's root, and an example's `title` becomes a folder
    /// name. Neither may be absolute or climb out with `..`.
    ///
    /// ```yaml
    /// path: ../notes.md      # wrong
    /// path: docs/notes.md    # right
    /// ```
    pub(crate) RULE = "unsafe-path", Error
}

pub(crate) fn check(cx: &mut Context<'_>) {
    for path in cx.items("/spec/documentation/pages").filter_map(|page| page.get("path")) {
        let Some(text) = path.as_str() else { continue };
        let problem = match depth(text) {
            _ if is_absolute(text) => "is absolute",
            None => "leaves the project",
            Some(0) => "names no file",
            Some(_) if text.split(['/', '\\']).any(|segment| segment.eq_ignore_ascii_case(".git")) => {
                "leads into `.git`"
            }
            Some(_) => continue,
        };
        let finding = path.finding(&RULE, format!("page path {} {problem}", code(text)));
        cx.report(finding.with_help("give a file inside the project, such as `docs/usage.md`"));
    }
    for title in cx.items("/spec/examples").filter_map(|example| example.get("title")) {
        if title.as_str().is_some_and(|text| depth(text).is_none()) {
            let finding = title
                .finding(&RULE, format!("example title {} leaves the `examples` folder", code(title.text())));
            cx.report(finding.with_help("the title becomes a folder name; remove the `..`"));
        }
    }
}

/// On any system, since the manifest may be generated on another.
fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\'])
        || path.starts_with("~/")
        || matches!(path.as_bytes(), [drive, b':', ..] if drive.is_ascii_alphabetic())
}

/// How many levels below its start `path` ends, unless it climbs above that on the way.
fn depth(path: &str) -> Option<usize> {
    path.split(['/', '\\']).try_fold(0_usize, |depth, segment| match segment.trim() {
        "" | "." => Some(depth),
        ".." => depth.checked_sub(1),
        _ => Some(depth + 1),
    })
}
