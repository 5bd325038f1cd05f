//! The file's keys as a tree. It shows no value but an item's name, since any other may be a secret.

use adl_diagnostics::secrets;
use gen_lsp_types::{DocumentSymbol, SymbolKind};

use crate::document::Document;
use crate::lines::Lines;
use crate::sketch::{Part, Role, Sketch};

/// Clients refuse JSON that is nested much deeper.
const MOST_LEVELS: usize = 32;

pub(crate) fn outline(document: &Document) -> Vec<DocumentSymbol> {
    let lines = document.lines();
    Sketch::new(&document.text).roots().flat_map(|root| symbols(root, &lines, MOST_LEVELS)).collect()
}

fn symbols(parent: Part<'_>, lines: &Lines<'_>, levels: usize) -> Vec<DocumentSymbol> {
    let symbol = |(index, part): (usize, Part<'_>)| {
        let kind = match part.children().next().map(Part::role) {
            Some(Role::Item) => SymbolKind::Array,
            Some(_) => SymbolKind::Object,
            None => part.key().map(|_| SymbolKind::Property)?,
        };
        let title = || ["id", "name", "title"].iter().find_map(|key| part.get(&[key])?.scalar());
        let name = part
            .key()
            .or_else(title)
            .filter(|name| !name.text.trim().is_empty() && !name.text.starts_with(['|', '>']));
        #[expect(deprecated, reason = "the struct has no other constructor for all its fields")]
        Some(DocumentSymbol {
            name: name.map_or_else(|| format!("[{index}]"), |name| secrets::mask(&name.text).into_owned()),
            detail: None,
            kind,
            tags: None,
            deprecated: None,
            range: lines.range(part.extent()),
            selection_range: lines.range(name.map_or(part.extent(), |name| name.span)),
            children: (levels > 1)
                .then(|| symbols(part, lines, levels - 1))
                .filter(|below| !below.is_empty()),
        })
    };
    parent.children().enumerate().filter_map(symbol).collect()
}
