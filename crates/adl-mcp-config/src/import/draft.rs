//! A server as its host wrote it: read, and not yet translated.

use std::ops::Range;

use adl_diagnostics::Span;
use adl_model::Transport;

use super::item::Item;

pub(super) struct Draft<'a> {
    pub(super) name: String,
    /// Where findings about the whole server point.
    pub(super) entry: &'a Item,
    pub(super) connection: Connection<'a>,
}

pub(super) enum Connection<'a> {
    Local { command: Text<'a>, args: Vec<Text<'a>>, env: Vec<(String, Text<'a>)> },
    Remote { transport: Transport, url: Text<'a>, headers: Vec<(String, Text<'a>)> },
}

impl<'a> Connection<'a> {
    pub(super) fn texts(&self) -> Vec<&Text<'a>> {
        let (first, list, pairs) = match self {
            Self::Local { command, args, env } => (command, &args[..], env),
            Self::Remote { url, headers, .. } => (url, &[][..], headers),
        };
        [first].into_iter().chain(list).chain(pairs.iter().map(|(_, text)| text)).collect()
    }
}

/// A string in the host's placeholder syntax, and where it came from.
pub(super) struct Text<'a> {
    pub(super) raw: String,
    pub(super) item: &'a Item,
    /// The host names a variable in a field of its own, and `raw` says that as `${NAME}`.
    pub(super) is_translated: bool,
    /// The file itself marks it as a secret.
    pub(super) is_secret: bool,
}

impl<'a> Text<'a> {
    pub(super) fn of(item: &'a Item) -> Self {
        Self::made(item, item.text.clone())
    }

    pub(super) fn made(item: &'a Item, raw: impl Into<String>) -> Self {
        Self { raw: raw.into(), item, is_translated: false, is_secret: false }
    }

    pub(super) fn span_of(&self, part: Range<usize>) -> Option<Span> {
        (self.raw == self.item.text).then(|| self.item.span_of(part))
    }
}
