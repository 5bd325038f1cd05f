//! Keys, values and references that fit at the cursor.

use std::collections::HashSet;

use adl_diagnostics::wording::closest;
use adl_diagnostics::{Span, secrets};
use gen_lsp_types::{CompletionItem, CompletionItemKind, TextEdit};
use serde_json::Value;

use super::markdown;
use crate::document::{Document, Kind};
use crate::fields::Field;
use crate::names::{self, Name};
use crate::sketch::{ITEM, Part, Role, Sketch, Word};

struct Choice {
    word: Value,
    is_key: bool,
    is_reference: bool,
    /// Whether it starts a new item of the list.
    needs_dash: bool,
    field: Option<Field>,
}

pub(crate) fn complete(document: &Document, kind: Kind, cursor: usize) -> Option<Vec<CompletionItem>> {
    // With a letter typed at the cursor, there is always a word whose place tells what fits.
    let (before, after) = document.text.split_at(cursor);
    let needs_space =
        before.ends_with(':') || before.ends_with('-') && before.trim_end_matches('-').ends_with([' ', '\n']);
    let typed = if needs_space { " x" } else { "x" };
    let sketch = Sketch::new(&[before, typed, after].concat());
    let letter = cursor + typed.len() - 1;
    let word = sketch.word_at(letter).filter(|word| word.token.span.end > letter)?;

    let span = word.token.span;
    let end = cursor + rest_of_word(before.get(span.start..).unwrap_or_default(), after);
    let rest = &document.text[end..];
    let range = document.lines().range(Span::new(span.start.min(cursor), end));
    let space = if span.start > cursor { " " } else { "" };

    let items = choices(kind, word).into_iter().enumerate().map(|(rank, choice)| {
        let label = choice.word.as_str().map_or_else(|| choice.word.to_string(), str::to_owned);
        let spelt = spell(&choice.word, document, word);
        let opens_block = !word.part.in_brackets()
            && !is_json(document)
            && choice.field.is_some_and(|it| ["object", "array"].contains(&it.kind()));
        let colon = match choice.is_key && !rest.trim_start_matches(' ').starts_with(':') {
            true if opens_block => ":",
            true => ": ",
            false => "",
        };
        let gap = if rest.starts_with('#') && !colon.ends_with(' ') { " " } else { "" };
        let (open, close) = if is_json(document) && !word.part.in_brackets() { ("{", "}") } else { ("", "") };
        let dash = if choice.needs_dash { "- " } else { "" };
        let quote = document.text.get(span.start..=span.start).filter(|_| word.token.is_quoted);
        let is_required = choice.field.is_some_and(|field| field.is_required);
        CompletionItem {
            kind: Some(match choice {
                Choice { is_reference: true, .. } => CompletionItemKind::Reference,
                Choice { is_key: true, .. } => CompletionItemKind::Property,
                _ => CompletionItemKind::EnumMember,
            }),
            detail: choice.field.map(Field::summary),
            documentation: choice.field.map(|field| markdown(field.manual()).into()),
            sort_text: Some(format!("{}{rank:05}", u8::from(!is_required))),
            // Editors match it against what the edit replaces, which starts with the quote.
            filter_text: Some(format!("{0}{label}{0}", quote.unwrap_or_default())),
            text_edit: Some(
                TextEdit { range, new_text: format!("{open}{space}{dash}{spelt}{colon}{close}{gap}") }.into(),
            ),
            label,
            ..Default::default()
        }
    });
    Some(items.collect())
}

