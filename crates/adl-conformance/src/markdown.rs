//! A user's text, made inert inside a cell of a Markdown table.

use adl_diagnostics::format::printable;
use adl_diagnostics::secrets;

/// `value` as inline code, in which nothing is a link, a mention or markup.
pub(crate) fn code(value: &str) -> String {
    let value = one_line(value);
    if value.trim().is_empty() {
        return "` `".to_owned();
    }
    // Parsers disagree on whether `\\|` ends a cell, so no backslash is left next to a pipe.
    let value = value.replace("\\|", "\\\u{2060}|").replace('|', "\\|");
    let longest_run = value.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let pad = if value.starts_with(['`', ' ']) || value.ends_with(['`', ' ']) { " " } else { "" };
    format!("{fence}{pad}{value}{pad}{fence}")
}

/// `value` as prose. What stands between two backticks is shown as code.
pub(crate) fn text(value: &str) -> String {
    let value = one_line(value);
    let parts: Vec<&str> = value.split('`').collect();
    // An empty part would put two fences side by side, and they would read as one.
    let inner = parts.get(1..parts.len() - 1).unwrap_or_default();
    if parts.len().is_multiple_of(2) || inner.iter().any(|part| part.is_empty()) {
        return prose(&value);
    }
    let shown = parts.iter().enumerate().map(|(at, part)| if at % 2 == 0 { prose(part) } else { code(part) });
    shown.collect()
}

fn prose(value: &str) -> String {
    let mut out = String::with_capacity(value.len());
    for (at, c) in value.char_indices() {
        let (before, after) = (&value[..at], &value[at + c.len_utf8()..]);
        let in_word = after.starts_with(|next: char| !next.is_whitespace());
        let ends_www = before.as_bytes().last_chunk::<3>().is_some_and(|w| w.eq_ignore_ascii_case(b"www"));
        match c {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '|' => out += "&#124;",
            '\\' => out += "&#92;",
            '`' | '*' | '_' | '[' | ']' | '~' | '$' => out.extend(['\\', c]),
            // GitHub finds mentions, issues, emoji and bare links after it has read the escapes.
            // An invisible word joiner breaks them up.
            '@' | '#' | ':' if in_word => out.extend([c].into_iter().chain("&#8288;".chars())),
            '.' if ends_www => out += "&#8288;.",
            _ => out.push(c),
        }
    }
    out
}

/// Masks secrets, and spells out whatever would end the line or reorder it.
fn one_line(value: &str) -> String {
    printable(&secrets::mask(value)).into_owned()
}

#[cfg(test)]
mod tests {
    use super::{code, text};

    #[test]
    fn code_cannot_leave_its_span_or_its_cell() {
        assert_eq!(code("/spec/port"), "`/spec/port`");
        assert_eq!(code("a|b\nc"), r"`a\|b\u000Ac`");
        assert_eq!(code("`` <b>"), "``` `` <b> ```");
        assert_eq!(code(r"a\|b"), "`a\\\u{2060}\\|b`");
        assert_eq!(code(""), "` `");
    }

    #[test]
    fn text_holds_no_markup_link_or_mention() {
        assert_eq!(text("<b>|[a](b)\n"), r"&lt;b&gt;&#124;\[a\](b)&#92;u000A");
        assert_eq!(text("@team #1"), "@&#8288;team #&#8288;1");
        assert_eq!(text("https://www.example.com"), "https:&#8288;//www&#8288;.example.com");
        assert_eq!(text("type: a string."), "type: a string.");
    }

    #[test]
    fn text_keeps_only_whole_code_spans() {
        assert_eq!(text("`a_b` is *new*"), r"`a_b` is \*new\*");
        assert_eq!(text("`a` and `<b>"), r"\`a\` and \`&lt;b&gt;");
        assert_eq!(text("`a``<b>`"), r"\`a\`\`&lt;b&gt;\`");
        assert_eq!(text(""), "");
    }
}
