//! Structure by brackets: JSON, and YAML's `[]` and `{}`. Commas may be missing.

use adl_diagnostics::Span;
use adl_source::MAX_DEPTH;

use super::token::{Ends, Token, line_end, skip_properties, skip_spaces};
use super::{Role, Sketch};

/// Reads the value of `owner`, whose bracket stands at `at`, and gives the place where it ends.
///
/// An unclosed bracket ends before the next line that is no deeper than `column`.
pub(super) fn read(text: &str, mut at: usize, owner: usize, column: usize, sketch: &mut Sketch) -> usize {
    // Each open part, with the bracket that closes it.
    let mut open: Vec<(usize, u8)> = Vec::new();
    let mut awaits_value = Some(owner);
    while let Some(&byte) = text.as_bytes().get(at) {
        let (top, closer) = open.last().copied().unwrap_or((owner, b']'));
        let add_item = |sketch: &mut Sketch| {
            let id = sketch.add(Some(top), Role::Item, Span::new(at, at));
            sketch.0[id].in_brackets = true;
            id
        };
        match byte {
            b'\n' | b'\r' => {
                let next = skip_spaces(text, at + 1);
                if next - at <= column && !text[next..].starts_with(['\n', '\r', '#', ']', '}']) {
                    return at;
                }
                at = next;
            }
            b'#' => at = line_end(text, at),
            b'/' if text[at..].starts_with("//") => at = line_end(text, at),
            b'&' | b'!' => {
                at = awaits_value
                    .map_or_else(|| skip_properties(text, at), |id| sketch.read_properties(id, text, at))
            }
            b' ' | b'\t' | b':' => at += 1,
            b',' => (awaits_value, at) = (None, at + 1),
            b'[' | b'{' if open.len() == MAX_DEPTH => return at,
            b'[' | b'{' => {
                let id = awaits_value.take().unwrap_or_else(|| add_item(sketch));
                open.push((id, if byte == b'[' { b']' } else { b'}' }));
                at += 1;
            }
            b']' | b'}' => {
                (awaits_value, at) = (None, at + 1);
                if let Some(closed) = open.iter().rposition(|&(_, closer)| closer == byte) {
                    sketch.extend(open[closed].0, at);
                    open.truncate(closed);
                }
                if open.is_empty() {
                    return at;
                }
            }
            _ => {
                let word = Token::read(text, at, Ends::Punctuation);
                let end = word.span.end;
                match (awaits_value.take(), word.colon) {
                    (Some(id), None) => sketch.set_scalar(id, word),
                    (None, None) if closer == b']' => {
                        let id = add_item(sketch);
                        sketch.set_scalar(id, word);
                    }
                    (_, colon) => {
                        let parent = if closer == b']' { add_item(sketch) } else { top };
                        let id = sketch.add_key(parent, word);
                        sketch.0[id].in_brackets = true;
                        awaits_value = colon.map(|_| id);
                    }
                }
                at = end;
            }
        }
    }
    at
}
