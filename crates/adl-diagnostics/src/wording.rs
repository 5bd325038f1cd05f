//! Pieces of messages that every rule words the same way.

use std::fmt::Write;

use crate::secrets;

/// Characters of a user's text that a message repeats.
const LONGEST_QUOTE: usize = 80;

/// A user's text made fit for a message: on one line, cut when long, with invisible characters
/// spelt out and recognisable secrets masked.
pub fn excerpt(text: &str) -> String {
    // Masking comes before the cut, which could leave a token too short to recognise.
    let head = &text[..crate::position::floor_boundary(text, 16 * LONGEST_QUOTE)];
    let mut excerpt = String::new();
    for (count, character) in secrets::mask(head).chars().enumerate() {
        if count == LONGEST_QUOTE {
            excerpt.push('…');
            break;
        }
        match character {
            '\n' | '\r' | '\t' => excerpt.extend(character.escape_default()),
            _ if is_invisible(character) => {
                let _ = write!(excerpt, "\\u{:04X}", u32::from(character));
            }
            _ => excerpt.push(character),
        }
    }
    excerpt
}

/// [`excerpt`] in backticks.
pub fn code(text: &str) -> String {
    if text.is_empty() { "`\"\"`".to_owned() } else { format!("`{}`", excerpt(text)) }
}

/// Whether a character shows as nothing or as a plain space, or steers the terminal.
#[doc(hidden)]
pub fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{A0}' | '\u{AD}' | '\u{200B}' | '\u{2028}'..='\u{202F}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

/// `` `a`, `b` or `c` ``
pub fn one_of<T: AsRef<str>>(choices: impl IntoIterator<Item = T>) -> String {
    join(choices, " or ")
}

/// `` `a`, `b` and `c` ``
pub fn all_of<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    join(items, " and ")
}

fn join<T: AsRef<str>>(items: impl IntoIterator<Item = T>, last_separator: &str) -> String {
    const MOST_ITEMS: usize = 20;
    let mut items: Vec<String> =
        items.into_iter().take(MOST_ITEMS + 1).map(|item| code(item.as_ref())).collect();
    if let Some(overflow) = items.get_mut(MOST_ITEMS) {
        "others".clone_into(overflow);
    }
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{}{last_separator}{last}", items.join(", ")),
        None => String::new(),
    }
}

/// The candidate that `typed` is most likely a misspelling of, if any is close.
///
/// Case, `_`, `-` and stray characters cost nothing. Only the first 200 candidates are tried, so
/// that many mistakes against a long list stay linear.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |word: &str| -> String {
        word.chars().take(100).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    let typed = fold(typed);
    let allowed = match typed.chars().count() {
        0 => return None,
        1 | 2 => 0,
        3..=5 => 1,
        6..=11 => 2,
        _ => 3,
    };
    candidates
        .into_iter()
        .take(200)
        .filter_map(|candidate| {
            let folded = fold(candidate);
            let near_in_length = folded.chars().count().abs_diff(typed.chars().count()) <= allowed;
            near_in_length.then(|| (strsim::osa_distance(&typed, &folded), candidate))
        })
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// What to say for an error of the `toml` crates.
#[doc(hidden)]
pub fn toml_fault(cause: &str) -> String {
    if cause.contains("recursion") {
        return "nesting is deeper than the limit of 80 levels".to_owned();
    }
    format!("this is not valid TOML: {}", cause.trim().replace('\n', "; "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_stay_on_one_line_and_cannot_steer_a_terminal() {
        assert_eq!(code("a\nb\u{1b}[0m\u{200b}"), "`a\\nb\\u001B[0m\\u200B`");
        assert_eq!(excerpt(&"é".repeat(500)), "é".repeat(80) + "…");
    }

    #[test]
    fn lists_read_as_prose() {
        assert_eq!(one_of(["a"]), "`a`");
        assert_eq!(one_of(["a", "b", "c"]), "`a`, `b` or `c`");
        assert!(all_of(vec!["a"; 50]).ends_with("`a` and others"));
    }

    #[test]
    fn only_near_words_are_suggested() {
        let keys = ["systemPrompt", "model", "port", "id"];
        assert_eq!(closest("systemPromt", keys), Some("systemPrompt"));
        assert_eq!(closest("SYSTEM_PROMPT", keys), Some("systemPrompt"));
        assert_eq!(closest("prot", keys), Some("port"));
        assert_eq!(closest("host", keys), None);
        assert_eq!(closest("ip", keys), None);
    }
}
