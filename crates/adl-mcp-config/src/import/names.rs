//! Server names that a manifest allows.

use std::collections::HashSet;

use adl_diagnostics::Diagnostic;
use adl_diagnostics::wording::code;

use super::draft::Draft;
use super::rules::RENAMED;

pub(super) fn legal(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if joined.is_empty() { "server".to_owned() } else { joined }
}

/// Renames what must be renamed. A name that is legal already is never given away.
pub(super) fn assign(drafts: &mut [Draft<'_>], findings: &mut Vec<Diagnostic>) {
    let mut taken: HashSet<String> = drafts.iter().map(|draft| draft.name.clone()).collect();
    for draft in drafts {
        let wanted = legal(&draft.name);
        if wanted == draft.name {
            continue;
        }
        let mut name = wanted.clone();
        let mut number = 1;
        while !taken.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}-{number}");
        }
        let mut message = format!("server {} is renamed to {}", code(&draft.name), code(&name));
        if name != wanted {
            message += &format!(", since {} is taken", code(&wanted));
        }
        findings.push(
            draft.entry.finding(&RENAMED, message).with_help("names hold letters, digits, `_` and `-`"),
        );
        draft.name = name;
    }
}
