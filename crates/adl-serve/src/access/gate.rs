//! Authentication, as the manifest declares it.

use std::collections::{BTreeMap, HashMap};

use adl_diagnostics::wording::code;
use adl_model::{SecurityScheme, SecuritySchemeType, Spec};
use axum::http::request::Parts;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::oidc::{Oidc, Token};
use crate::{Error, ServeOptions};

/// Keeps an issuer's subjects apart from the names in the operator's list.
const OIDC_PREFIX: &str = "oidc:";

pub(crate) struct Gate {
    schemes: BTreeMap<String, Scheme>,
    /// A caller must meet one of these: each of its schemes, with its scopes. None means that anyone may call.
    requirements: Vec<Vec<(String, Vec<String>)>>,
    oidc: Option<Oidc>,
}

struct Scheme {
    place: Place,
    /// Whose each secret is, by its hash, so that the time of a lookup tells nothing of a secret.
    owners: HashMap<[u8; 32], Owner>,
    takes_tokens: bool,
    declaration: Value,
}

enum Place {
    Header(String),
    Query(String),
    Cookie(String),
    Basic,
    Bearer,
}

#[derive(Clone, PartialEq)]
enum Owner {
    Caller(String),
    /// Whoever knows the secret in the scheme's variable.
    Shared(String),
}

pub(crate) enum Refusal {
    Unauthenticated,
    MissingScope,
}

impl Gate {
    pub(crate) fn new(spec: &Spec, options: &ServeOptions) -> Result<Self, Error> {
        let oidc = Oidc::new(options)?;
        let declared = spec.card.as_ref().and_then(|card| card.security_schemes.clone()).unwrap_or_default();
        let each = |requirement: &adl_model::SecurityRequirement| {
            requirement.iter().map(|(name, scopes)| (name.clone(), scopes.clone())).collect()
        };
        let mut requirements: Vec<Vec<_>> = spec.security_requirements().iter().map(each).collect();
        // To declare a scheme and require none is more likely a slip than an open door.
        if requirements.is_empty() {
            requirements.extend(declared.keys().map(|name| vec![(name.clone(), Vec::new())]));
        }
        let mut schemes = BTreeMap::new();
        for (name, scheme) in &declared {
            let refused = || {
                Error::new(format!(
                    "the security scheme {} can't be enforced here: only API keys, Basic and Bearer can",
                    code(name)
                ))
            };
            let (place, declaration) = place_of(scheme).ok_or_else(refused)?;
            let takes_tokens = oidc.is_some() && matches!(place, Place::Bearer);
            schemes.insert(
                name.clone(),
                Scheme {
                    owners: owners(name, &variable_of(name), options)?,
                    place,
                    takes_tokens,
                    declaration,
                },
            );
        }
        if options.switch("A2A_AUTH_ENABLED", spec.server.auth.as_ref().is_some_and(|auth| auth.enabled()))? {
            let name = std::iter::successors(Some("auth".to_owned()), |name| Some(format!("{name}_")))
                .find(|name| !schemes.contains_key(name))
                .unwrap_or_default();
            let declaration = match &oidc {
                Some(oidc) => {
                    json!({"openIdConnectSecurityScheme": {"openIdConnectUrl": oidc.discovery_url()}})
                }
                None => json!({"httpAuthSecurityScheme": {"scheme": "Bearer"}}),
            };
            let owners = owners(&name, "A2A_AUTH_TOKEN", options)?;
            if owners.is_empty() && oidc.is_none() {
                return Err(Error::new(
                    "`server.auth` is on: set A2A_AUTH_ISSUER_URL and A2A_AUTH_CLIENT_ID, or A2A_AUTH_TOKEN",
                ));
            }
            schemes.insert(
                name.clone(),
                Scheme { place: Place::Bearer, owners, takes_tokens: oidc.is_some(), declaration },
            );
            requirements.retain(|requirement| !requirement.is_empty());
            // The manifest's own Bearer requirement may have scopes, which a second way in would void.
            let is_covered = requirements.iter().flatten().any(|(_, scopes)| !scopes.is_empty());
            requirements.extend((!is_covered).then(|| vec![(name, Vec::new())]));
        }
        let gate = Self { schemes, requirements, oidc };
        gate.check(options).map(|()| gate)
    }

