//! The settings of a live check.

use std::time::Duration;
use std::{env, fmt, fs, panic, thread};

use ureq::http::{HeaderMap, HeaderName, HeaderValue};
use ureq::tls::{Certificate, PemItem, RootCerts, parse_pem};

use super::exchange::Client;
use super::masking::Mask;
use super::target::{Target, TargetError};
use super::{Discovery, verdict};

const LONGEST_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

/// Fetches cards, blocking the thread.
///
/// It trusts Mozilla's root certificates and those in the file that `SSL_CERT_FILE` names. It uses the
/// environment's proxy, except for loopback hosts and when [`public_only`](Self::public_only).
#[derive(Clone)]
#[must_use]
pub struct Fetcher {
    pub(super) headers: HeaderMap,
    pub(super) timeout: Duration,
    pub(super) public_only: bool,
    authorities: Vec<Certificate<'static>>,
}

/// A header or certificate that cannot be used. It never repeats the value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionError(String);

impl Fetcher {
    /// A fetcher that allows each location ten seconds.
    pub fn new() -> Self {
        Self {
            headers: HeaderMap::new(),
            timeout: Duration::from_secs(10),
            public_only: false,
            authorities: Vec::new(),
        }
    }

    /// Adds a header for the target's own origin. Its value is masked wherever the server repeats it.
    ///
    /// # Errors
    /// When HTTP does not allow the name or the value, or the value is empty.
    pub fn header(mut self, name: impl AsRef<str>, value: impl AsRef<str>) -> Result<Self, OptionError> {
        let name = HeaderName::try_from(name.as_ref().trim()).map_err(|_| {
            OptionError("a header's name may hold only letters, digits and dashes".to_owned())
        })?;
        let mut value = HeaderValue::try_from(value.as_ref().trim())
            .map_err(|_| OptionError(format!("the value of header `{name}` holds a control character")))?;
        if value.is_empty() {
            return Err(OptionError(format!("header `{name}` has no value")));
        }
        value.set_sensitive(true);
        self.headers.try_append(name, value).map_err(|_| OptionError("too many headers".to_owned()))?;
        Ok(self)
    }

    /// The time for one location, from the DNS query to the last byte after any redirects. At most a day.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout.min(LONGEST_TIMEOUT);
        self
    }

    /// Whether to refuse a host with any address that fails [`is_public_address`](super::is_public_address).
    /// Each redirect is checked too, and only checked addresses are connected to.
    pub fn public_only(mut self, public_only: bool) -> Self {
        self.public_only = public_only;
        self
    }

    /// Also trusts the certificate authorities in `pem`.
    ///
    /// # Errors
    /// When it holds no certificate, or is damaged.
    pub fn ca_certs(mut self, pem: &[u8]) -> Result<Self, OptionError> {
        self.authorities.extend(certificates(pem)?);
        Ok(self)
    }

    /// Fetches and checks what `target` publishes. A host that cannot be reached is a finding.
    ///
    /// A domain means https, or http for this machine. A base URL gets both well-known paths below its
    /// own. A URL of a `.json` file is fetched as it is, with its sibling if it is a well-known one.
    ///
    /// # Errors
    /// When `target` is no domain or http(s) URL, or `SSL_CERT_FILE` cannot be used.
    pub fn discover(&self, target: &str) -> Result<Discovery, TargetError> {
        let Target { first, legacy } = Target::parse(target)?;
        let mask = Mask::new(&self.headers, &first);
        let client = &Client { fetcher: self, roots: self.roots()?, mask: &mask };
        let (first, legacy) = thread::scope(|scope| {
            let legacy = legacy.map(|url| scope.spawn(move || client.fetch(url)));
            let first = client.fetch(first);
            (first, legacy.map(|thread| thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))))
        });
        Ok(verdict::judge(first, legacy, &mask))
    }

    fn roots(&self) -> Result<RootCerts, TargetError> {
        let mut roots = self.authorities.clone();
        if let Some(path) = env::var_os("SSL_CERT_FILE").filter(|path| !path.is_empty()) {
            let unusable = |cause: &dyn fmt::Display| {
                TargetError(format!("SSL_CERT_FILE names {}: {cause}", path.display()))
            };
            let pem = fs::read(&path).map_err(|error| unusable(&error))?;
            roots.extend(certificates(&pem).map_err(|error| unusable(&error))?);
        }
        if roots.is_empty() {
            return Ok(RootCerts::WebPki);
        }
        roots.extend(webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().map(|root| Certificate::from_der(root)));
        Ok(RootCerts::new_with_certs(&roots))
    }
}

fn certificates(pem: &[u8]) -> Result<Vec<Certificate<'static>>, OptionError> {
    let mut found = Vec::new();
    for item in parse_pem(pem) {
        if let PemItem::Certificate(certificate) =
            item.map_err(|_| OptionError("the PEM text is damaged".to_owned()))?
        {
            found.push(certificate);
        }
    }
    if found.is_empty() { Err(OptionError("it holds no PEM certificate".to_owned())) } else { Ok(found) }
}

impl Default for Fetcher {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Fetcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fetcher")
            .field("headers", &self.headers.keys().collect::<Vec<_>>())
            .field("timeout", &self.timeout)
            .field("public_only", &self.public_only)
            .finish_non_exhaustive()
    }
}
