//! What a client learns from a card, masked, and in one shape however broken the card is.

use std::collections::HashSet;

use adl_a2a_card::MigrateOptions;
use adl_a2a_card::manifest::{GenerateOptions, generate};
use adl_diagnostics::secrets::mask;
use adl_source::{Source, Value};
use adl_validate::Validation;
use serde_json::{Value as Json, json};

/// Of any one list, so that a huge card leaves the page usable.
const MOST_ITEMS: usize = 200;

const SCHEME_KINDS: [(&str, &str); 5] = [
    ("apiKeySecurityScheme", "API key"),
    ("httpAuthSecurityScheme", "HTTP authentication"),
    ("oauth2SecurityScheme", "OAuth 2.0"),
    ("openIdConnectSecurityScheme", "OpenID Connect"),
    ("mtlsSecurityScheme", "Mutual TLS"),
];

const CAPABILITIES: [&str; 3] = ["streaming", "pushNotifications", "extendedAgentCard"];

pub(crate) fn of_card(text: &str) -> Option<Json> {
    let card = adl_a2a_card::read_value(text.as_bytes()).ok()?;
    let card = adl_a2a_card::migrate(&card, &MigrateOptions::default()).card;
    Some(Reader::hiding_secrets_of(&Source::parse(text)).card(&card))
}

pub(crate) fn of_manifest(validation: &Validation) -> Option<Json> {
    let manifest = validation.manifest()?;
    let card = Value::from_serialize(&generate(&manifest, &GenerateOptions::default()).card).ok()?;
    Some(Reader::hiding_secrets_of(validation.source()).card(&card))
}

/// Reads a card's strings, masking them on the way.
struct Reader<'a> {
    /// Some values are secret only by the name that they stand under, which `mask` cannot see.
    secrets: HashSet<&'a str>,
}

impl<'a> Reader<'a> {
    fn hiding_secrets_of(source: &'a Source) -> Self {
        let secrets = source.documents().flat_map(|root| root.secrets());
        Self { secrets: secrets.map(|secret| secret.node.text()).collect() }
    }

    fn card(&self, card: &Value) -> Json {
        let is_on = |name: &&str| card.at(&format!("/capabilities/{name}")) == Some(&Value::Bool(true));
        let interface = |interface| {
            json!({
                "url": self.text(interface, "/url"),
                "protocolBinding": self.text(interface, "/protocolBinding"),
                "protocolVersion": self.text(interface, "/protocolVersion"),
            })
        };
        let scheme_names = |requirement| {
            entries(requirement, "/schemes").map(|(name, _)| self.masked(name)).collect::<Json>()
        };
        json!({
            "name": self.text(card, "/name"),
            "description": self.text(card, "/description"),
            "version": self.text(card, "/version"),
            "organization": self.text(card, "/provider/organization"),
            "providerUrl": self.text(card, "/provider/url"),
            "documentationUrl": self.text(card, "/documentationUrl"),
            "capabilities": CAPABILITIES.into_iter().filter(is_on).collect::<Json>(),
            "extensions": items(card, "/capabilities/extensions").map(|one| self.text(one, "/uri")).collect::<Json>(),
            "inputModes": self.texts(card, "/defaultInputModes"),
            "outputModes": self.texts(card, "/defaultOutputModes"),
            "interfaces": items(card, "/supportedInterfaces").map(interface).collect::<Json>(),
            "schemes": entries(card, "/securitySchemes").map(|(name, one)| self.scheme(name, one)).collect::<Json>(),
            "requirements": items(card, "/securityRequirements").map(scheme_names).collect::<Json>(),
            "skills": items(card, "/skills").map(|skill| self.skill(skill)).collect::<Json>(),
        })
    }

    fn skill(&self, skill: &Value) -> Json {
        json!({
            "id": self.text(skill, "/id"),
            "name": self.text(skill, "/name"),
            "description": self.text(skill, "/description"),
            "tags": self.texts(skill, "/tags"),
            "examples": self.texts(skill, "/examples"),
        })
    }

    fn scheme(&self, name: &str, scheme: &Value) -> Json {
        let known = SCHEME_KINDS.iter().find_map(|&(key, kind)| Some((kind, scheme.get(key)?)));
        let (kind, details) = known.unwrap_or(("Unknown kind", scheme));
        json!({"name": self.masked(name), "kind": kind, "description": self.text(details, "/description")})
    }

    fn texts(&self, value: &Value, pointer: &str) -> Json {
        items(value, pointer).filter_map(Value::as_str).map(|text| self.masked(text)).collect()
    }

    fn text(&self, value: &Value, pointer: &str) -> String {
        self.masked(value.at(pointer).and_then(Value::as_str).unwrap_or_default())
    }

    fn masked(&self, text: &str) -> String {
        let masked = mask(text);
        if masked == text && self.secrets.contains(text) {
            "********".to_owned()
        } else {
            masked.into_owned()
        }
    }
}

fn items<'v>(value: &'v Value, pointer: &str) -> impl Iterator<Item = &'v Value> + use<'v> {
    value.at(pointer).and_then(Value::as_array).into_iter().flatten().take(MOST_ITEMS)
}

fn entries<'v>(value: &'v Value, pointer: &str) -> impl Iterator<Item = (&'v String, &'v Value)> + use<'v> {
    value.at(pointer).and_then(Value::as_object).into_iter().flatten().take(MOST_ITEMS)
}
