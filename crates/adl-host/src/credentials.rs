//! On whose behalf a run acts. Only references are stored; each process looks up the values anew.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fmt, fs};

use adl_diagnostics::secrets::is_secret_name;
use adl_model::placeholder::{Piece, parse};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Definition, Error, ErrorKind};

/// A principal, and where the values of its variables are found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Credentials {
    /// Who the run acts for.
    pub principal: Option<String>,
    /// By the name of the `${NAME}` that each fills.
    pub references: BTreeMap<String, Reference>,
}

/// Where a value is found. As text it is `env:NAME` or `file:PATH`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Reference {
    /// In this environment variable.
    Env(String),
    /// In this file, without the white space around it.
    File(PathBuf),
}

impl Reference {
    /// The value as it is now.
    ///
    /// # Errors
    /// If there is none, or it is empty.
    pub fn read(&self) -> Result<String, Error> {
        let value = match self {
            Self::Env(name) => env::var(name).map_err(|_| "that variable is not set".to_owned()),
            Self::File(path) => read_trimmed(path).map_err(|error| error.to_string()),
        };
        let value = value
            .and_then(|text| if text.trim().is_empty() { Err("it is empty".to_owned()) } else { Ok(text) });
        value.map_err(|cause| ErrorKind::Unconfigured.because(format!("{self} can't be read: {cause}")))
    }
}

fn read_trimmed(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(adl_source::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    // The decoder's words could quote a byte of the secret.
    let text = adl_source::decode(&bytes).map_err(|_| io::Error::other("it is no text of at most 8 MiB"))?;
    Ok(text.trim().to_owned())
}

impl FromStr for Reference {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_name = |name: &str| {
            matches!(parse(&format!("${{{name}}}")).collect::<Vec<_>>()[..], [Piece::Variable(_)])
        };
        match text.split_once(':') {
            Some(("env", name)) if is_name(name) => Ok(Self::Env(name.to_owned())),
            Some(("file", path)) if !path.is_empty() => {
                Ok(Self::File(std::path::absolute(path).unwrap_or_else(|_| path.into())))
            }
            // It may be the secret itself, so it is not quoted.
            _ => Err(ErrorKind::Invalid
                .because("write `env:NAME` or `file:PATH` after the `=`, never the value itself")),
        }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Env(name) => write!(f, "env:{name}"),
            Self::File(path) => write!(f, "file:{}", path.display()),
        }
    }
}

pub(crate) type Resolver = dyn Fn(Option<&str>, &str) -> Option<String> + Send + Sync;

/// A shorter value would be found in ordinary words.
const SHORTEST_SECRET: usize = 6;

/// The variables of one run in one process. It remembers which values must not be stored or shown.
pub(crate) struct Variables {
    principal: Option<String>,
    referenced: BTreeMap<String, String>,
    resolver: Option<Arc<Resolver>>,
    /// Secret by where the definition uses them, whatever they are called.
    secret_names: Vec<String>,
    secrets: Mutex<Vec<(String, String)>>,
}

impl Variables {
    pub(crate) fn new(
        credentials: &Credentials,
        definition: &Definition,
        resolver: Option<Arc<Resolver>>,
    ) -> Result<Self, Error> {
        let read = |(name, reference): (&String, &Reference)| {
            Ok((
                name.clone(),
                reference.read().map_err(|error| error.kind().because(format!("for {name}, {error}")))?,
            ))
        };
        let referenced: BTreeMap<_, _> =
            credentials.references.iter().map(read).collect::<Result<_, Error>>()?;
        let servers = || definition.mcp.iter().flat_map(|mcp| mcp.servers());
        let headers = servers().flat_map(|server| server.headers.iter().flatten()).map(|(_, text)| &**text);
        let queries = servers().filter_map(|server| Some(server.url.as_ref()?.split_once('?')?.1));
        let bound = definition.tools.iter().filter_map(|tool| match &tool.binding {
            crate::Binding::Program { env, .. } => Some(env),
            _ => None,
        });
        let environments = servers().filter_map(|server| server.env.as_ref()).chain(bound).flatten();
        let named = environments.filter(|(name, _)| is_secret_name(name)).map(|(_, text)| &**text);
        let used = headers.chain(queries).chain(named).flat_map(parse).filter_map(|piece| match piece {
            Piece::Variable(name) => Some(name.to_owned()),
            _ => None,
        });
        let variables = Self {
            principal: credentials.principal.clone(),
            secret_names: used.chain(referenced.keys().cloned()).collect(),
            referenced,
            resolver,
            secrets: Mutex::default(),
        };
        variables.referenced.keys().for_each(|name| drop(variables.get(name)));
        Ok(variables)
    }

    pub(crate) fn principal(&self) -> Option<&str> {
        self.principal.as_deref()
    }

    /// By the run's reference, else from the embedder's resolver, else from the environment.
    pub(crate) fn get(&self, name: &str) -> Option<String> {
        let resolved = || self.resolver.as_ref()?(self.principal(), name);
        let value = self.referenced.get(name).cloned().or_else(resolved).or_else(|| env::var(name).ok())?;
        if value.trim().len() >= SHORTEST_SECRET
            && (self.secret_names.iter().any(|each| each == name) || is_secret_name(name))
        {
            let mut secrets = self.secrets.lock().unwrap_or_else(PoisonError::into_inner);
            let in_json = Value::from(&*value).to_string();
            let in_url: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
            for form in [value.trim(), &in_json[1..in_json.len() - 1], &in_url] {
                if !secrets.iter().any(|(known, _)| known == form) {
                    secrets.push((form.to_owned(), format!("${{{name}}}")));
                }
            }
            secrets.sort_by_key(|(secret, _)| usize::MAX - secret.len());
        }
        Some(value)
    }

    /// An override, for which empty means unset.
    pub(crate) fn setting(&self, name: &str) -> Option<String> {
        self.get(name).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    pub(crate) fn fill(&self, text: &str) -> Result<String, Error> {
        let piece = |piece| match piece {
            Piece::Variable(name) => self
                .get(name)
                .ok_or_else(|| ErrorKind::Unconfigured.because(format!("the variable {name} is not set"))),
            Piece::Text(text) | Piece::Malformed(text) => Ok(text.to_owned()),
        };
        parse(text).map(piece).collect()
    }

    /// `text`, with the placeholder in place of each secret that it repeats.
    pub(crate) fn hide(&self, text: &str) -> String {
        let secrets = self.secrets.lock().unwrap_or_else(PoisonError::into_inner);
        secrets.iter().fold(text.to_owned(), |text, (secret, name)| text.replace(secret, name))
    }

    pub(crate) fn hide_in(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.hide(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_in(item)),
            Value::Object(members) => {
                *members = std::mem::take(members)
                    .into_iter()
                    .map(|(key, value)| (self.hide(&key), value))
                    .collect();
                members.values_mut().for_each(|member| self.hide_in(member));
            }
            _ => {}
        }
    }
}