    fn check(&self, options: &ServeOptions) -> Result<(), Error> {
        for (caller, scheme) in options
            .callers
            .0
            .iter()
            .flat_map(|(name, caller)| caller.secrets.keys().map(move |scheme| (name, scheme)))
        {
            if !self.schemes.contains_key(scheme) {
                return Err(Error::new(format!(
                    "the caller {} has a secret for {}, and the manifest has no such scheme",
                    code(caller),
                    code(scheme)
                )));
            }
        }
        let scheme = |name: &String| self.schemes.get(name);
        if let Some((name, _)) = self.requirements.iter().flatten().find(|(name, scopes)| {
            !scopes.is_empty() && !scheme(name).is_some_and(|scheme| scheme.takes_tokens)
        }) {
            return Err(Error::new(format!(
                "the scopes of {} can't be enforced: only a Bearer token of A2A_AUTH_ISSUER_URL has scopes",
                code(name)
            )));
        }
        let is_shut = |(name, _): &&(String, _)| {
            scheme(name).is_none_or(|scheme| scheme.owners.is_empty() && !scheme.takes_tokens)
        };
        let shut: Option<Vec<_>> =
            self.requirements.iter().map(|requirement| requirement.iter().find(is_shut)).collect();
        match shut.unwrap_or_default().first() {
            Some((name, _)) => Err(Error::new(format!(
                "nobody could pass {}: set {}, or list callers with a secret for it",
                code(name),
                variable_of(name)
            ))),
            None => Ok(()),
        }
    }

    pub(crate) fn admits_anyone(&self) -> bool {
        self.requirements.is_empty() || self.requirements.iter().any(Vec::is_empty)
    }

    /// The caller's principal; `None` for one who needs no credentials and shows none.
    pub(crate) async fn admit(&self, request: &Parts) -> Result<Option<String>, Refusal> {
        let mut refusal = Refusal::Unauthenticated;
        for requirement in self.requirements.iter().filter(|requirement| !requirement.is_empty()) {
            match self.meets(requirement, request).await {
                Ok(principal) => return Ok(Some(principal)),
                Err(Refusal::MissingScope) => refusal = Refusal::MissingScope,
                Err(Refusal::Unauthenticated) => {}
            }
        }
        // A wrong key must not file a caller's task among everyone's.
        let shows_any = self.schemes.values().any(|scheme| scheme.place.read(request).is_some());
        if self.admits_anyone() && !shows_any { Ok(None) } else { Err(refusal) }
    }

    async fn meets(&self, requirement: &[(String, Vec<String>)], request: &Parts) -> Result<String, Refusal> {
        let (mut callers, mut shared) = (Vec::new(), None);
        for (name, scopes) in requirement {
            let scheme = self.schemes.get(name).ok_or(Refusal::Unauthenticated)?;
            let secret = scheme.place.read(request).ok_or(Refusal::Unauthenticated)?;
            match (scheme.owners.get(&hash(&secret)), self.oidc.as_ref().filter(|_| scheme.takes_tokens)) {
                (Some(_), _) if !scopes.is_empty() => return Err(Refusal::MissingScope),
                (Some(Owner::Caller(caller)), _) => callers.push(caller.clone()),
                (Some(Owner::Shared(principal)), _) => shared = shared.or(Some(principal.clone())),
                (None, Some(oidc)) => {
                    let Token { subject, scopes: granted } =
                        oidc.verify(&secret).await.ok_or(Refusal::Unauthenticated)?;
                    if !scopes.iter().all(|scope| granted.contains(scope)) {
                        return Err(Refusal::MissingScope);
                    }
                    callers.push(format!("{OIDC_PREFIX}{subject}"));
                }
                (None, None) => return Err(Refusal::Unauthenticated),
            }
        }
        callers.dedup();
        // The secrets of two callers are nobody's.
        if callers.len() > 1 { None } else { callers.pop().or(shared) }.ok_or(Refusal::Unauthenticated)
    }

