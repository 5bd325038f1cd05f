//! From an `mcp` block and a set of variables to what a client connects to.

use std::fmt;

use adl_model::placeholder::{Piece, parse};
use adl_model::{Map, Mcp, McpServer, Transport};
use url::Url;

use crate::{Connection, Program, Remote, Server, Settings, endpoint};

const SERVERS: &str = "A2A_MCP_SERVERS";
const ENABLED: &str = "A2A_MCP_ENABLED";

/// A text with its variables filled in. It may hold a secret, so `Debug` doesn't show it.
#[derive(Clone, PartialEq, Eq)]
pub struct Resolved(pub(crate) String);

impl Resolved {
    /// The text, for handing to a process or a request.
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Resolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<hidden>")
    }
}

/// All that an MCP client needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClientConfig {
    /// What all connections share.
    pub settings: Settings,
    /// The servers, in the manifest's order.
    pub servers: Vec<Server<Resolved>>,
}

/// Everything that stops a block from being resolved. It names variables, and never their values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ResolveError {
    /// The variables that are not set, each once.
    pub missing: Vec<String>,
    /// A sentence for each value that is of no use.
    pub invalid: Vec<String>,
}

impl fmt::Display for ResolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let missing = match self.missing.as_slice() {
            [] => None,
            [name] => Some(format!("the variable {name} is not set")),
            names => Some(format!("the variables {} are not set", names.join(", "))),
        };
        f.write_str(&missing.into_iter().chain(self.invalid.clone()).collect::<Vec<_>>().join("; "))
    }
}

impl std::error::Error for ResolveError {}

/// Fills in every `${NAME}` and applies the `A2A_MCP_*` overrides. `None` means that MCP is off.
///
/// ```
/// use adl_mcp_config::{Connection, resolve};
///
/// let mcp = adl_mcp_config::adl_source::read("{enabled: true, servers: [{name: docs, transport: http, url: '${DOCS}'}]}")?;
/// let lookup = |name: &str| (name == "DOCS").then(|| "https://docs.example.com".to_owned());
/// let config = resolve(&mcp, lookup)?.expect("MCP is on");
/// let Connection::Http(docs) = &config.servers[0].connection else { unreachable!() };
/// assert_eq!(docs.url.expose(), "https://docs.example.com/mcp");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If variables are not set, or values make no sense. One error lists them all.
pub fn resolve(
    mcp: &Mcp,
    lookup: impl Fn(&str) -> Option<String>,
) -> Result<Option<ClientConfig>, ResolveError> {
    let mut variables = Variables::new(&lookup);
    let enabled = match variables.setting(ENABLED).map(|text| text.to_ascii_lowercase()).as_deref() {
        None => mcp.enabled,
        Some("true" | "t" | "1") => true,
        Some("false" | "f" | "0") => false,
        Some(_) => {
            variables.reject(ENABLED, "true or false");
            false
        }
    };
    let config = enabled.then(|| {
        let settings = Settings::read(mcp, &mut variables);
        let servers = servers(mcp, settings.endpoint.expose(), &mut variables);
        ClientConfig { settings, servers }
    });
    if variables.error == ResolveError::default() { Ok(config) } else { Err(variables.error) }
}

fn servers(mcp: &Mcp, endpoint: &str, variables: &mut Variables<'_>) -> Vec<Server<Resolved>> {
    let Some(list) = variables.setting(SERVERS) else {
        return mcp.servers().iter().filter_map(|server| variables.server(server, endpoint)).collect();
    };
    let urls = list.split(',').map(str::trim).filter(|url| !url.is_empty()).enumerate();
    let mut urls: Vec<_> = urls
        .map(|(index, url)| variables.url(url, endpoint, format!("entry {} of {SERVERS}", index + 1)))
        .collect();

    // A server whose own URL is listed claims it. The others take what is left, in order.
    let lookup = variables.lookup;
    let own_url = |server: &McpServer| {
        let url = Variables::new(lookup).try_fill(server.url.as_deref()?)?;
        Url::parse(&endpoint::append(&url, endpoint)).ok()
    };
    let claim = |server: &McpServer| {
        let own = own_url(server).filter(|_| server.transport == Transport::Http)?;
        let index = urls.iter().position(|url| Url::parse(url.expose()).is_ok_and(|url| url == own))?;
        Some(urls.remove(index))
    };
    let claimed: Vec<_> = mcp.servers().iter().map(claim).collect();
    let mut rest = urls.into_iter();
    let mut servers = Vec::new();
    for (server, claimed) in mcp.servers().iter().zip(claimed) {
        if server.transport != Transport::Http {
            servers.extend(variables.server(server, endpoint));
        } else if let Some(url) = claimed.or_else(|| rest.next()) {
            // Headers hold credentials, which must not follow the name to another origin.
            let origins = own_url(server).zip(Url::parse(url.expose()).ok());
            let is_same_origin = origins.is_some_and(|(own, new)| own.origin() == new.origin());
            let headers = server.headers.as_ref().filter(|_| is_same_origin);
            let headers = headers.map(|headers| variables.headers(&server.name, headers)).unwrap_or_default();
            servers.push(Server {
                name: server.name.clone(),
                connection: Connection::Http(Remote { url, headers }),
            });
        }
    }
    let names = (1..).map(|number| format!("server-{number}"));
    let names = names.filter(|name| mcp.servers().iter().all(|server| server.name != *name));
    servers.extend(rest.zip(names).map(|(url, name)| Server {
        name,
        connection: Connection::Http(Remote { url, headers: Map::new() }),
    }));
    servers
}

