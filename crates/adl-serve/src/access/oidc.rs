//! Tokens of an OpenID Connect issuer, checked against the keys that it publishes.

use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant, SystemTime};

use adl_a2a_card::signing::PublicKey;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::Value;
use tokio::sync::Mutex;

use crate::observe::Log;
use crate::{Error, ServeOptions};

const KEY_LIFETIME: Duration = Duration::from_secs(600);
/// Keeps forged tokens from flooding the issuer.
const FETCH_PAUSE: Duration = Duration::from_secs(2);
/// In seconds, for clocks that differ.
const LEEWAY: f64 = 30.0;

pub(super) struct Oidc {
    issuer: String,
    audience: String,
    client: reqwest::Client,
    keys: RwLock<Vec<PublicKey>>,
    fetched: Mutex<Option<Instant>>,
    log: Log,
}

pub(super) struct Token {
    pub(super) subject: String,
    pub(super) scopes: Vec<String>,
}

impl Oidc {
    pub(super) fn new(options: &ServeOptions) -> Result<Option<Self>, Error> {
        let Some(issuer) = options.variable("A2A_AUTH_ISSUER_URL") else { return Ok(None) };
        if !is_trustworthy(&issuer) {
            return Err(Error::new("A2A_AUTH_ISSUER_URL must be an https URL, or an http one on loopback"));
        }
        Ok(Some(Self {
            issuer: issuer.trim_end_matches('/').to_owned(),
            audience: options.variable("A2A_AUTH_CLIENT_ID").ok_or_else(|| {
                Error::new("A2A_AUTH_ISSUER_URL needs A2A_AUTH_CLIENT_ID, the tokens' audience")
            })?,
            client: adl_host::http_client().map_err(Error::new)?,
            keys: RwLock::default(),
            fetched: Mutex::default(),
            log: Log::new(options),
        }))
    }

    pub(super) fn discovery_url(&self) -> String {
        format!("{}/.well-known/openid-configuration", self.issuer)
    }

    pub(super) async fn verify(&self, token: &str) -> Option<Token> {
        let decode = |part: &str| BASE64_URL_SAFE_NO_PAD.decode(part).ok();
        let (signed, signature) = token.rsplit_once('.')?;
        let [header, claims] = <[_; 2]>::from(signed.split_once('.')?)
            .map(|part| serde_json::from_slice::<Value>(&decode(part)?).ok());
        let (header, claims, signature) = (header?, claims?, decode(signature)?);
        let now = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs_f64();
        let is_for_us = claims["aud"] == self.audience
            || claims["aud"].as_array().is_some_and(|all| all.iter().any(|each| *each == self.audience));
        let is_current = claims["exp"].as_f64()? + LEEWAY > now
            && claims["nbf"].as_f64().is_none_or(|start| start - LEEWAY <= now);
        if !is_for_us
            || !is_current
            || claims["iss"].as_str()?.trim_end_matches('/') != self.issuer
            || header.get("crit").is_some()
        {
            return None;
        }
        // The key decides the algorithm, so a token can't choose a weaker one.
        let is_signed = || {
            let keys = self.keys.read().unwrap_or_else(PoisonError::into_inner);
            keys.iter().any(|key| {
                header["alg"] == key.algorithm().as_str() && key.verifies(signed.as_bytes(), &signature)
            })
        };
        // While another request fetches the keys, the old ones serve.
        let are_old =
            self.fetched.try_lock().is_ok_and(|fetched| fetched.is_none_or(|at| at.elapsed() > KEY_LIFETIME));
        if are_old || !is_signed() {
            self.refresh().await;
            is_signed().then_some(())?;
        }
        let words = |claim: &Value| {
            claim.as_str().into_iter().flat_map(str::split_whitespace).map(str::to_owned).collect::<Vec<_>>()
        };
        let listed = claims["scp"].as_array().into_iter().flatten().chain([&claims["scope"], &claims["scp"]]);
        Some(Token {
            subject: claims["sub"].as_str().filter(|subject| !subject.is_empty())?.to_owned(),
            scopes: listed.flat_map(words).collect(),
        })
    }

    async fn refresh(&self) {
        let mut fetched = self.fetched.lock().await;
        if fetched.is_none_or(|at| at.elapsed() > FETCH_PAUSE) {
            match self.fetch_keys().await {
                Ok(keys) => *self.keys.write().unwrap_or_else(PoisonError::into_inner) = keys,
                Err(cause) => self.log.warning(None, &format!("the issuer's keys can't be fetched: {cause}")),
            }
            *fetched = Some(Instant::now());
        }
    }

    async fn fetch_keys(&self) -> Result<Vec<PublicKey>, String> {
        let get = async |url: &str| {
            let response = self.client.get(url).timeout(Duration::from_secs(10)).send().await?;
            response.error_for_status()?.bytes().await
        };
        let discovery = get(&self.discovery_url()).await.map_err(|error| error.to_string())?;
        let discovery: Value = serde_json::from_slice(&discovery).map_err(|error| error.to_string())?;
        let url = discovery["jwks_uri"]
            .as_str()
            .filter(|url| is_trustworthy(url))
            .ok_or("it names no https `jwks_uri`")?;
        PublicKey::parse_all(get(url).await.map_err(|error| error.to_string())?)
            .map_err(|error| error.to_string())
    }
}

fn is_trustworthy(url: &str) -> bool {
    url::Url::parse(url).is_ok_and(|url| match url.host() {
        _ if url.scheme() != "http" => url.scheme() == "https",
        Some(url::Host::Ipv4(address)) => address.is_loopback(),
        Some(url::Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(url::Host::Domain("localhost")),
    })
}
