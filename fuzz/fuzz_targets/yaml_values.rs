//! Where we and `serde_yaml` both accept a text, it means the same, and we can write it back.

#![no_main]

use adl_source::{Kind, Node, Source, Style, Syntax};
use serde_yaml::Value as Theirs;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = str::from_utf8(bytes) else { return };
    let source = Source::parse_as(text, Syntax::Yaml);
    let Ok(ours) = source.document() else { return };
    adl_fuzz::check_round_trip(&ours.to_value());
    let is_bare_block = ours.kind() == Kind::String && text.contains(['|', '>']);
    if !is_bare_block
        && !is_dialect(text)
        && let Ok(theirs) = serde_yaml::from_str(text)
    {
        compare(ours, &theirs);
    }
});

/// Texts that YAML 1.2 and libyaml, which follows 1.1, split differently. The README lists them.
fn is_dialect(text: &str) -> bool {
    let has_odd_anchor = text.split(['&', '*']).skip(1).any(|rest| {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_".contains(c));
        after.starts_with([':', '?', '%', '@', '`'])
    });
    let has_glued_question_mark = text.contains(['[', '{'])
        && text.match_indices('?').any(|(at, _)| {
            // A comment may stand between it and the bracket or comma.
            text[..at].trim_end().ends_with(['[', '{', ',']) || text[..at].contains('#')
        });
    text.contains(['\u{85}', '\u{2028}', '\u{2029}', '\u{feff}']) || has_odd_anchor || has_glued_question_mark
}

fn compare(ours: Node<'_>, theirs: &Theirs) {
    let agrees = match (ours.kind(), theirs) {
        (_, Theirs::Tagged(_)) => true,
        (_, Theirs::Mapping(map)) if map.contains_key("<<") => true,
        (Kind::Map, Theirs::Mapping(map)) => {
            for ((our_key, our_value), (key, value)) in ours.entries().zip(map) {
                // Our keys are always text.
                if key.is_string() {
                    assert_eq!(Some(our_key.text()), key.as_str());
                }
                compare(our_value, value);
            }
            ours.entries().len() == map.len()
        }
        (Kind::List, Theirs::Sequence(items)) => {
            ours.items().zip(items).for_each(|(ours, theirs)| compare(ours, theirs));
            ours.items().len() == items.len()
        }
        (Kind::Null, Theirs::Null) => true,
        (Kind::Bool, Theirs::Bool(value)) => ours.as_bool() == Some(*value),
        (Kind::Number, Theirs::Number(number)) => ours.as_f64() == number.as_f64(),
        (Kind::String, Theirs::String(text)) => ours.text() == text,
        (Kind::Number, Theirs::String(text)) => ours.text() == text && has_leading_zero(text),
        (Kind::String, Theirs::Number(_)) if ours.style() == Style::Plain && is_old_number(ours.text()) => {
            true
        }
        // `! 1` is text in YAML 1.2.
        (Kind::String, _) => ours.source().text()[..ours.span().start].trim_end().ends_with('!'),
        _ => false,
    };
    assert!(agrees, "at `{}`: ours is {:?}, theirs is {theirs:?}", ours.pointer(), ours.to_value());
}

fn has_leading_zero(text: &str) -> bool {
    matches!(text.trim_start_matches(['+', '-']).as_bytes(), [b'0', b'0'..=b'9', ..])
}

fn is_old_number(text: &str) -> bool {
    ["0b", "+0b", "-0b", "+0o", "-0o", "+0x", "-0x"].iter().any(|prefix| text.starts_with(prefix))
}
