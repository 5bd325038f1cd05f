//! The operator's list of callers.

use std::collections::BTreeMap;

use adl_host::{Credentials, Reference};
use serde::{Deserialize, Deserializer};

use crate::Error;

const VERSION: u64 = 1;
const NO_REFERENCE: &str = "write `env:NAME` or `file:PATH`, never the value itself";

/// Callers by name, each with references to its secrets and to its credentials for MCP servers.
///
/// ```
/// adl_serve::Callers::parse("
/// version: 1
/// callers:
///   alice:
///     secrets: {apiKey: env:ALICE_KEY}
///     credentials: {SHOP_TOKEN: file:/run/secrets/alice-shop}
/// ")?;
/// # Ok::<(), adl_serve::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Callers(pub(crate) BTreeMap<String, Caller>);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a mapping with `secrets` or `credentials`")]
pub(crate) struct Caller {
    /// By the name of a security scheme.
    pub(crate) secrets: BTreeMap<String, Written>,
    /// By the name of a `${NAME}`.
    credentials: BTreeMap<String, Written>,
}

#[derive(Clone, Debug)]
pub(crate) struct Written(pub(crate) Reference);

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Read as any value, since a complaint about its type would quote it.
        let text = adl_source::Value::deserialize(deserializer)?;
        text.as_str()
            .unwrap_or_default()
            .parse()
            .map(Self)
            .map_err(|_| serde::de::Error::custom(NO_REFERENCE))
    }
}

impl Callers {
    /// Reads the list, in YAML or JSON.
    ///
    /// # Errors
    /// With the line of the first fault, such as a secret in place of a reference.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            version: u64,
            callers: BTreeMap<String, Caller>,
        }
        let file: File = adl_source::read(bytes).map_err(|error| {
            // After a name such as `apiKey: `, the advice would be masked as a secret.
            Error::new(
                error
                    .to_string()
                    .replace(&format!(": {NO_REFERENCE}"), &format!(" is no reference; {NO_REFERENCE}")),
            )
        })?;
        if file.version != VERSION {
            return Err(Error::new(format!(
                "it has version {}, and this adl reads version {VERSION}",
                file.version
            )));
        }
        Ok(Self(file.callers))
    }

    pub(crate) fn credentials(&self, principal: Option<&str>) -> Credentials {
        let mut credentials = Credentials::default();
        credentials.principal = principal.map(str::to_owned);
        let listed =
            principal.and_then(|name| self.0.get(name)).into_iter().flat_map(|caller| &caller.credentials);
        credentials.references =
            listed.map(|(name, Written(reference))| (name.clone(), reference.clone())).collect();
        credentials
    }
}
