//! What a report must hide: secrets anywhere in the file, imported or not.

use adl_diagnostics::Span;

use super::item::Item;
use super::{placeholders, secrets};

/// Every string is searched for each of these, so their number is bounded.
const MOST_KNOWN: usize = 256;

/// The file's secrets, and where they are written.
#[derive(Default)]
pub(super) struct Hidden {
    pub(super) spans: Vec<Span>,
    /// Values that give themselves away wherever else they stand.
    pub(super) known: Vec<String>,
}

impl Hidden {
    pub(super) fn of(root: &Item) -> Self {
        let mut hidden = Self::default();
        // The first pass learns the values, and the second finds their repeats.
        hidden.visit(root);
        hidden.visit(root);
        hidden
    }

    fn visit(&mut self, parent: &Item) {
        let is_marked =
            parent.get("isSecret").or(parent.get("is_secret")).is_some_and(|mark| mark.text == "true")
                || parent.get("password").is_some_and(|mark| mark.text == "true");
        let is_list = !parent.items().is_empty();
        let own_name = parent.get("name").map_or("", |name| &name.text);
        let mut previous = "";
        for item in &parent.children {
            let is_value = matches!(item.key(), "value" | "default");
            let name = match () {
                () if is_list && previous.starts_with('-') => previous,
                () if is_list => parent.key(),
                () if is_value => own_name,
                () => item.key(),
            };
            // Here Codex expects the names of variables, under the names of headers.
            let holds_a_name = parent.key() == "env_http_headers" || name == "bearer_token_env_var";
            let name = if holds_a_name && super::variables::is_name(&item.text) { "" } else { name };
            let is_template = parent.get("variables").is_some() && item.text.contains('{');
            if !(is_value && is_template) {
                self.inspect(name, item, is_marked && is_value || name == "bearer_token_env_var");
            }
            self.visit(item);
            previous = &item.text;
        }
    }

    fn inspect(&mut self, name: &str, item: &Item, is_marked: bool) {
        if !item.is_scalar() {
            return;
        }
        let text = &item.text;
        for found in secrets::find(name, text, is_marked, &self.known) {
            let value = &text[found.range.clone()];
            if secrets::is_telling(value)
                && self.known.len() < MOST_KNOWN
                && !self.known.iter().any(|known| known == value)
            {
                self.known.push(value.to_owned());
            }
            self.spans.push(item.span_of(found.range));
        }
        let is_suspect = text.contains(":-") && !secrets::candidates(name, text, is_marked).is_empty();
        for placeholder in placeholders::scan(text) {
            if let Some(default) =
                placeholder.default.filter(|_| is_suspect || secrets::is_secret_name(placeholder.body))
            {
                let end = placeholder.range.end - 1;
                self.spans.push(item.span_of(end - default.len()..end));
            }
        }
    }
}

/// For text that has no tree, such as comments or a broken file: the rest of a line after a secret's
/// name, and the next line after such a flag.
pub(super) fn in_raw_text(text: &str, within: Span) -> Vec<Span> {
    let in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let mut spans = Vec::new();
    let mut start = within.start;
    let mut follows_a_flag = false;
    for line in text.get(within.range()).unwrap_or_default().split_inclusive('\n') {
        let end = start + line.len();
        if std::mem::take(&mut follows_a_flag) {
            spans.push(Span::new(end - line.trim_start().len(), end));
        }
        let mut at = start;
        for piece in line.split_inclusive(|c| !in_name(c)) {
            let name = piece.trim_end_matches(|c| !in_name(c));
            at += piece.len();
            if !name.is_empty() && secrets::is_secret_name(name) {
                let value = text[at..end].trim_start_matches(['"', '\'', ':', '=', ',', ' ']);
                follows_a_flag = name.starts_with('-') && value.trim().is_empty();
                spans.push(Span::new(end - value.len(), end));
                break;
            }
        }
        let found = secrets::candidates("", line, false).into_iter();
        spans.extend(found.map(|found| Span::new(start + found.range.start, start + found.range.end)));
        start = end;
    }
    spans
}
