//! Pieces of TypeScript, laid out as the project's formatter would.

use std::collections::HashSet;

use adl_source::Value;

use crate::text::one_line;

/// `lineWidth` in biome.json.
const WIDTH: usize = 100;

/// Keeps the formatter off the next declaration, whose layout would depend on its names' lengths.
pub(super) const TABLE: &str = "// biome-ignore format: one entry a line\n";

const KEYWORDS: &str = "arguments await break case catch class const continue debugger default delete do else \
    enum eval export extends false finally for function if implements import in instanceof interface let new null \
    package private protected public return static super switch this throw true try typeof undefined var void \
    while with yield";

const TYPE_KEYWORDS: &str =
    "any as bigint boolean infer keyof never number object readonly string symbol type unique unknown";

/// ASCII only, so that a name's length is its width.
pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '$')
}

pub(super) fn can_name_value(name: &str) -> bool {
    is_identifier(name) && !KEYWORDS.split(' ').any(|keyword| keyword == name)
}

pub(super) fn can_name_type(name: &str) -> bool {
    can_name_value(name) && !TYPE_KEYWORDS.split(' ').any(|keyword| keyword == name)
}

/// A literal for any text.
pub(super) fn string(text: &str) -> String {
    if text.chars().all(|c| c.is_ascii_alphanumeric() || "_-. ".contains(c)) {
        format!("'{text}'")
    } else {
        // The linter takes these two for line ends.
        serde_json::Value::from(text)
            .to_string()
            .replace('\u{2028}', r"\u2028")
            .replace('\u{2029}', r"\u2029")
    }
}

pub(super) fn key(name: &str) -> String {
    if is_identifier(name) { name.to_owned() } else { string(name) }
}

pub(super) fn member(object: &str, name: &str) -> String {
    if is_identifier(name) { format!("{object}.{name}") } else { format!("{object}[{}]", string(name)) }
}

/// A line of documentation, or nothing for empty text.
pub(super) fn doc(indent: &str, text: &str) -> String {
    let line = one_line(text).replace("*/", "*\\/");
    // At a comment's start these would be orders to the compiler or the linter.
    let lead = if line.contains("@ts-") || line.contains("biome-ignore") { "Text: " } else { "" };
    if line.is_empty() { line } else { format!("{indent}/** {lead}{line} */\n") }
}

/// `head(items)tail` on one line if it fits, else one item a line.
pub(super) fn parenthesized(indent: &str, head: &str, items: &[String], tail: &str) -> String {
    let line = format!("{indent}{head}({}){tail}", items.join(", "));
    if items.is_empty() || line.len() <= WIDTH {
        return line + "\n";
    }
    let lines: Vec<String> = items.iter().map(|item| format!("{indent}  {item},\n")).collect();
    format!("{indent}{head}(\n{}{indent}){tail}\n", lines.concat())
}

pub(super) fn json_file(value: &Value) -> String {
    format!("{}\n", value.to_json().trim_end())
}

/// The names of one module, and its imports.
pub(super) struct Scope {
    names: HashSet<String>,
    pub(super) imports: String,
}

impl Scope {
    pub(super) fn new(taken: &[&str]) -> Self {
        Self { names: taken.iter().map(|&name| name.to_owned()).collect(), imports: String::new() }
    }

    /// `wanted`, with a number after it if it is taken or a keyword.
    pub(super) fn declare(&mut self, wanted: &str) -> String {
        let wanted = if is_identifier(wanted) { wanted } else { "injected" };
        let mut name = wanted.to_owned();
        let mut number = 1;
        while !can_name_value(&name) || !self.names.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        name
    }

    /// Imports a value, and gives its name here.
    pub(super) fn import(&mut self, name: &str, module: &str) -> String {
        self.add_import("import", name, module)
    }

    pub(super) fn import_type(&mut self, name: &str, module: &str) -> String {
        self.add_import("import type", name, module)
    }

    /// One name a statement, which the formatter never wraps.
    fn add_import(&mut self, keywords: &str, name: &str, module: &str) -> String {
        let local = self.declare(name);
        let specifier = if local == name { local.clone() } else { format!("{name} as {local}") };
        self.imports += &format!("{keywords} {{ {specifier} }} from '{module}';\n");
        local
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_name_or_a_keyword_gets_a_number() {
        let mut scope = Scope::new(&["Tool"]);
        assert_eq!([scope.declare("class"), scope.declare("class")], ["class2", "class3"]);
        assert_eq!(scope.import_type("Tool", "./a.js"), "Tool2");
        assert_eq!(scope.imports, "import type { Tool as Tool2 } from './a.js';\n");
    }

    #[test]
    fn text_stays_inside_its_comment() {
        assert_eq!(doc("", "a */\nb"), "/** a *\\/ b */\n");
        assert_eq!(doc("", "@ts-expect-error"), "/** Text: @ts-expect-error */\n");
    }
}
