//! Names that a schema can't list: references to other parts of the file, and well-known words.

use adl_model::Builtin;

use crate::document::Kind;
use crate::sketch::{ITEM, Part, Token, Word};

pub(crate) struct Name<'a> {
    pub(crate) text: String,
    /// Where the file declares it, and the part that it names.
    pub(crate) declared: Option<(&'a Token, Part<'a>)>,
}

/// The keys that the mapping at `path` may have.
pub(crate) fn keys<'a>(kind: Kind, root: Part<'a>, path: &[&str]) -> Vec<Name<'a>> {
    match (kind, path) {
        (Kind::Manifest, ["spec", "card", "security" | "securityRequirements", ITEM]) => {
            keys_of(root, &["spec", "card", "securitySchemes"]).collect()
        }
        (Kind::Manifest, ["spec", "x-host", "tools"]) => {
            tools(root).filter(|tool| Builtin::from_id(&tool.text).is_none()).collect()
        }
        (Kind::Manifest, ["spec", "config", "tools"]) => {
            let listed = |name: Name<'a>| tools(root).find(|tool| tool.text == name.text).unwrap_or(name);
            words(&Builtin::ALL.map(Builtin::id)).into_iter().map(listed).collect()
        }
        (Kind::Card, ["skills", ITEM, rest @ ..]) => keys(kind, root, rest),
        (Kind::Card, ["securityRequirements", ITEM, "schemes"] | ["security", ITEM]) => {
            keys_of(root, &["securitySchemes"]).collect()
        }
        _ => Vec::new(),
    }
}

/// The values that the scalar at `path` may have.
pub(crate) fn values<'a>(kind: Kind, root: Part<'a>, path: &[&str]) -> Vec<Name<'a>> {
    match (kind, path) {
        (Kind::Manifest, ["spec", "tools", ITEM, "inject", ITEM]) => {
            let config = root.get(&["spec", "config"]).and_then(|part| Some((part.key()?, part)));
            let sections = keys_of(root, &["spec", "config"]).filter(|section| section.text != "tools");
            (keys_of(root, &["spec", "services"]).chain(words(&["logger"])))
                .chain([Name { text: "config".into(), declared: config }])
                .chain(sections.map(|section| Name { text: format!("config.{}", section.text), ..section }))
                .collect()
        }
        (Kind::Manifest, ["spec", "x-host", "policy" | "limits", _, ITEM]) => {
            let servers = root.get(&["spec", "agent", "mcp", "servers"]).into_iter().flat_map(Part::children);
            let servers =
                servers.filter_map(|server| Some(declared(server.get(&["name"])?.scalar()?, server)));
            (tools(root).map(|tool| Name { text: format!("local/{}", tool.text), ..tool }))
                .chain(servers.map(|server| Name { text: format!("{}/*", server.text), ..server }))
                .collect()
        }
        (Kind::Manifest, ["spec", "tools", ITEM, "id"]) => words(&Builtin::ALL.map(Builtin::id)),
        (_, [.., "supportedInterfaces", ITEM, "protocolBinding"]) => words(&["JSONRPC", "HTTP+JSON", "GRPC"]),
        (_, [.., "supportedInterfaces", ITEM, "protocolVersion"]) => words(&["1.0", "0.3"]),
        (Kind::Card, [.., "apiKeySecurityScheme", "location"]) => words(&["header", "query", "cookie"]),
        (_, [.., "defaultInputModes" | "defaultOutputModes" | "inputModes" | "outputModes", ITEM]) => {
            words(&["text/plain", "application/json"])
        }
        _ => Vec::new(),
    }
}

/// Where the file declares what `word` refers to.
pub(crate) fn resolve(kind: Kind, word: Word<'_>) -> Option<(&Token, Part<'_>)> {
    let root = word.part.root();
    let names = if word.is_key {
        keys(kind, root, &word.part.parent()?.path())
    } else {
        values(kind, root, &word.part.path())
    };
    names.into_iter().find(|name| name.text == word.token.text)?.declared
}

fn words(words: &[&str]) -> Vec<Name<'static>> {
    words.iter().map(|&word| Name { text: word.to_owned(), declared: None }).collect()
}

fn declared<'a>(token: &'a Token, part: Part<'a>) -> Name<'a> {
    Name { text: token.text.clone(), declared: Some((token, part)) }
}

fn keys_of<'a>(root: Part<'a>, path: &[&str]) -> impl Iterator<Item = Name<'a>> + use<'a> {
    let entries = root.get(path).into_iter().flat_map(Part::members);
    entries.filter_map(|entry| Some(declared(entry.key()?, entry)))
}

fn tools(root: Part<'_>) -> impl Iterator<Item = Name<'_>> {
    let tools = root.get(&["spec", "tools"]).into_iter().flat_map(Part::children);
    tools.filter_map(|tool| Some(declared(tool.get(&["id"])?.scalar()?, tool)))
}
