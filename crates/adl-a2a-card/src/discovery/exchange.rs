//! Fetching one URL, through its redirects.

use std::io::Read;
use std::sync::Arc;
use std::time::Instant;

use adl_diagnostics::Diagnostic;
use adl_source::MAX_BYTES;
use ureq::http::{HeaderMap, HeaderValue, Response};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};
use url::Url;

use super::address::is_loopback;
use super::masking::Mask;
use super::rules::{BAD_REDIRECT, INSECURE_REDIRECT, REDIRECT_LOOP, TOO_LARGE};
use super::{Fetcher, faults, transport};

const MOST_REDIRECTS: usize = 10;

/// Sent unless the user gives a header of the same name. Servers answer CORS only to an `Origin`.
pub(super) const DEFAULT_HEADERS: [(&str, &str); 4] = [
    ("a2a-version", "1.0"),
    ("accept", "application/json, application/a2a+json"),
    ("origin", "https://client.example"),
    ("user-agent", concat!("adl/", env!("CARGO_PKG_VERSION"))),
];

const REPORTED_HEADERS: [&str; 9] = [
    "content-type",
    "cache-control",
    "etag",
    "last-modified",
    "expires",
    "vary",
    "access-control-allow-origin",
    "access-control-allow-headers",
    "access-control-allow-credentials",
];

/// What happened at one URL. Nothing in it is masked yet.
pub(super) struct Exchange {
    pub(super) url: Url,
    pub(super) redirects: Vec<Url>,
    pub(super) status: Option<u16>,
    pub(super) headers: Vec<(String, String)>,
    /// The whole body of a successful response.
    pub(super) body: Option<Vec<u8>>,
    /// What ended the exchange early.
    pub(super) fault: Option<Diagnostic>,
    pub(super) downgrade: Option<Diagnostic>,
    /// The `Origin` of the last request.
    pub(super) origin: String,
    pub(super) has_credentials: bool,
    pub(super) left_origin: bool,
}

impl Exchange {
    pub(super) fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    fn last_url(&self) -> &Url {
        self.redirects.last().unwrap_or(&self.url)
    }
}

pub(super) struct Client<'a> {
    pub(super) fetcher: &'a Fetcher,
    pub(super) roots: RootCerts,
    pub(super) mask: &'a Mask,
}

impl Client<'_> {
    pub(super) fn fetch(&self, url: Url) -> Exchange {
        let mut exchange = Exchange {
            has_credentials: !self.fetcher.headers.is_empty() || !url.username().is_empty(),
            url,
            redirects: Vec::new(),
            status: None,
            headers: Vec::new(),
            body: None,
            fault: None,
            downgrade: None,
            origin: String::new(),
            left_origin: false,
        };
        exchange.fault = self.follow(&mut exchange).err().map(|fault| *fault);
        exchange
    }

    fn follow(&self, exchange: &mut Exchange) -> Result<(), Box<Diagnostic>> {
        let deadline = Instant::now() + self.fetcher.timeout;
        loop {
            let url = exchange.last_url().clone();
            let explain = |error| faults::explain(&error, &url, self.fetcher.timeout);
            let response = self.request(exchange, deadline).map_err(explain)?;
            exchange.status = Some(response.status().as_u16());
            exchange.headers = REPORTED_HEADERS
                .iter()
                .filter_map(|&name| Some((name.to_owned(), joined(response.headers(), name)?)))
                .collect();
            if matches!(exchange.status, Some(301..=303 | 307 | 308)) {
                self.redirect(exchange, response.headers())?;
                continue;
            }
            if response.status().is_success() {
                // Counted after decompression.
                let mut body = Vec::new();
                let mut reader = response.into_body().into_reader().take(MAX_BYTES as u64 + 1);
                reader.read_to_end(&mut body).map_err(|error| explain(error.into()))?;
                if body.len() > MAX_BYTES {
                    let found = Diagnostic::new(
                        &TOO_LARGE,
                        format!("the body is larger than {} MiB", MAX_BYTES >> 20),
                    );
                    return Err(found
                        .with_help("serve the card alone at this path; a card is a few kilobytes")
                        .into());
                }
                exchange.body = Some(body);
            }
            return Ok(());
        }
    }

    fn request(&self, exchange: &mut Exchange, deadline: Instant) -> Result<Response<Body>, ureq::Error> {
        let url = exchange.last_url();
        // A proxy would resolve the name itself, out of the address check's sight.
        let is_direct = self.fetcher.public_only || is_loopback(url);
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is far lighter to build")]
        let tls = TlsConfig::builder()
            .root_certs(self.roots.clone())
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(deadline.saturating_duration_since(Instant::now())))
            .proxy(if is_direct { None } else { Proxy::try_from_env() })
            .tls_config(tls.build())
            .build();
        let mut request = transport::agent(config, deadline, self.fetcher.public_only).get(url.as_str());
        let mut headers = if exchange.left_origin { HeaderMap::new() } else { self.fetcher.headers.clone() };
        for (name, value) in DEFAULT_HEADERS {
            headers.entry(name).or_insert(HeaderValue::from_static(value));
        }
        exchange.origin = joined(&headers, "origin").unwrap_or_default();
        for (name, value) in &headers {
            request = request.header(name, value);
        }
        request.call()
    }

    fn redirect(&self, exchange: &mut Exchange, headers: &HeaderMap) -> Result<(), Box<Diagnostic>> {
        let bad = |message: &str| {
            Diagnostic::new(&BAD_REDIRECT, message).with_help("set `Location` to the card's https URL")
        };
        let from = exchange.last_url();
        let location = headers.get("location").ok_or_else(|| bad("the redirect has no `Location` header"))?;
        let mut to = from
            .join(&String::from_utf8_lossy(location.as_bytes()))
            .ok()
            .filter(|to| matches!(to.scheme(), "http" | "https"))
            .ok_or_else(|| bad("the redirect's `Location` is no http or https URL"))?;
        to.set_fragment(None);
        if from.scheme() == "https" && to.scheme() == "http" {
            let message = format!("a redirect leads from https to {}", self.mask.url(&to));
            exchange.downgrade = Some(Diagnostic::new(&INSECURE_REDIRECT, message).with_help(
                "redirect to an https URL; behind a proxy, have the server honour `X-Forwarded-Proto`",
            ));
        }
        // It stays set, so that another origin cannot choose where the credentials are used.
        exchange.left_origin |= to.origin() != exchange.url.origin();
        let message = if to == exchange.url || exchange.redirects.contains(&to) {
            Some("the redirects go round in a loop".to_owned())
        } else {
            (exchange.redirects.len() == MOST_REDIRECTS)
                .then(|| format!("there are more than {MOST_REDIRECTS} redirects"))
        };
        exchange.redirects.push(to);
        message.map_or(Ok(()), |message| {
            let help = "serve the card at this path, and look for rewrite rules that undo each other";
            Err(Diagnostic::new(&REDIRECT_LOOP, message).with_help(help).into())
        })
    }
}

fn joined(headers: &HeaderMap, name: &str) -> Option<String> {
    let values: Vec<_> =
        headers.get_all(name).iter().map(|value| String::from_utf8_lossy(value.as_bytes())).collect();
    (!values.is_empty()).then(|| values.join(", "))
}
