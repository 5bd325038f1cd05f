//! Issue templates.

use crate::output::Output;
use crate::text::HEADER;

struct Template {
    file: &'static str,
    name: &'static str,
    about: &'static str,
    label: &'static str,
    body: &'static str,
}

const TEMPLATES: [Template; 3] = [
    Template {
        file: "bug_report.md",
        name: "Bug report",
        about: "The agent does something wrong",
        label: "bug",
        body: include_str!("../../templates/scm/issues/bug_report.md"),
    },
    Template {
        file: "feature_request.md",
        name: "Feature request",
        about: "The agent should do something new",
        label: "enhancement",
        body: include_str!("../../templates/scm/issues/feature_request.md"),
    },
    Template {
        file: "refactor_request.md",
        name: "Refactor request",
        about: "The code should change, and its behaviour should not",
        label: "refactor",
        body: include_str!("../../templates/scm/issues/refactor_request.md"),
    },
];

pub(super) fn github(out: &mut Output) {
    for Template { file, name, about, label, body } in TEMPLATES {
        let text = format!("---\n# {HEADER}\nname: {name}\nabout: {about}\nlabels: {label}\n---\n\n{body}");
        out.generated(format!(".github/ISSUE_TEMPLATE/{file}"), text);
    }
}

/// These have no header, because GitLab would copy it into every issue.
pub(super) fn gitlab(out: &mut Output) {
    for Template { file, label, body, .. } in TEMPLATES {
        out.generated(format!(".gitlab/issue_templates/{file}"), format!("{body}\n/label ~{label}\n"));
    }
}
