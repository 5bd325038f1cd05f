//! Every host's placeholders, and what each becomes in a manifest.

use std::ops::Range;

use adl_diagnostics::wording::code;

use super::variables::{Variables, is_name, shout};
use crate::Host;

/// Something that looks like a placeholder to one host or another.
pub(super) struct Placeholder<'t> {
    pub(super) range: Range<usize>,
    /// What stands between the marks, up to a default.
    pub(super) body: &'t str,
    /// What follows `:-`.
    pub(super) default: Option<&'t str>,
    pub(super) marks: Marks,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marks {
    /// `${body}`
    DollarBraces,
    /// `{env:NAME}` or `{file:path}`
    Braces,
    /// `$NAME`
    Dollar,
    /// `%NAME%`
    Percent,
}

pub(super) fn scan(text: &str) -> Vec<Placeholder<'_>> {
    let last_close = text.rfind('}').unwrap_or(0);
    let word_end = |from: usize| {
        text[from..]
            .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .map_or(text.len(), |end| from + end)
    };
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(offset) = text[at..].find(['$', '{', '%']) {
        let start = at + offset;
        let rest = &text[start..];
        at = start + 1;
        let (marks, inside) = if rest.starts_with("${") && start < last_close {
            (Marks::DollarBraces, start + 2..closing(text, start, last_close))
        } else if (rest.starts_with("{env:") || rest.starts_with("{file:")) && start < last_close {
            (Marks::Braces, at..closing(text, start, last_close))
        } else {
            let name = &text[at..word_end(at)];
            let is_closed = text[at + name.len()..].starts_with('%');
            match rest.as_bytes()[0] {
                b'$' if is_name(name) => (Marks::Dollar, at..at + name.len()),
                // Two characters between the marks are percent-encoding.
                b'%' if is_closed && name.len() > 2 && is_name(name) && shout(name) == name => {
                    (Marks::Percent, at..at + name.len())
                }
                _ => continue,
            }
        };
        at = inside.end + usize::from(marks != Marks::Dollar);
        let inside = &text[inside];
        let (body, default) =
            inside.split_once(":-").map_or((inside, None), |(body, rest)| (body, Some(rest)));
        found.push(Placeholder { range: start..at, body, default, marks });
    }
    found
}

/// The `}` that matches the first `{` from `start`, or else the last one.
fn closing(text: &str, start: usize, last_close: usize) -> usize {
    let mut depth = 0;
    let closes = |byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        byte == b'}' && depth == 0
    };
    text.bytes().skip(start).position(closes).map_or(last_close, |offset| start + offset)
}

/// What takes a placeholder's place, and what to say if that changes its meaning.
pub(super) struct Translation {
    pub(super) text: String,
    pub(super) change: Option<String>,
}

