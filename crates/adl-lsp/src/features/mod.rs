//! One module for each thing that an editor asks.

pub(crate) mod actions;
pub(crate) mod completion;
pub(crate) mod findings;
pub(crate) mod navigation;
pub(crate) mod outline;

use gen_lsp_types::{MarkupContent, MarkupKind};

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
