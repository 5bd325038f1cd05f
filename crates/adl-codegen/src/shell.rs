//! Bash in which a manifest's text stays text.

use adl_diagnostics::wording::is_invisible;
use adl_model::placeholder::{Piece, parse};

use crate::text::HEADER;

/// A script that stops at the first failure, and runs in the project's root. It stands one folder down.
pub(crate) fn script(purpose: &str, body: &str) -> String {
    let purpose = crate::text::comment(purpose, "# ");
    format!(
        "#!/usr/bin/env bash\n# {HEADER}\n{purpose}set -euo pipefail\ncd \"$(dirname \"$0\")/..\"\n\n{body}"
    )
}

/// One word, on one line, that means exactly `text`.
pub(crate) fn word(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "._/:@+-".contains(c)) {
        text.to_owned()
    } else {
        format!("\"{}\"", escaped(text))
    }
}

/// Like [`word`], but each `${NAME}` is that variable, and the script stops if it is unset.
pub(crate) fn expanding(text: &str) -> String {
    if variables(text).next().is_none() {
        return word(text);
    }
    let piece = |piece| match piece {
        Piece::Variable(name) => format!("${{{name}:?}}"),
        Piece::Text(text) | Piece::Malformed(text) => escaped(text),
    };
    format!("\"{}\"", parse(text).map(piece).collect::<String>())
}

/// The name in each `${NAME}`.
pub(crate) fn variables(text: &str) -> impl Iterator<Item = &str> {
    parse(text).filter_map(|piece| if let Piece::Variable(name) = piece { Some(name) } else { None })
}

/// For use between double quotes.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '"' | '$' | '`' | '\\' => escaped.extend(['\\', character]),
            // ShellCheck takes typographic quotes for slips, and git may convert a line end.
            _ if character.is_control() || is_invisible(character) || "‘’“”″‶".contains(character) =>
            {
                let bytes: String =
                    character.to_string().bytes().map(|byte| format!("\\x{byte:02x}")).collect();
                escaped += &format!("\"$'{bytes}'\"");
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn bash_reads_back_the_text() {
        let text = "a 'b' \"c\" `d` $(e) ${X} ${Y:-z} \\ \r\n\t“f” * ~ ! 🌊";
        let script = format!("X=1; printf '%s|' {} {} {}", word(text), expanding(text), word(""));
        let output = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
        assert_eq!(
            String::from_utf8(output.stdout).unwrap(),
            format!("{text}|{}||", text.replace("${X}", "1"))
        );
    }
}