impl Placeholder<'_> {
    /// The environment variable that it refers to, if it does.
    pub(super) fn variable(&self) -> Option<&str> {
        let name = ["env:", "process.env.", "env."].iter().find_map(|prefix| self.body.strip_prefix(prefix));
        Some(name.unwrap_or(self.body)).filter(|name| is_name(name))
    }

    /// Whether `host` replaces it with an environment variable.
    fn is_native(&self, host: Host) -> bool {
        match (self.marks, host) {
            (Marks::DollarBraces, Host::ClaudeCode | Host::Gemini) => is_name(self.body),
            (Marks::DollarBraces, Host::VsCode | Host::Cursor | Host::Windsurf | Host::Registry)
            | (Marks::Braces, Host::OpenCode) => self.body.starts_with("env:"),
            (marks, host) => marks == Marks::Dollar && host == Host::Gemini,
        }
    }

    fn is_editor_variable(&self, host: Host) -> bool {
        const ALWAYS: &[&str] = &["workspaceFolder", "workspaceFolderBasename", "workspaceRoot"];
        const IN_EDITORS: &[&str] = &[
            "cwd",
            "execPath",
            "file",
            "fileBasename",
            "fileDirname",
            "fileExtname",
            "fileWorkspaceFolder",
            "lineNumber",
            "relativeFile",
            "relativeFileDirname",
            "selectedText",
        ];
        ALWAYS.contains(&self.body)
            || matches!(host, Host::VsCode | Host::Cursor) && IN_EDITORS.contains(&self.body)
            || ["config:", "command:", "workspaceFolder:"].iter().any(|start| self.body.starts_with(start))
    }

    /// `written` is its own text, and `in_env` whether that is a value of `env`.
    pub(super) fn translate(
        &self,
        written: &str,
        host: Host,
        in_env: bool,
        server: &str,
        variables: &mut Variables,
    ) -> Translation {
        // A default may be a secret, so no message repeats it.
        let shown = code(&self.default.map_or(written.to_owned(), |_| format!("${{{}:-…}}", self.body)));
        let title = host.title();
        let becomes = |text: String, why: &str| {
            let and_default = if self.default.is_some() { ", without its default" } else { "" };
            Translation { change: Some(format!("{shown} becomes `{text}`{and_default}: {why}")), text }
        };
        let stays = |change| Translation { text: written.to_owned(), change };
        let mut fresh = |label: &str| {
            format!(
                "${{{}}}",
                variables.name_for(format!("placeholder {}", self.body), server, &shout(label))
            )
        };
        let (kind, argument) = self.body.split_once(':').unwrap_or(("", self.body));
        match (self.marks, self.variable()) {
            (Marks::Percent, Some(name)) if host == Host::Gemini && in_env => {
                becomes(format!("${{{name}}}"), "Gemini CLI replaces it on Windows only")
            }
            (Marks::Percent, _) => stays(None),
            (Marks::Dollar, _) if host != Host::Gemini => stays(None),
            (Marks::Braces, _) if host != Host::OpenCode => {
                stays(Some(format!("{shown} is OpenCode's syntax; it stays plain text, as in {title}")))
            }
            _ if self.body == "userHome" => becomes("${HOME}".to_owned(), "only an editor knows it"),
            _ if matches!(self.body, "pathSeparator" | "/") => {
                becomes("/".to_owned(), "only an editor knows it")
            }
            _ if self.is_editor_variable(host) => {
                becomes(fresh(self.body), "only an editor knows it, so set it")
            }
            (_, Some(name)) => {
                let text = format!("${{{name}}}");
                if ["CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA", "CLAUDE_PROJECT_DIR"].contains(&name) {
                    let change = Some(format!("{shown} is set by Claude Code, so an agent needs it set"));
                    Translation { text, change }
                } else if !self.is_native(host) && written == text {
                    stays(Some(format!("{shown} is no placeholder of {title}, but an agent will replace it")))
                } else if !self.is_native(host) {
                    becomes(text, &format!("it is no placeholder of {title}, and seems meant as one"))
                } else if self.default.is_some() {
                    becomes(text, "ADL has no defaults, so the variable must be set")
                } else {
                    Translation { text, change: None }
                }
            }
            _ if kind == "input" && host == Host::Registry => {
                let text = fresh(argument);
                Translation { change: Some(format!("this value is left to the user: set `{text}`")), text }
            }
            _ if kind == "input" && host == Host::VsCode => {
                becomes(fresh(argument), "an agent cannot prompt, so set it")
            }
            _ if kind == "input" => {
                becomes(fresh(argument), &format!("it is VS Code's prompt, which {title} lacks"))
            }
            _ if kind == "env" => {
                becomes(fresh(argument), "ADL allows only letters, digits and `_` in a name")
            }
            _ if kind == "file" => {
                let file = argument.rsplit(['/', '\\']).next().unwrap_or_default();
                becomes(fresh(file.strip_suffix(".txt").unwrap_or(file)), "set it to the file's content")
            }
            _ if self.default.is_some() => becomes(fresh(self.body), "that is no name of a variable"),
            _ => stays(Some(format!("{shown} is no known placeholder, and stays plain text"))),
        }
    }
}
