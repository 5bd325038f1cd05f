//! Rust's identifiers, and the line breaks that rustfmt would choose.

use std::collections::HashSet;

use adl_diagnostics::wording::code;
use adl_diagnostics::{Diagnostic, Pointer};

use crate::output::Output;
use crate::rules::GENERATE_NAME;

pub(super) const WIDTH: usize = 100;

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return static struct \
    trait true try type typeof unsafe unsized use virtual where while yield";

/// Not identifiers even with `r#`.
const RESERVED: [&str; 5] = ["_", "Self", "crate", "self", "super"];

fn escape(name: &str) -> String {
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == name);
    format!("{}{name}", if is_keyword { "r#" } else { "" })
}

/// The names in use in one namespace.
pub(super) struct Scope(HashSet<String>);

impl Scope {
    pub(super) fn new(taken: &[&str]) -> Self {
        Self(RESERVED.iter().chain(taken).map(|name| (*name).to_owned()).collect())
    }

    /// A free `snake_case` name, for any text.
    pub(super) fn snake(&mut self, text: &str) -> String {
        self.claim(words(text).join("_"), "field", "_")
    }

    /// A free `PascalCase` name, for any text.
    pub(super) fn pascal(&mut self, text: &str) -> String {
        let capitalized = |word: &String| word[..1].to_uppercase() + &word[1..];
        self.claim(words(text).iter().map(capitalized).collect(), "Item", "")
    }

    fn claim(&mut self, name: String, filler: &str, separator: &str) -> String {
        let base = match name.chars().next() {
            None => filler.to_owned(),
            Some('0'..='9') => format!("{filler}{separator}{name}"),
            Some(_) => name,
        };
        let (mut name, mut count) = (base.clone(), 1);
        while !self.0.insert(name.clone()) {
            count += 1;
            name = format!("{base}{separator}{count}");
        }
        escape(&name)
    }

    /// A file's stem and its module's name. Users' files rely on them, so a bad one is an error.
    pub(super) fn module(&mut self, name: &str, at: Pointer, out: &mut Output) -> Option<(String, String)> {
        let stem = name.replace('-', "_");
        let is_identifier = stem.starts_with(|c: char| !c.is_ascii_digit())
            && stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        // Some file systems ignore case.
        let folded = stem.to_lowercase();
        let problem = if !is_identifier || folded == "mod" || RESERVED.contains(&folded.as_str()) {
            "cannot name a Rust module"
        } else if !self.0.insert(folded) {
            "gives the same Rust file as an earlier name"
        } else {
            let module = escape(&stem);
            return Some((stem, module));
        };
        let finding = Diagnostic::new(&GENERATE_NAME, format!("{} {problem}", code(name)));
        out.report(finding.with_pointer(at).with_help("choose another name"));
        None
    }
}

/// The runs of ASCII letters and digits, split again at capitals, in lower case.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for (at, character) in text.char_indices() {
        let starts_word = character.is_ascii_uppercase()
            && (!previous.is_ascii_uppercase()
                || text[at + 1..].starts_with(|c: char| c.is_ascii_lowercase()));
        spaced.extend(starts_word.then_some(' '));
        spaced.push(if character.is_ascii_alphanumeric() { character.to_ascii_lowercase() } else { ' ' });
        previous = character;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// `left = right;`, with a break after `=` if only that makes it fit.
pub(super) fn assignment(indent: &str, left: &str, right: &str) -> String {
    let line = format!("{indent}{left} = {right};");
    let rest = format!("{indent}    {right};");
    if line.len() > WIDTH && rest.len() <= WIDTH {
        format!("{indent}{left} =\n{rest}\n")
    } else {
        line + "\n"
    }
}

/// Plain comments, since rustdoc and clippy would read a doc comment as Markdown.
pub(super) fn comment(text: &str, indent: &str) -> String {
    crate::text::comment(text, &format!("{indent}// "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_gets_its_own_identifier() {
        let mut scope = Scope::new(&[]);
        let names =
            ["userId", "user-id", "APIKey", "type", "self", "2nd", "🌊"].map(|text| scope.snake(text));
        assert_eq!(names, ["user_id", "user_id_2", "api_key", "r#type", "self_2", "field_2nd", "field"]);
        assert_eq!(scope.pascal("self"), "Self2");
    }

    #[test]
    fn unusable_and_colliding_modules_are_errors() {
        let (mut scope, mut out) = (Scope::new(&[]), Output::default());
        let names = ["get-tide", "Get_Tide", "self", "mod", "2nd", "match"];
        let usable = names.map(|name| scope.module(name, Pointer::root(), &mut out).is_some());
        assert_eq!(usable, [true, false, false, false, false, true]);
        assert_eq!(out.finish().1.len(), 4);
    }
}
