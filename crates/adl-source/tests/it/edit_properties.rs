//! Any edit of a generated document succeeds, and leaves the rest of the text alone.

use adl_diagnostics::Pointer;
use adl_source::edit::{self, Edit};
use adl_source::{Kind, Node, Source, Syntax, Value};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// Writes a document by a list of dice rolls. Each key, scalar and comment has its own number.
struct Author {
    rolls: std::vec::IntoIter<u8>,
    count: usize,
    step: usize,
    is_json: bool,
}

impl Author {
    fn roll(&mut self, sides: u8) -> u8 {
        self.rolls.next().unwrap_or(0) % sides
    }

    fn word(&mut self, kind: char) -> String {
        self.count += 1;
        format!("{kind}{}é", self.count)
    }

    fn comment(&mut self, before: &str, after: &str) -> String {
        let marker = if self.is_json { "//" } else { "#" };
        if self.roll(3) == 1 { format!("{before}{marker} {}{after}", self.word('c')) } else { String::new() }
    }

    fn token(&mut self, kind: char) -> String {
        let quote = if self.is_json { "\"" } else { ["", "", "'", "\""][usize::from(self.roll(4))] };
        format!("{quote}{}{quote}", self.word(kind))
    }

    fn flow(&mut self, column: usize, depth: usize) -> String {
        let (is_map, spread) = (depth == 0 || self.roll(2) == 0, self.roll(2) == 0);
        let margin = " ".repeat(column + self.step);
        let count = self.roll(4);
        let mut text = String::from(if is_map { '{' } else { '[' });
        for index in 0..count {
            if spread {
                text += &(self.comment(&format!("\n{margin}"), "") + "\n" + &margin);
            }
            if is_map {
                text += &(self.token('k') + ": ");
            }
            text += &if depth < 3 && self.roll(3) == 0 {
                self.flow(margin.len(), depth + 1)
            } else {
                self.token('v')
            };
            text += if index + 1 < count || spread && self.roll(4) == 1 { "," } else { "" };
            text += &if spread { self.comment(" ", "") } else { " ".repeat(usize::from(index + 1 < count)) };
        }
        let end = if spread && count > 0 {
            format!("\n{}", " ".repeat(column + usize::from(!self.is_json)))
        } else {
            String::new()
        };
        text + &end + if is_map { "}" } else { "]" }
    }

    fn block(&mut self, column: usize, depth: usize, is_map: bool) -> String {
        let margin = " ".repeat(column);
        let mut text = String::new();
        for _ in 0..=self.roll(3) {
            text += if self.roll(5) == 1 { "\n" } else { "" };
            text += &(self.comment(&margin, "\n")
                + &margin
                + &if is_map { self.token('k') + ":" } else { "-".to_owned() });
            text += &match self.roll(if depth < 3 { 8 } else { 5 }) {
                0 | 1 => format!(" {}{}\n", self.token('v'), self.comment("  ", "")),
                2 => self.comment(" ", "") + "\n",
                3 => format!(
                    " {}\n{margin}  {}\n\n{margin}   # text\n",
                    ["|", ">-"][usize::from(self.roll(2))],
                    self.word('v')
                ),
                4 => format!(" {}{}\n", self.flow(column, depth + 1), self.comment(" ", "")),
                5 if is_map => self.comment(" ", "") + "\n" + &self.block(column, depth + 1, false),
                5 | 6 if !is_map => {
                    let is_map = self.roll(3) > 0;
                    let inner = self.block(column + 2, depth + 1, is_map);
                    if inner.trim_start().starts_with('#') {
                        format!("\n{inner}")
                    } else {
                        format!(" {}", inner.trim_start())
                    }
                }
                _ => {
                    let is_map = self.roll(2) == 0;
                    self.comment(" ", "") + "\n" + &self.block(column + self.step, depth + 1, is_map)
                }
            };
        }
        text
    }
}

