//! Names for the variables that an import introduces.

use std::collections::{HashMap, HashSet};

/// Hands out names, so that two different values never share one.
#[derive(Default)]
pub(super) struct Variables {
    taken: HashSet<String>,
    by_meaning: HashMap<String, String>,
}

impl Variables {
    /// Keeps a name for the meaning that it has already.
    pub(super) fn reserve(&mut self, name: &str) {
        self.taken.insert(name.to_owned());
    }

    /// The variable for `meaning`: the one it was given before, or `wanted`, or a longer name.
    pub(super) fn name_for(&mut self, meaning: String, server: &str, wanted: &str) -> String {
        if let Some(name) = self.by_meaning.get(&meaning) {
            return name.clone();
        }
        let longer = prefixed(server, wanted);
        let mut name =
            if is_name(wanted) && !self.taken.contains(wanted) { wanted.to_owned() } else { longer.clone() };
        let mut number = 1;
        while !self.taken.insert(name.clone()) {
            number += 1;
            name = format!("{longer}_{number}");
        }
        self.by_meaning.insert(meaning, name.clone());
        name
    }
}

pub(super) fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// `x-apiKey` becomes `X_API_KEY`.
pub(super) fn shout(text: &str) -> String {
    let mut name = String::new();
    let mut previous = ' ';
    for character in text.chars() {
        if character.is_ascii_alphanumeric() {
            let starts_a_word = !previous.is_ascii_alphanumeric()
                || previous.is_ascii_lowercase() && character.is_ascii_uppercase();
            if starts_a_word && !name.is_empty() {
                name.push('_');
            }
            name.push(character.to_ascii_uppercase());
        }
        previous = character;
    }
    name
}

/// A legal variable name for `label` that starts with the server's name, once.
pub(super) fn prefixed(server: &str, label: &str) -> String {
    let (server, label) = (shout(&server.to_ascii_lowercase()), shout(label));
    let label = label.strip_prefix("X_").unwrap_or(&label);
    let name =
        if label.starts_with(&format!("{server}_")) { label.to_owned() } else { format!("{server}_{label}") };
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) { name } else { format!("MCP_{name}") }
}
