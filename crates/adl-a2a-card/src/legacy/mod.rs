//! What the fields of older cards mean in v1.0. The rules name these replacements, and the migration makes them.

pub(crate) mod authentication;
pub(crate) mod interfaces;
pub(crate) mod security;

use adl_source::Value;

/// 0.2 and 0.3 have the first; drafts of 1.0 had the second.
pub(crate) const EXTENDED_CARD_FLAGS: [&str; 2] =
    ["supportsAuthenticatedExtendedCard", "supportsExtendedAgentCard"];

pub(crate) fn object<const N: usize>(members: [(&str, Value); N]) -> Value {
    Value::Object(members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

/// The member `key`, if it is text that isn't empty.
pub(crate) fn text<'v>(object: &'v Value, key: &str) -> Option<&'v str> {
    object.get(key)?.as_str().filter(|text| !text.is_empty())
}

pub(crate) fn items<'v>(object: &'v Value, key: &str) -> &'v [Value] {
    object.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}
