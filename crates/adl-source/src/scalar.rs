//! What an unquoted scalar means, by YAML 1.2's core schema.

use crate::{Kind, Number};

pub(crate) fn kind_of(plain: &str) -> Kind {
    match plain.as_bytes().first() {
        None => Kind::Null,
        Some(b'0'..=b'9' | b'-' | b'+' | b'.') if is_number(plain) => Kind::Number,
        Some(b'~' | b'n' | b'N' | b't' | b'T' | b'f' | b'F') => match plain {
            "~" | "null" | "Null" | "NULL" => Kind::Null,
            "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Kind::Bool,
            _ => Kind::String,
        },
        Some(_) => Kind::String,
    }
}

fn is_number(plain: &str) -> bool {
    if let Some((digits, radix)) = with_radix(plain) {
        return !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    }
    let unsigned = plain.strip_prefix(['-', '+']).unwrap_or(plain);
    if matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(plain, ".nan" | ".NaN" | ".NAN") {
        return true;
    }
    let all_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let exponent = exponent.strip_prefix(['-', '+']).unwrap_or(exponent);
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    whole.len() + fraction.len() > 0
        && !exponent.is_empty()
        && [whole, fraction, exponent].into_iter().all(all_digits)
}

fn with_radix(plain: &str) -> Option<(&str, u32)> {
    plain.strip_prefix("0x").map(|digits| (digits, 16)).or_else(|| Some((plain.strip_prefix("0o")?, 8)))
}

/// The value of a [`Kind::Number`], or `None` where JSON has none for it.
pub(crate) fn number(plain: &str) -> Option<Number> {
    if let Some((digits, radix)) = with_radix(plain) {
        return u64::from_str_radix(digits, radix).ok().map(Number::from);
    }
    (plain.parse::<u64>().map(Number::from).ok())
        .or_else(|| plain.parse::<i64>().map(Number::from).ok())
        .or_else(|| Number::from_f64(plain.parse().ok()?))
}

/// Whether YAML 1.2, or a YAML 1.1 reader, would take `text` without quotes for something else.
pub(crate) fn is_retyped_when_plain(text: &str) -> bool {
    const WORDS: &[&str] = &["y", "n", "yes", "no", "on", "off", "true", "false", "null", "=", "<<"];
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let only = |others: &str| unsigned.chars().all(|c| c.is_ascii_digit() || others.contains(c));
    let starts_with_digit = unsigned.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
    let is_old_number = starts_with_digit && only("_:.,eE+-") && unsigned.matches('.').count() <= 1
        || unsigned.starts_with("0b") && only("b_")
        || unsigned.starts_with("0x") && only("xabcdefABCDEF_");
    let is_date = matches!(
        text.as_bytes(),
        [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'-', b'0'..=b'9', ..]
    );
    kind_of(text) != Kind::String
        || is_old_number
        || is_date
        || WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}
