//! Durations in Go's notation.

use std::time::Duration;

/// Go counts nanoseconds in an `i64`.
const MOST_NANOSECONDS: u128 = i64::MAX as u128;

/// Why a text is not a duration.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DurationError {
    /// There is no text.
    #[error("it is empty")]
    Empty,
    /// Something else stands where a number belongs.
    #[error("each part must start with a number")]
    NoNumber,
    /// A number has no unit.
    #[error("a number needs a unit: ns, us, ms, s, m or h")]
    NoUnit,
    /// A number is followed by this, which is no unit.
    #[error("`{0}` is not a unit; the units are ns, us, ms, s, m and h")]
    UnknownUnit(String),
    /// The duration is below zero.
    #[error("it is negative")]
    Negative,
    /// The duration is more than Go can hold.
    #[error("it is longer than the limit of about 292 years")]
    TooLong,
}

/// Reads a duration as Go's `time.ParseDuration` does: numbers with units, such as `1h30m`.
///
/// ```
/// # use std::time::Duration;
/// assert_eq!(adl_model::parse_duration("1m0.5s"), Ok(Duration::from_millis(60_500)));
/// assert!(adl_model::parse_duration("2d").is_err());
/// ```
///
/// # Errors
///
/// Wherever Go fails, and for a negative duration.
pub fn parse_duration(text: &str) -> Result<Duration, DurationError> {
    if text.is_empty() {
        return Err(DurationError::Empty);
    }
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Ok(Duration::ZERO);
    }
    let mut total = 0;
    loop {
        total += take_part(&mut rest)?;
        if total > MOST_NANOSECONDS {
            return Err(DurationError::TooLong);
        }
        if rest.is_empty() {
            break;
        }
    }
    if total > 0 && text.starts_with('-') {
        return Err(DurationError::Negative);
    }
    Ok(Duration::from_nanos(total as u64))
}

/// Takes one number and its unit off the front, and gives its length in nanoseconds.
fn take_part(rest: &mut &str) -> Result<u128, DurationError> {
    let whole = take_while(rest, |c| c.is_ascii_digit());
    *rest = rest.strip_prefix('.').unwrap_or(rest);
    let fraction = take_while(rest, |c| c.is_ascii_digit());
    if whole.is_empty() && fraction.is_empty() {
        return Err(DurationError::NoNumber);
    }
    let unit: u128 = match take_while(rest, |c| c != '.' && !c.is_ascii_digit()) {
        "" => return Err(DurationError::NoUnit),
        "ns" => 1,
        "us" | "\u{b5}s" | "\u{3bc}s" => 1_000,
        "ms" => 1_000_000,
        "s" => 1_000_000_000,
        "m" => 60 * 1_000_000_000,
        "h" => 3600 * 1_000_000_000,
        other => return Err(DurationError::UnknownUnit(other.to_owned())),
    };
    let whole: u64 = match whole {
        "" => 0,
        digits => digits.parse().map_err(|_| DurationError::TooLong)?,
    };
    // From the last digit to the first, so that no number of digits overflows.
    let digits = fraction.bytes().rev().map(|digit| u128::from(digit - b'0'));
    let fraction = digits.fold(0, |later, digit| (digit * unit + later) / 10);
    Ok(u128::from(whole) * unit + fraction)
}

fn take_while<'a>(rest: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    let (taken, left) = rest.split_at(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
    *rest = left;
    taken
}
