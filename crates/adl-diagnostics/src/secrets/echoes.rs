//! Secrets of a file that a finding repeats.

use crate::{Diagnostic, Pointer, Span, secrets};

/// Masks whatever the finding's words repeat of the secrets at its place.
pub(crate) fn mask(found: &mut Diagnostic, text: &str, hidden: &[Span]) {
    const MOST_SECRETS_PER_FINDING: usize = 32;
    let first = hidden.partition_point(|secret| secret.end <= found.span.start);
    let here: Vec<&str> = hidden[first..]
        .iter()
        .take_while(|secret| secret.start < found.span.end)
        .take(MOST_SECRETS_PER_FINDING)
        .flat_map(|secret| {
            [&text[secret.range()], &text[secret.start.max(found.span.start)..secret.end.min(found.span.end)]]
        })
        .collect();
    let related = found.related.iter_mut().map(|related| &mut related.message);
    let fix = found.fix.iter_mut().map(|fix| &mut fix.description);
    for words in [&mut found.message].into_iter().chain(&mut found.help).chain(related).chain(fix) {
        let mut spans: Vec<Span> = secrets::find(words).iter().map(|secret| secret.span).collect();
        spans.extend(here.iter().flat_map(|secret| repeats_of(secret, words)));
        if !spans.is_empty() {
            *words = secrets::overwrite(words, &spans).into_owned();
        }
    }
    let in_pointer: Vec<Span> =
        secrets::find(found.pointer.as_str()).iter().map(|secret| secret.span).collect();
    if !in_pointer.is_empty() {
        found.pointer =
            Pointer::parse(&secrets::overwrite(found.pointer.as_str(), &in_pointer)).unwrap_or_default();
    }
}

/// Where `words` repeats `secret`: whole, cut short, or respelt in a suggestion.
fn repeats_of(secret: &str, words: &str) -> Vec<Span> {
    const TELLING_LENGTH: usize = 8;
    let fold = |text: &str| -> Vec<u8> {
        let letter_or_dash = |byte: u8| if byte.is_ascii_punctuation() || byte == b' ' { b'-' } else { byte };
        text.bytes().take(words.len()).map(|byte| letter_or_dash(byte.to_ascii_lowercase())).collect()
    };
    let (secret, folded) = (fold(secret.trim_matches(|c: char| !c.is_alphanumeric())), fold(words));
    let is_letter =
        |at: Option<usize>| at.and_then(|at| folded.get(at)).is_some_and(u8::is_ascii_alphanumeric);
    (0..folded.len())
        .filter_map(|start| {
            let shared = folded[start..].iter().zip(&secret).take_while(|(a, b)| a == b).count();
            let stands_alone = || !is_letter(start.checked_sub(1)) && !is_letter(Some(start + shared));
            let is_repeat =
                shared >= TELLING_LENGTH || shared > 0 && shared == secret.len() && stands_alone();
            is_repeat.then(|| Span::new(start, start + shared))
        })
        .collect()
}
