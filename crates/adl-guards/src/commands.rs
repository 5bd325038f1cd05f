//! Commands, which run without a shell, so that none can be chained to an allowed one.

use std::io::{Error, Result};

/// The command's words, if they start with all the words of an allowed entry.
pub fn permit(command: &str, allowed: &[String]) -> Result<Vec<String>> {
    let words = split(command)?;
    let mut entries = allowed.iter().filter_map(|entry| split(entry).ok());
    if !entries.any(|entry| !entry.is_empty() && words.starts_with(&entry)) {
        return Err(Error::other("the command is not allowed"));
    }
    Ok(words)
}

fn split(command: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut characters = command.chars().peekable();
    while let Some(c) = characters.next() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (None, '\'' | '"') => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            (None, '\\') => word.get_or_insert_default().push(
                characters
                    .next()
                    .ok_or_else(|| Error::other("the command ends in a backslash"))?,
            ),
            (Some('"'), '\\') => word.get_or_insert_default().push(
                characters
                    .next_if(|next| "\"\\$`".contains(*next))
                    .unwrap_or(c),
            ),
            (None, _) if ";&|<>$()`\n\r".contains(c) => {
                return Err(Error::other(format!(
                    "{c:?} is not allowed: commands run without a shell"
                )));
            }
            (None, ' ' | '\t') => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    if quote.is_some() {
        return Err(Error::other("a quote is not closed"));
    }
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_allowed_words_pass() {
        let allowed = ["echo".to_owned(), "git status".to_owned(), String::new()];
        assert_eq!(
            permit("echo 'a; b' \"\"", &allowed).unwrap(),
            ["echo", "a; b", ""]
        );
        assert!(permit("git status -s", &allowed).is_ok());
        for refused in [
            "",
            "echoes",
            "git log",
            "echo a; id",
            "echo a | id",
            "echo $(id)",
            "echo a\nid",
            "echo 'a",
        ] {
            assert!(permit(refused, &allowed).is_err(), "{refused}");
        }
        assert!(permit("echo", &[]).is_err());
    }
}