/// How much of `after` belongs to the word that starts with `typed`. All else must stay.
fn rest_of_word(typed: &str, after: &str) -> usize {
    let length = after.find(|c| !is_in_word(c)).unwrap_or(after.len());
    match typed.chars().next() {
        None => 0,
        Some(quote @ ('"' | '\'')) => {
            // A quote with a letter after it opens the next word.
            let is_closed =
                after[length..].strip_prefix(quote).is_some_and(|rest| !rest.starts_with(is_in_word));
            length + usize::from(is_closed)
        }
        Some(_) => length,
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || "_-./+".contains(c)
}

fn is_json(document: &Document) -> bool {
    document.text.trim_start().starts_with('{') || document.uri.as_ref().ends_with(".json")
}

/// What `word` is a slip for, if it doesn't fit its place itself: that name, and how to write it.
pub(super) fn correction(document: &Document, kind: Kind, word: Word<'_>) -> Option<(String, String)> {
    let path = word.part.path();
    let is_known =
        word.is_key && Field::keys_at(kind, &path[..path.len() - 1]).any(|(key, _)| key == word.token.text);
    if is_known || names::resolve(kind, word).is_some() {
        return None;
    }
    let choices = choices(kind, word);
    let fitting =
        choices.iter().filter(|choice| choice.is_key == word.is_key).filter_map(|it| it.word.as_str());
    let meant = closest(&word.token.text, fitting).filter(|meant| *meant != word.token.text)?;
    Some((meant.to_owned(), spell(&meant.into(), document, word)))
}

fn spell(value: &Value, document: &Document, replaced: Word<'_>) -> String {
    let needs_quotes = replaced.token.is_quoted || is_json(document);
    value
        .as_str()
        .filter(|text| !needs_quotes && is_plain(text))
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn choices(kind: Kind, Word { part, is_key, .. }: Word<'_>) -> Vec<Choice> {
    let is_block = !part.in_brackets();
    match part.parent().filter(|_| is_key) {
        Some(parent) => {
            let mut path = parent.path();
            let mut choices = keys(kind, parent, &path);
            if is_block && part.role() == Role::Loose {
                choices.extend(values(kind, parent, &path));
                path.push(ITEM);
                let items = keys(kind, parent, &path).into_iter().chain(values(kind, parent, &path));
                choices.extend(items.map(|choice| Choice { needs_dash: true, ..choice }));
            }
            choices
        }
        None => {
            let mut choices = values(kind, part, &part.path());
            if is_block && part.role() == Role::Item {
                choices.extend(keys(kind, part, &part.path()));
            }
            choices
        }
    }
}

/// The keys that `owner` lacks.
fn keys(kind: Kind, owner: Part<'_>, path: &[&str]) -> Vec<Choice> {
    let known = Field::keys_at(kind, path);
    let known = known.map(|(key, field)| Choice { field: Some(field), ..Choice::of(key.into()) });
    let named = names::keys(kind, owner.root(), path).into_iter().map(Choice::named);
    let present = owner.children().filter_map(Part::key).map(|key| key.text.as_str());
    without(present, known.chain(named).map(|choice| Choice { is_key: true, ..choice }))
}

/// The values that `owner` may have, or an item of it, less those in its list already.
fn values(kind: Kind, owner: Part<'_>, path: &[&str]) -> Vec<Choice> {
    let known = Field::at(kind, path).into_iter().flat_map(Field::values).map(Choice::of);
    let named = names::values(kind, owner.root(), path).into_iter().map(Choice::named);
    let list = if owner.role() == Role::Item { owner.parent() } else { Some(owner) };
    let present = list.into_iter().flat_map(Part::children).filter_map(Part::scalar);
    without(present.map(|item| item.text.as_str()), known.chain(named))
}

fn without<'a>(present: impl Iterator<Item = &'a str>, choices: impl Iterator<Item = Choice>) -> Vec<Choice> {
    let mut seen: HashSet<String> = present.map(str::to_owned).collect();
    let mut is_new = |word: &str| seen.insert(word.to_owned());
    choices
        .filter(|choice| {
            choice.word.as_str().is_none_or(|word| is_new(word) && secrets::find(word).is_empty())
        })
        .collect()
}

impl Choice {
    fn of(word: Value) -> Self {
        Self { word, is_key: false, is_reference: false, needs_dash: false, field: None }
    }

    fn named(name: Name<'_>) -> Self {
        Self { is_reference: name.declared.is_some(), ..Self::of(name.text.into()) }
    }
}

/// Whether YAML reads `text` without quotes as that string.
fn is_plain(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(is_in_word)
        && !["true", "false", "null"].iter().any(|word| text.eq_ignore_ascii_case(word))
}
