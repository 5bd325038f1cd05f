//! What the manifest's types are made with.

pub(crate) mod entries;
mod object;
mod open_enum;

pub(crate) use object::object;
pub(crate) use open_enum::open_enum;

/// The text of an optional field, unless it is empty: ADL tools read `""` as "not set".
pub(crate) fn non_empty(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

/// The items of an optional list.
pub(crate) fn items<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}

/// The URL in an optional field, if it holds any text.
pub(crate) fn parse_url(text: &Option<String>) -> Result<Option<url::Url>, url::ParseError> {
    non_empty(text).map(url::Url::parse).transpose()
}
