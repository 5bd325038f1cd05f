//! Downloads from the registry and from GitHub.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use adl_diagnostics::wording::code;
use serde::Deserialize;
use ureq::config::RedirectAuthHeaders;
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};
use url::{Host, Url};

use super::error::Fault;
use super::origin::{Folder, Origin};
use crate::fetched::{File, SKILL_FILE, check_paths, check_size};

const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_RESPONSE_BYTES: u64 = 16 << 20;

#[derive(Clone)]
pub(super) struct Remote {
    registry: Server,
    api: Server,
    raw: Server,
}

#[derive(Clone)]
struct Server {
    variable: &'static str,
    base: String,
    token: Option<String>,
}

#[derive(Deserialize)]
struct Tree {
    tree: Vec<Entry>,
    #[serde(default)]
    truncated: bool,
}

#[derive(Deserialize)]
struct Entry {
    path: String,
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    mode: String,
}

impl Remote {
    pub(super) fn new(lookup: impl Fn(&str) -> Option<String>) -> Self {
        let server = |variable, default: &str, token| Server {
            variable,
            base: lookup(variable).unwrap_or_else(|| default.to_owned()),
            token,
        };
        let token = lookup("GITHUB_TOKEN").map(|token| token.trim().to_owned());
        Self {
            registry: server("ADL_SKILLS_REGISTRY", "https://registry.inference-gateway.com/skills/", None),
            api: server("ADL_GITHUB_API_URL", "https://api.github.com", token.clone()),
            raw: server("ADL_GITHUB_RAW_URL", "https://raw.githubusercontent.com", token),
        }
    }

    /// The whole source: the servers as well as the place on them.
    pub(super) fn cache_key(&self, origin: &Origin<'_>) -> Result<String, Fault> {
        let base = |server: &Server| server.url([]).map(|url| shown(&url));
        Ok(match origin {
            Origin::Registry { .. } => format!("{} {origin}", base(&self.registry)?),
            Origin::GitHub(_) => format!("{} {} {origin}", base(&self.api)?, base(&self.raw)?),
        })
    }

    pub(super) fn download(&self, origin: &Origin<'_>) -> Result<Vec<File>, Fault> {
        match origin {
            Origin::Registry { id, version } => {
                let file = format!("{}.md", version.unwrap_or(id));
                let url = self.registry.url(version.map(|_| *id).into_iter().chain([file.as_str()]))?;
                Ok(vec![File::new(SKILL_FILE, self.registry.get(&self.registry.agent()?, &url)?)])
            }
            Origin::GitHub(folder) => self.download_folder(folder),
        }
    }

    fn download_folder(&self, folder: &Folder<'_>) -> Result<Vec<File>, Fault> {
        let agent = self.raw.agent()?;
        let mut files = Vec::new();
        let mut total = 0;
        for (path, is_executable) in self.list(folder)? {
            let segments = [folder.owner, folder.repository, folder.reference].into_iter();
            let url = self.raw.url(segments.chain(folder.path.split('/')).chain(path.split('/')))?;
            let bytes = self.raw.get(&agent, &url)?;
            total += bytes.len();
            check_size(total)?;
            files.push(File { path, bytes, is_executable });
        }
        Ok(files)
    }

    /// The folder's files, checked before any is downloaded, and whether each is executable.
    fn list(&self, folder: &Folder<'_>) -> Result<Vec<(String, bool)>, Fault> {
        let Folder { owner, repository, reference, path } = folder;
        let mut url = self.api.url(["repos", owner, repository, "git", "trees", reference])?;
        url.set_query(Some("recursive=1"));
        let listing: Tree = serde_json::from_slice(&self.api.get(&self.api.agent()?, &url)?)
            .map_err(|_| Fault::new(format!("{} answered with no list of files", shown(&url))))?;
        if listing.truncated {
            return Err(Fault::new("GitHub cut the repository's list of files short")
                .with_help("keep the skill in a smaller repository"));
        }
        let prefix = format!("{path}/");
        let mut files = Vec::new();
        for entry in &listing.tree {
            let Some(relative) = entry.path.strip_prefix(&prefix) else { continue };
            match (entry.kind.as_str(), entry.mode.as_str()) {
                ("tree", _) => {}
                ("blob", mode) if mode != "120000" => files.push((relative.to_owned(), mode == "100755")),
                _ => return Err(Fault::new(format!("{} is a symbolic link or a submodule", code(relative)))),
            }
        }
        let paths: Vec<&str> = files.iter().map(|(path, _)| path.as_str()).collect();
        check_paths(&paths)?;
        if !paths.contains(&SKILL_FILE) {
            let file = code(&format!("{prefix}{SKILL_FILE}"));
            return Err(Fault::new(format!("{owner}/{repository} has no {file} at {}", code(reference))));
        }
        Ok(files)
    }
}

impl Server {
    fn url<'a>(&self, segments: impl IntoIterator<Item = &'a str>) -> Result<Url, Fault> {
        let invalid = || Fault::new(format!("{} is no http or https URL", self.variable));
        let url = Url::parse(&self.base).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = url.ok_or_else(invalid)?;
        url.path_segments_mut().map_err(|()| invalid())?.pop_if_empty().extend(segments);
        Ok(url)
    }

    fn agent(&self) -> Result<Agent, Fault> {
        let base = self.url([])?;
        let is_loopback = match base.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        };
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is far lighter to build")]
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .https_only(base.scheme() == "https")
            .max_redirects(5)
            .redirect_auth_headers(RedirectAuthHeaders::Never)
            .timeout_global(Some(TIMEOUT))
            .user_agent(concat!("adl/", env!("CARGO_PKG_VERSION")))
            .proxy(if is_loopback { None } else { Proxy::try_from_env() })
            .tls_config(tls.build());
        Ok(config.build().into())
    }

    fn get(&self, agent: &Agent, url: &Url) -> Result<Vec<u8>, Fault> {
        let place = shown(url);
        let mut request = agent.get(url.as_str());
        if let Some(token) = &self.token {
            if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err(Fault::new("GITHUB_TOKEN holds a character that no token has"));
            }
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let response = request.call().map_err(|error| {
            Fault::new(format!("no answer from {place}: {error}"))
                .with_help("check the connection; `--offline` uses the cache alone")
        })?;
        let status = response.status();
        if !status.is_success() {
            let fault = Fault::new(format!("{place} answered {status}"));
            return Err(match (status.as_u16(), self.variable.contains("GITHUB")) {
                (404, false) => {
                    fault.with_help("check `id` and `version`, or set `bare: true` to write the skill")
                }
                (404, true) => fault.with_help("check `source`; a private repository needs GITHUB_TOKEN"),
                (401 | 403 | 429, true) => fault.with_help("set GITHUB_TOKEN to a valid token"),
                _ => fault,
            });
        }
        // Counted after decompression.
        let mut bytes = Vec::new();
        let mut body = response.into_body().into_reader().take(MAX_RESPONSE_BYTES + 1);
        body.read_to_end(&mut bytes).map_err(|error| Fault::new(format!("{place} broke off: {error}")))?;
        if bytes.len() as u64 > MAX_RESPONSE_BYTES {
            return Err(Fault::new(format!("{place} is larger than {} MiB", MAX_RESPONSE_BYTES >> 20)));
        }
        Ok(bytes)
    }
}

/// Without the parts that may hold a credential.
fn shown(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}
