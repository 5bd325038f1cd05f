//! What the word under the cursor means, and where it is declared.

use adl_diagnostics::secrets;
use gen_lsp_types::{Hover, Location};

use super::markdown;
use crate::document::{Document, Kind};
use crate::fields::Field;
use crate::names;
use crate::sketch::{ITEM, Part, Sketch};

pub(crate) fn definition(document: &Document, kind: Kind, cursor: usize) -> Option<Location> {
    let sketch = Sketch::new(&document.text);
    let (name, _) = names::resolve(kind, sketch.word_at(cursor)?)?;
    Some(Location { uri: document.uri.clone(), range: document.lines().range(name.span) })
}

pub(crate) fn hover(document: &Document, kind: Kind, cursor: usize) -> Option<Hover> {
    let sketch = Sketch::new(&document.text);
    let word = sketch.word_at(cursor)?;
    let described = names::resolve(kind, word).and_then(|(_, part)| own_description(part));
    let text = described.or_else(|| field_manual(kind, word.part))?;
    Some(Hover { contents: markdown(text).into(), range: Some(document.lines().range(word.token.span)) })
}

fn own_description(part: Part<'_>) -> Option<String> {
    let description = part.get(&["description"])?.scalar().filter(|it| !it.text.starts_with(['|', '>']))?;
    Some(literal(&description.text))
}

/// An item that has no words of its own takes those of its list.
fn field_manual(kind: Kind, part: Part<'_>) -> Option<String> {
    let path = part.path();
    let field = Field::at(kind, &path)?;
    match (path.last(), field.manual()) {
        (Some(&ITEM), _) => field_manual(kind, part.parent()?),
        (_, manual) if manual.is_empty() => None,
        (key, manual) => Some(format!("**{}** ({})\n\n{manual}", literal(key?), field.summary())),
    }
}

/// The file's own words, which must not be read as Markdown.
fn literal(text: &str) -> String {
    let escaped = |c: char| "\\`*_[]<>#!&~|".contains(c).then_some('\\').into_iter().chain([c]);
    secrets::mask(text).chars().flat_map(escaped).collect()
}
