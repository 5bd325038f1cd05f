//! Tests that pass only text which a built-in `pattern` or `format` takes.

pub(super) fn test_for(keyword: &str, argument: &str) -> Option<fn(&str) -> bool> {
    Some(match (keyword, argument) {
        ("pattern", "^(/.*)?$") => {
            |text| text.starts_with('/') && is_all(text, |byte| byte.is_ascii_graphic())
        }
        ("pattern", "^[a-z0-9-]+$") => is_label,
        ("pattern", "^[a-zA-Z0-9_-]+$" | "^[a-zA-Z0-9_][a-zA-Z0-9_-]*$") => {
            |text| !text.starts_with('-') && is_all(text, |byte| is_word_byte(byte) || byte == b'-')
        }
        ("pattern", "^[a-zA-Z][a-zA-Z0-9_]*$" | "^[a-zA-Z_][a-zA-Z0-9_]*$") => is_identifier,
        ("pattern", r"^[a-zA-Z_][a-zA-Z0-9_]*(\.[a-zA-Z_][a-zA-Z0-9_]*)*$") => {
            |text| text.split('.').all(is_identifier)
        }
        ("pattern", r"^\S+@\S+$") => |text| {
            text.rsplit_once('@').is_some_and(|(name, version)| {
                [name, version].iter().all(|part| is_all(part, |byte| byte.is_ascii_graphic()))
            })
        },
        ("pattern", r"^\d+\.\d+\.\d+$") => |text| {
            text.split('.').count() == 3
                && text.split('.').all(|part| is_all(part, |byte| byte.is_ascii_digit()))
        },
        ("format", "email") => |text| {
            text.split_once('@').is_some_and(|(user, host)| is_dotted_name(user) && is_dotted_name(host))
        },
        ("format", "uri") => |text| {
            text.strip_prefix("https://").is_some_and(|rest| {
                is_all(rest, |byte| is_word_byte(byte) || matches!(byte, b'-' | b'.' | b'/'))
            })
        },
        _ => return None,
    })
}

fn is_all(text: &str, accepts: impl Fn(u8) -> bool) -> bool {
    !text.is_empty() && text.bytes().all(accepts)
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic()) && is_all(text, is_word_byte)
}

fn is_label(text: &str) -> bool {
    is_all(text, |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// Short enough for each part of an address, and with none of the dashes that host names restrict.
fn is_dotted_name(text: &str) -> bool {
    let is_part = |part: &str| is_label(part) && part.split('-').all(|word| !word.is_empty());
    text.len() < 64 && text.split('.').all(is_part)
}
