//! Reading what was saved.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::VERSION;
use crate::{Error, ErrorKind};

/// A run wraps values that were read within 128 levels, so it needs more than that.
const MOST_LEVELS: usize = 192;

/// The version is looked at first, since a newer format may differ in anything.
pub(crate) fn parse_saved<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let refuse = |cause: String| ErrorKind::Unreadable.because(format!("the saved run {cause}"));
    if text.trim().is_empty() {
        return Err(refuse("is damaged: it is empty".to_owned()));
    }
    if depth(text) > MOST_LEVELS {
        return Err(refuse(format!("is nested deeper than the limit of {MOST_LEVELS} levels")));
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    reader.disable_recursion_limit();
    T::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value)).map_err(|error| {
        refuse(match serde_json::from_str(text) {
            Ok(Versioned { version }) if version > VERSION => {
                format!("has version {version}, from a newer adl; this one reads version {VERSION}")
            }
            _ if error.is_data() => format!("is damaged: {error}"),
            _ => format!("is damaged: it is not JSON ({error})"),
        })
    })
}

fn depth(json: &str) -> usize {
    let (mut bytes, mut in_string) = (json.bytes(), false);
    let (mut depth, mut deepest) = (0_usize, 0);
    while let Some(byte) = bytes.next() {
        match (in_string, byte) {
            (_, b'"') => in_string = !in_string,
            (true, b'\\') => _ = bytes.next(),
            (false, b'[' | b'{') => (depth, deepest) = (depth + 1, deepest.max(depth + 1)),
            (false, b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    deepest
}