    /// The value of `WWW-Authenticate`.
    pub(crate) fn challenge(&self) -> &'static str {
        let has = |wanted: fn(&Place) -> bool| self.schemes.values().any(|scheme| wanted(&scheme.place));
        match (has(|place| matches!(place, Place::Bearer)), has(|place| matches!(place, Place::Basic))) {
            (true, _) => "Bearer",
            (false, true) => r#"Basic realm="agent""#,
            (false, false) => "ApiKey",
        }
    }

    /// The card's `securitySchemes` and `securityRequirements`.
    pub(crate) fn declare(&self) -> (Value, Value) {
        let requirement = |requirement: &Vec<(String, Vec<String>)>| json!({"schemes": requirement.iter().map(|(name, scopes)| (name.clone(), json!({"list": scopes}))).collect::<Value>()});
        let is_required =
            |name: &String| self.requirements.iter().flatten().any(|(required, _)| required == name);
        let schemes = self
            .schemes
            .iter()
            .filter(|(name, _)| is_required(name))
            .map(|(name, scheme)| (name.clone(), scheme.declaration.clone()));
        (schemes.collect(), self.requirements.iter().map(requirement).collect())
    }
}

impl Place {
    fn read(&self, request: &Parts) -> Option<String> {
        let headers = |name: &str| {
            request
                .headers
                .get_all(name)
                .into_iter()
                .filter_map(|value| value.to_str().ok())
                .collect::<Vec<_>>()
        };
        let authorization = |wanted: &str| {
            let (scheme, rest) = headers("authorization").first()?.split_once(' ')?;
            scheme.eq_ignore_ascii_case(wanted).then(|| rest.trim().to_owned())
        };
        match self {
            Self::Header(name) => headers(name).first().map(|&value| value.to_owned()),
            Self::Query(name) => url::form_urlencoded::parse(request.uri.query()?.as_bytes())
                .find(|(key, _)| key == name)
                .map(|(_, value)| value.into()),
            Self::Cookie(name) => {
                let mut cookies = headers("cookie")
                    .into_iter()
                    .flat_map(|header| header.split(';'))
                    .filter_map(|cookie| cookie.trim().split_once('='));
                cookies.find(|(key, _)| key == name).map(|(_, value)| value.trim_matches('"').to_owned())
            }
            Self::Basic => String::from_utf8(BASE64_STANDARD.decode(authorization("basic")?).ok()?).ok(),
            Self::Bearer => authorization("bearer"),
        }
    }
}

fn place_of(scheme: &SecurityScheme) -> Option<(Place, Value)> {
    let http = |name: &str| json!({"httpAuthSecurityScheme": {"scheme": name}});
    match (&scheme.kind, scheme.scheme.as_deref().map(str::to_lowercase).as_deref()) {
        (SecuritySchemeType::Http, Some("basic")) => Some((Place::Basic, http("Basic"))),
        (SecuritySchemeType::Http, Some("bearer")) => Some((Place::Bearer, http("Bearer"))),
        (SecuritySchemeType::ApiKey, _) => {
            let (location, name) = (scheme.location.as_ref()?.as_str(), scheme.name.clone()?);
            let declaration = json!({"apiKeySecurityScheme": {"location": location, "name": name}});
            let place = match location {
                "header" => Place::Header(name),
                "query" => Place::Query(name),
                "cookie" => Place::Cookie(name),
                _ => return None,
            };
            Some((place, declaration))
        }
        _ => None,
    }
}

fn owners(scheme: &str, variable: &str, options: &ServeOptions) -> Result<HashMap<[u8; 32], Owner>, Error> {
    let mut owners = HashMap::new();
    owners.extend(
        options.variable(variable).map(|secret| (hash(&secret), Owner::Shared(format!("shared:{scheme}")))),
    );
    for (name, reference) in
        options.callers.0.iter().filter_map(|(name, caller)| Some((name, &caller.secrets.get(scheme)?.0)))
    {
        let secret =
            reference.read().map_err(|error| Error::new(format!("the caller {}: {error}", code(name))))?;
        if owners.insert(hash(secret.trim()), Owner::Caller(name.clone())).is_some() {
            return Err(Error::new(format!(
                "the caller {} shares a secret for {} with another",
                code(name),
                code(scheme)
            )));
        }
    }
    Ok(owners)
}

fn hash(secret: &str) -> [u8; 32] {
    Sha256::digest(secret).into()
}

/// `apiKey` as `A2A_AUTH_API_KEY`.
fn variable_of(scheme: &str) -> String {
    let mut name = "A2A_AUTH_".to_owned();
    for (previous, letter) in [' '].into_iter().chain(scheme.chars()).zip(scheme.chars()) {
        name.extend(
            (letter.is_ascii_uppercase() && (previous.is_ascii_lowercase() || previous.is_ascii_digit()))
                .then_some('_'),
        );
        name.push(if letter.is_ascii_alphanumeric() { letter.to_ascii_uppercase() } else { '_' });
    }
    name
}
