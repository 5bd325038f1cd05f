//! New values as text, in the file's own manner.

use super::layout::Layout;
use crate::scalar::is_retyped_when_plain;
use crate::value::{double_quoted, float};
use crate::{Style, Value};

/// What a new member holds.
#[derive(Clone)]
pub(super) enum Content {
    Fresh(Value),
    /// Text that follows the `:` or `-` of a member whose line has this many columns of indentation.
    Written(String, usize),
}

/// A new member: the keys down to it (`None` for an item), the comments above it, and what it holds.
#[derive(Clone)]
pub(super) struct Member {
    pub(super) path: Vec<Option<String>>,
    pub(super) comments: Vec<String>,
    pub(super) content: Content,
}

impl Member {
    fn fresh(key: Option<&String>, value: &Value) -> Self {
        Self { path: vec![key.cloned()], comments: Vec::new(), content: Content::Fresh(value.clone()) }
    }

    fn inner(&self) -> Option<Self> {
        (self.path.len() > 1).then(|| Self { path: self.path[1..].to_vec(), ..self.clone() })
    }

    /// The comments that stand above the outermost key.
    fn own_comments(&self) -> &[String] {
        if self.path.len() == 1 { &self.comments } else { &[] }
    }
}

fn members(value: &Value) -> Vec<Member> {
    let entries =
        value.as_object().into_iter().flatten().map(|(key, member)| Member::fresh(Some(key), member));
    entries.chain(value.as_array().into_iter().flatten().map(|item| Member::fresh(None, item))).collect()
}

impl Layout<'_> {
    /// A scalar or an empty container, quoted as what it replaces was where that is possible.
    pub(super) fn token(&self, value: &Value, like: Style, in_flow: bool) -> String {
        let text = match value {
            Value::String(text) => text,
            Value::Number(number) if !self.is_json => return float(&number.to_string()),
            _ => return value.to_string(),
        };
        let double = double_quoted(text);
        let needs_escapes = text
            .chars()
            .any(|c| c != '"' && c != '\\' && double_quoted(c.encode_utf8(&mut [0; 4])).starts_with("\"\\"));
        match like {
            _ if self.is_json || needs_escapes => double,
            Style::DoubleQuoted => double,
            Style::Plain | Style::Block | Style::Alias if can_be_plain(text, in_flow) => text.clone(),
            _ if like == Style::SingleQuoted || self.prefers_single_quotes => {
                format!("'{}'", text.replace('\'', "''"))
            }
            _ => double,
        }
    }

    /// Whole lines for a member of a block collection, without the last line's end.
    pub(super) fn block_member(&self, member: &Member, column: usize) -> String {
        let margin = " ".repeat(column);
        let comments: String =
            member.own_comments().iter().map(|comment| format!("{margin}{comment}\n")).collect();
        let head = member.path[0]
            .as_deref()
            .map_or_else(|| "-".to_owned(), |key| self.token(&key.into(), Style::Plain, false) + ":");
        let is_item = member.path[0].is_none();
        let tail = match (member.inner(), &member.content) {
            (Some(inner), _) => self.block_below(&[inner], is_item, column),
            (None, Content::Fresh(value)) => self.block_tail(value, is_item, column),
            (None, Content::Written(text, old_column)) => reindent(text, *old_column, &margin),
        };
        format!("{comments}{margin}{head}{tail}")
    }

    /// What follows the `:` or `-` at `column`.
    pub(super) fn block_tail(&self, value: &Value, is_item: bool, column: usize) -> String {
        match members(value) {
            none if none.is_empty() => format!(" {}", self.token(value, Style::Plain, false)),
            members => self.block_below(&members, is_item, column),
        }
    }

    pub(super) fn block_below(&self, members: &[Member], is_item: bool, column: usize) -> String {
        let is_list = members.first().is_some_and(|first| first.path[0].is_none());
        let inner = match (is_item, is_list && !self.indents_lists) {
            (true, _) => column + "- ".len(),
            (false, true) => column,
            (false, false) => column + self.step.len(),
        };
        let lines: String =
            members.iter().map(|member| format!("\n{}", self.block_member(member, inner))).collect();
        if is_item && !lines.trim_start().starts_with('#') {
            format!(" {}", lines.trim_start())
        } else {
            lines
        }
    }

    /// A member of a flow collection whose line starts with `margin`. Comments break the line in any case.
    pub(super) fn flow_member(&self, member: &Member, margin: &str, spread: bool) -> String {
        let comments: String =
            member.own_comments().iter().map(|comment| format!("{comment}\n{margin}")).collect();
        let head = member.path[0]
            .as_deref()
            .map_or_else(String::new, |key| self.token(&key.into(), Style::Plain, true) + ": ");
        let tail = match (member.inner(), &member.content) {
            (Some(inner), _) => self.flow_collection(&[inner], margin, spread),
            (None, Content::Fresh(value)) => self.flow_value(value, margin, spread),
            (None, Content::Written(text, old_column)) => reindent(text.trim_start(), *old_column, margin),
        };
        format!("{comments}{head}{tail}")
    }

    pub(super) fn flow_value(&self, value: &Value, margin: &str, spread: bool) -> String {
        const LONGEST_LIST_ON_A_LINE: usize = 72;
        let is_flat = |items: &Vec<Value>| items.iter().all(|item| members(item).is_empty());
        let is_short_list =
            value.as_array().is_some_and(is_flat) && value.to_string().len() <= LONGEST_LIST_ON_A_LINE;
        match members(value) {
            none if none.is_empty() => self.token(value, Style::Plain, true),
            members => self.flow_collection(&members, margin, spread && !is_short_list),
        }
    }

    pub(super) fn flow_collection(&self, members: &[Member], margin: &str, spread: bool) -> String {
        let (open, close) = if members.first().is_some_and(|first| first.path[0].is_none()) {
            ('[', ']')
        } else {
            ('{', '}')
        };
        let inner = format!("{margin}{}", self.step);
        let written: Vec<String> =
            members.iter().map(|member| self.flow_member(member, &inner, spread)).collect();
        if spread || members.iter().any(|member| !member.own_comments().is_empty()) {
            format!("{open}\n{inner}{}\n{margin}{close}", written.join(&format!(",\n{inner}")))
        } else {
            format!("{open}{}{close}", written.join(", "))
        }
    }
}

fn can_be_plain(text: &str, in_flow: bool) -> bool {
    let starts_well = text
        .trim_start_matches('-')
        .starts_with(|first: char| first.is_alphanumeric() || "_/$.^(".contains(first));
    let ends_well = !text.ends_with([':', ' ']) && !text.starts_with("---") && !text.starts_with("...");
    let confuses_flow = in_flow && text.contains([',', '[', ']', '{', '}', ':', '?']);
    starts_well
        && ends_well
        && !confuses_flow
        && !text.contains(": ")
        && !text.contains(" #")
        && !is_retyped_when_plain(text)
}

/// Swaps the first `old` columns of each later line for `margin`.
fn reindent(text: &str, old: usize, margin: &str) -> String {
    let mut lines = text.split('\n');
    let first = lines.next().unwrap_or_default().to_owned();
    lines.fold(first, |text, line| {
        let own = line.bytes().take(old).take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        if line.len() == own { text + "\n" } else { text + "\n" + margin + &line[own..] }
    })
}
