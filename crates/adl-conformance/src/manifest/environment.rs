//! The environment variables that an operator has to set.

use adl_diagnostics::Pointer;
use adl_diagnostics::wording::code;
use adl_model::placeholder::{self, Piece};
use adl_model::{Manifest, Map, Provider, Spec, Value};

use super::{Change, ChangeKind};

const OIDC: [&str; 3] = ["A2A_AUTH_ISSUER_URL", "A2A_AUTH_CLIENT_ID", "A2A_AUTH_CLIENT_SECRET"];

/// Each variable by name, with the first place that needs it and the reason.
type Needs = Map<(Pointer, &'static str)>;

pub(super) fn newly_needed(old: &Manifest, new: &Manifest) -> Vec<Change> {
    let before = needs(old);
    let fresh = needs(new).into_iter().filter(|(name, _)| !before.contains_key(name));
    let mut changes: Vec<_> = fresh
        .map(|(name, (pointer, reason))| {
            let message = format!("the environment variable {} is now needed {reason}", code(&name));
            Change::new(pointer, ChangeKind::Notable, message)
        })
        .collect();
    if let Some(provider) = keyed_provider(&new.spec).filter(|new| keyed_provider(&old.spec) != Some(new)) {
        let provider = code(provider.as_str());
        let message =
            format!("the environment variable `A2A_AGENT_CLIENT_API_KEY` now needs a key for {provider}");
        changes.push(Change::new("/spec/agent/provider", ChangeKind::Notable, message));
    }
    changes
}

fn keyed_provider(spec: &Spec) -> Option<&Provider> {
    spec.agent.as_ref()?.provider().filter(|provider| **provider != Provider::Ollama)
}

fn needs(manifest: &Manifest) -> Needs {
    let mut spec = manifest.spec.clone();
    if let Some(agent) = &mut spec.agent {
        agent.mcp.take_if(|mcp| !mcp.enabled);
    }
    let root = Pointer::root().key("spec");
    let mut needs = Needs::default();
    placeholders(&Value::from_serialize(&spec).unwrap_or_default(), &root, &mut needs);
    for (section, settings) in spec.config.iter().flatten().filter(|(section, _)| *section != "tools") {
        for (key, _) in settings.iter().filter(|(_, value)| value.is_null() || value.as_str() == Some("")) {
            let pointer = root.clone().key("config").key(section).key(key);
            let name = format!("{}_{}", upper_snake(section), upper_snake(key));
            needs.entry(name).or_insert((pointer, "for a setting without a default"));
        }
    }
    if spec.server.auth.as_ref().is_some_and(|auth| auth.enabled()) {
        let pointer = root.key("server").key("auth").key("enabled");
        needs.extend(OIDC.map(|name| (name.to_owned(), (pointer.clone(), "for OpenID Connect"))));
    }
    needs
}

fn placeholders(value: &Value, pointer: &Pointer, needs: &mut Needs) {
    match value {
        Value::String(text) => {
            for piece in placeholder::parse(text) {
                if let Piece::Variable(name) = piece {
                    needs.entry(name.to_owned()).or_insert_with(|| (pointer.clone(), "for a placeholder"));
                }
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                placeholders(item, &pointer.clone().index(index), needs);
            }
        }
        Value::Object(map) => {
            map.iter().for_each(|(key, item)| placeholders(item, &pointer.clone().key(key), needs));
        }
        _ => {}
    }
}

/// `baseURL` as `BASE_URL`. A name that has `_` or `-` is split there and nowhere else.
fn upper_snake(name: &str) -> String {
    if name.contains(['_', '-']) {
        return name.replace('-', "_").to_uppercase();
    }
    let letters: Vec<char> = name.chars().collect();
    let mut snake = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let ends_run = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        if index > 0 && letter.is_uppercase() && (!letters[index - 1].is_uppercase() || ends_run) {
            snake.push('_');
        }
        snake.extend(letter.to_uppercase());
    }
    snake
}