fn document() -> impl Strategy<Value = (String, Syntax)> {
    (prop::collection::vec(any::<u8>(), 200), 2..5_usize, 0..4, any::<bool>()).prop_map(
        |(rolls, step, dialect, crlf)| {
            let mut author = Author { rolls: rolls.into_iter(), count: 0, step, is_json: dialect == 0 };
            let (text, syntax) = if author.is_json {
                (author.flow(0, 0) + "\n", Syntax::JsonWithComments)
            } else {
                (author.block(0, 0, true), Syntax::Yaml)
            };
            (if crlf { text.replace('\n', "\r\n") } else { text }, syntax)
        },
    )
}

fn new_value() -> impl Strategy<Value = Value> {
    let spellings = vec![
        "x",
        "'a: b, [c] #d'",
        "'no'",
        "1.5e30",
        "null",
        "\"two\\nlines\"",
        "[]",
        "{a: {b: [1, {c: d}]}}",
        "[[a], '-y']",
    ];
    select(spellings).prop_map(|yaml| adl_source::read::<Vec<Value>>(format!("- {yaml}")).unwrap().remove(0))
}

fn comments(source: &Source) -> Vec<&str> {
    let mut all: Vec<_> = source.comments().iter().map(|span| &source.text()[span.range()]).collect();
    all.sort_unstable();
    all
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(9), failure_persistence: None, max_shrink_iters: 2000, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_changes_only_what_it_must((text, syntax) in document(), kind in 0..5, picks: [Index; 3], value in new_value()) {
        let source = Source::parse_as(&text, syntax);
        let mut nodes = Vec::new();
        source.document().unwrap_or_else(|error| panic!("{error}\n{text}")).walk(&mut |node| nodes.push(node));
        let target = *picks[0].get(&nodes);
        let holders: Vec<_> = nodes.iter().filter(|node| matches!(node.kind(), Kind::Map | Kind::List | Kind::Null)).collect();
        let holder = **picks[1].get(&holders);
        let slot = match holder.kind() {
            Kind::List => holder.pointer().index(picks[2].index(holder.items().len() + 1)),
            _ => Pointer::parse(&format!("{}{}", holder.pointer(), picks[2].get(&["/new", "/new/deep", "/new/-"]))).unwrap(),
        };
        let (edit, loses_target) = match kind {
            0 if target.parent().is_some() => (edit::set(target.pointer(), value), true),
            1 if target.parent().is_some() => (Edit::Remove { pointer: target.pointer() }, true),
            2 if target.key().is_some() => (Edit::Rename { pointer: target.pointer(), key: "a: b".into() }, false),
            3 if !slot.is_within(&target.pointer()) => (Edit::Move { from: target.pointer(), to: slot }, false),
            _ => (edit::insert(slot, value), false),
        };
        let edited = source.edit(0, std::slice::from_ref(&edit)).map_err(|error| TestCaseError::fail(format!("{error}\n{edit:?}\n{text}")))?;
        let context = format!("{edit:?}\n{text}\n----\n{}", edited.text());

        if loses_target {
            let start = target.key().unwrap_or(target).span().start;
            let own_start = if target.key().is_some() { start } else { text[..start].rfind(['-', '[', ',']).unwrap_or(start).min(text[..start].rfind('\n').unwrap_or(0)) };
            let own_end = target.span().end + text[target.span().end..].find('\n').unwrap();
            let outside = source.comments().into_iter().filter(|comment| !(own_start..own_end).contains(&comment.start));
            prop_assert!(outside.map(|comment| &text[comment.range()]).all(|comment| edited.text().contains(comment)), "{}", context);
        } else {
            prop_assert_eq!(comments(&edited), comments(&source), "{}", context);
        }
        let is_touched = |node: &Node<'_>| kind < 4 && node.pointer().is_within(&target.pointer());
        let tokens = nodes.iter().filter(|node| !is_touched(node)).flat_map(|node| node.key().into_iter().chain([*node]));
        for token in tokens.filter(|token| token.kind() == Kind::String) {
            prop_assert!(edited.text().contains(&text[token.span().range()]), "{}", context);
        }
        prop_assert!(!text.contains('\r') || edited.text().matches('\n').count() == edited.text().matches("\r\n").count(), "{}", context);
    }
}
