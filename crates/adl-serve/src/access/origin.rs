//! `Host` and `Origin`, by which a web page could otherwise reach a server on its visitor's machine.

use axum::http::HeaderMap;
use url::{Host, Url};

use crate::{Error, ServeOptions};

pub(crate) struct Origins {
    public: Option<Url>,
    hosts: Vec<String>,
    origins: Vec<url::Origin>,
}

fn http_url(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| {
        matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none()
    })
}

impl Origins {
    pub(crate) fn new(options: &ServeOptions) -> Result<Self, Error> {
        let parse = |what: &str, text: &str| {
            http_url(text)
                .ok_or_else(|| Error::new(format!("{what} must be an http or https URL without a password")))
        };
        let public =
            options.url.as_deref().map(|url| parse("the public address (--url)", url)).transpose()?;
        let mut origins = options
            .allowed_origins
            .iter()
            .map(|origin| Ok(parse("an allowed origin (--allow-origin)", origin)?.origin()))
            .collect::<Result<Vec<_>, Error>>()?;
        origins.extend(public.as_ref().map(Url::origin));
        let mut hosts = vec!["localhost".to_owned()];
        hosts.extend(public.as_ref().and_then(Url::host_str).map(str::to_owned));
        for host in &options.allowed_hosts {
            let url = http_url(&format!("http://{host}/")).filter(|url| url.path() == "/");
            let name = url.as_ref().and_then(Url::host_str).filter(|name| !name.contains('*'));
            hosts.push(
                name.ok_or_else(|| {
                    Error::new("an allowed host (--allow-host) must be one name, such as agent.internal")
                })?
                .to_owned(),
            );
        }
        Ok(Self { hosts, public, origins })
    }

    /// The address of `/a2a` as this caller knows it, if it may call under that name and from that page.
    pub(crate) fn check(&self, headers: &HeaderMap) -> Result<String, &'static str> {
        let own = self.own(headers)?;
        let is_allowed =
            |origin: Url| origin.origin() == own.origin() || self.origins.contains(&origin.origin());
        match headers.get("origin").map(|origin| origin.to_str().ok().and_then(http_url)) {
            Some(origin) if !origin.clone().is_some_and(is_allowed) => {
                Err("pages of that `Origin` may not call this server; see --allow-origin")
            }
            _ => Ok(self.endpoint(&own)),
        }
    }

    /// As [`check`](Self::check), from any page.
    pub(crate) fn check_host(&self, headers: &HeaderMap) -> Result<String, &'static str> {
        Ok(self.endpoint(&self.own(headers)?))
    }

    fn own(&self, headers: &HeaderMap) -> Result<Url, &'static str> {
        let own = headers.get("host").and_then(|host| http_url(&format!("http://{}/", host.to_str().ok()?)));
        // Only a name can be made to lead somewhere else.
        let is_known = |url: &Url| !matches!(url.host(), Some(Host::Domain(name)) if !self.hosts.iter().any(|host| host == name));
        own.filter(is_known)
            .ok_or("this server does not answer under that `Host`; see --url and --allow-host")
    }

    fn endpoint(&self, own: &Url) -> String {
        match &self.public {
            Some(url) => format!("{}/a2a", url.as_str().trim_end_matches('/').trim_end_matches("/a2a")),
            None => format!("{}/a2a", own.origin().ascii_serialization()),
        }
    }
}