/// A lookup that collects what goes wrong, so that one error can list it all.
pub(crate) struct Variables<'a> {
    lookup: &'a dyn Fn(&str) -> Option<String>,
    error: ResolveError,
}

impl<'a> Variables<'a> {
    fn new(lookup: &'a dyn Fn(&str) -> Option<String>) -> Self {
        Self { lookup, error: ResolveError::default() }
    }

    /// An override. An empty one counts as unset, as `.env` templates leave them.
    pub(crate) fn setting(&self, name: &str) -> Option<String> {
        (self.lookup)(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    pub(crate) fn reject(&mut self, place: impl fmt::Display, expected: &str) {
        self.error.invalid.push(format!("{place} must be {expected}"));
    }

    /// `place`, with the variables that its text is made from.
    pub(crate) fn place(place: String, written: &str) -> String {
        let name = |piece| if let Piece::Variable(name) = piece { Some(name) } else { None };
        let names: Vec<_> = parse(written).filter_map(name).collect();
        if names.is_empty() { place } else { format!("{place} (from {})", names.join(", ")) }
    }

    pub(crate) fn try_fill(&mut self, written: &str) -> Option<String> {
        let mut filled = String::new();
        let mut is_whole = true;
        for piece in parse(written) {
            match piece {
                Piece::Text(text) | Piece::Malformed(text) => filled += text,
                Piece::Variable(name) => match (self.lookup)(name) {
                    Some(value) => filled += &value,
                    None => {
                        is_whole = false;
                        if !self.error.missing.iter().any(|known| known == name) {
                            self.error.missing.push(name.to_owned());
                        }
                    }
                },
            }
        }
        is_whole.then_some(filled)
    }

    pub(crate) fn fill(&mut self, written: &str) -> Resolved {
        Resolved(self.try_fill(written).unwrap_or_default())
    }

    fn url(&mut self, url: &str, endpoint: &str, place: String) -> Resolved {
        let url = endpoint::append(url.trim(), endpoint);
        if !Url::parse(&url).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
            self.reject(place, "an http or https URL");
        }
        Resolved(url)
    }

    fn headers(&mut self, server: &str, headers: &Map<String>) -> Map<Resolved> {
        let fill = |(name, written): (&String, &String)| {
            let value = self.fill(written);
            if value.expose().contains(|c: char| c.is_ascii_control() && c != '\t') {
                let place = Self::place(format!("header `{name}` of MCP server `{server}`"), written);
                self.reject(place, "one line, without control characters");
            }
            (name.clone(), value)
        };
        headers.iter().map(fill).collect()
    }

    fn remote(&mut self, server: &str, remote: &Remote, endpoint: &str) -> Option<Remote<Resolved>> {
        let place = Self::place(format!("the `url` of MCP server `{server}`"), &remote.url);
        let url = self.try_fill(&remote.url).map(|url| self.url(&url, endpoint, place));
        let headers = self.headers(server, &remote.headers);
        Some(Remote { url: url?, headers })
    }

    fn server(&mut self, server: &McpServer, endpoint: &str) -> Option<Server<Resolved>> {
        let Server { name, connection } =
            Server::try_from(server).map_err(|error| self.error.invalid.push(error.to_string())).ok()?;
        let connection = match connection {
            Connection::Stdio(program) => Connection::Stdio(Program {
                command: self.fill(&program.command),
                args: program.args.iter().map(|arg| self.fill(arg)).collect(),
                env: program.env.into_iter().map(|(name, value)| (name, self.fill(&value))).collect(),
            }),
            Connection::Http(remote) => Connection::Http(self.remote(&name, &remote, endpoint)?),
            Connection::Sse(remote) => Connection::Sse(self.remote(&name, &remote, endpoint)?),
            Connection::Other(transport) => Connection::Other(transport),
        };
        Some(Server { name, connection })
    }
}
