//! The fast path gives the full parser's tree and spans, or hands the text over.

use adl_source::compare_parsers;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const ORDINARY: &str = r#"# A comment
---
plain: a b#c, [d] http://e:80 # note
'quoted key': "a \"b\"\n\\ é"
single: 'it''s'
empty:
numbers: [1, -2.5, 0x1F, .5, ~, true, "", {a: b, "c": [d]},]
long:
  [
    a, # first
    b c,
  ]
several: lines of
  plain text

  - with a gap
wrapped: "two
  lines

  and more"
literal: | # header
  first
    deeper

  # no comment
folded: >-
  one
  two

  three
    deeper
  four

list:
- a
-
- - b
  - c: d
    e:
      f
-   g: |-
      h
nested:
  <<: {merged: 1}
  list:
    - x:
    - y
  # A last comment
"#;

const PIECES: &[&str] = &[
    " ", "  ", "\n", "\r\n", "\r", "\n\n", "\n  ", "\t", ":", ": ", "-", "- ", "#", " #", "'", "\"", "\\",
    "|", ">", "+", "[", "]", "{", "}", ",", "?", "&a ", "*a", "!", "%", "---", "...", "a", "a: ", "1e999",
    "é", "\u{A0}", "\u{85}", "\u{2028}", "\u{FEFF}", "\u{3000}", "<<", "",
];

#[test]
fn it_takes_what_is_ordinary() {
    assert_eq!(compare_parsers(ORDINARY), Ok(true));
    assert_eq!(compare_parsers(&ORDINARY.replace('\n', "\r\n")), Ok(true));
    assert_eq!(compare_parsers("a: &b c\nd: *b\n"), Ok(false));
}

#[test]
#[ignore = "reads the corpus in ../shared"]
fn it_agrees_on_the_corpus_and_takes_nearly_all_of_it() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/adl");
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("yaml".as_ref()));
    let verdict = |path| {
        compare_parsers(&std::fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|error| panic!("{path:?}: {error}"))
    };
    let taken: Vec<bool> = paths.map(verdict).collect();
    let count = taken.iter().filter(|&&is_taken| is_taken).count();
    println!("the fast path takes {count} of {}", taken.len());
    assert!(taken.len() > 100 && count * 100 >= taken.len() * 95);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_agrees_on_changed_texts(changes in prop::collection::vec((any::<Index>(), 0..3_usize, select(PIECES)), 1..4), cut: Option<Index>) {
        let mut text: Vec<char> = ORDINARY.chars().collect();
        for (place, removed, piece) in changes {
            let at = place.index(text.len() - 2);
            text.splice(at..at + removed, piece.chars());
        }
        text.truncate(cut.map_or(text.len(), |cut| cut.index(text.len())));
        let text: String = text.into_iter().collect();
        prop_assert!(compare_parsers(&text).is_ok(), "{:?} for {:?}", compare_parsers(&text), text);
    }
}
