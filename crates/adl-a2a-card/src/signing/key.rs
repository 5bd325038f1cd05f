//! Public and private keys, whichever file format they came in.

use std::fmt;

use ring::rand::SystemRandom;
use ring::signature::{self as crypto, KeyPair as _, UnparsedPublicKey};

use super::{encode, jwk, object, pem};
use crate::Value;

/// A JWS algorithm. Each kind of key has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// ECDSA on P-256 with SHA-256.
    Es256,
    /// RSA PKCS#1 v1.5 with SHA-256.
    Rs256,
    /// Ed25519.
    EdDsa,
}

impl Algorithm {
    /// Its name in a JWS header.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Es256 => "ES256",
            Self::Rs256 => "RS256",
            Self::EdDsa => "EdDSA",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "ES256" => Some(Self::Es256),
            "RS256" => Some(Self::Rs256),
            "EdDSA" | "Ed25519" => Some(Self::EdDsa),
            _ => None,
        }
    }
}

/// Why a key file is of no use. It never quotes key material.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct KeyError(String);

impl KeyError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(super) fn unsupported(what: &str) -> Self {
        Self(format!("{what} is not supported; use a P-256, RSA or Ed25519 key"))
    }

    pub(super) fn rejected(reason: ring::error::KeyRejected) -> Self {
        Self(format!("the private key is damaged or unusable ({reason})"))
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Public {
    /// An uncompressed point: the byte 4, then x and y.
    P256(Vec<u8>),
    Rsa {
        n: Vec<u8>,
        e: Vec<u8>,
    },
    Ed25519(Vec<u8>),
}

impl Public {
    pub(super) fn p256(point: &[u8]) -> Result<Self, KeyError> {
        match point {
            [4, coordinates @ ..] if coordinates.len() == 64 => Ok(Self::P256(point.to_vec())),
            _ => Err(KeyError::new("the P-256 public key is not an uncompressed point of 64 bytes")),
        }
    }

    pub(super) fn rsa(n: &[u8], e: &[u8]) -> Result<Self, KeyError> {
        let trim = |number: &[u8]| number.iter().copied().skip_while(|byte| *byte == 0).collect::<Vec<_>>();
        let n = trim(n);
        let bits = n.first().map_or(0, |first| n.len() * 8 - first.leading_zeros() as usize);
        if !(2048..=8192).contains(&bits) {
            return Err(KeyError(format!("the RSA key has {bits} bits; it needs 2048 to 8192")));
        }
        Ok(Self::Rsa { n, e: trim(e) })
    }

    pub(super) fn ed25519(bytes: &[u8]) -> Result<Self, KeyError> {
        if bytes.len() != 32 {
            return Err(KeyError::new("the Ed25519 public key is not 32 bytes long"));
        }
        Ok(Self::Ed25519(bytes.to_vec()))
    }

    pub(super) fn algorithm(&self) -> Algorithm {
        match self {
            Self::P256(_) => Algorithm::Es256,
            Self::Rsa { .. } => Algorithm::Rs256,
            Self::Ed25519(_) => Algorithm::EdDsa,
        }
    }

    /// The JWK's members that a thumbprint covers, in the order in which it covers them.
    fn members(&self) -> Vec<(&'static str, String)> {
        match self {
            Self::P256(point) => {
                let (x, y) = point[1..].split_at(32);
                vec![("crv", "P-256".into()), ("kty", "EC".into()), ("x", encode(x)), ("y", encode(y))]
            }
            Self::Rsa { n, e } => vec![("e", encode(e)), ("kty", "RSA".into()), ("n", encode(n))],
            Self::Ed25519(x) => vec![("crv", "Ed25519".into()), ("kty", "OKP".into()), ("x", encode(x))],
        }
    }
}

pub(super) enum Private {
    P256(crypto::EcdsaKeyPair),
    Rsa(crypto::RsaKeyPair),
    Ed25519(crypto::Ed25519KeyPair),
}

/// One key in a file. A private half that cannot sign still leaves a public half that verifies.
pub(super) struct Entry {
    pub(super) public: PublicKey,
    pub(super) private: Option<Result<Private, KeyError>>,
}

impl Entry {
    pub(super) fn public(material: Public) -> Self {
        Self { public: PublicKey { kid: None, material }, private: None }
    }

    pub(super) fn p256(scalar: &[u8], point: &[u8]) -> Result<Self, KeyError> {
        let algorithm = &crypto::ECDSA_P256_SHA256_FIXED_SIGNING;
        let pair = crypto::EcdsaKeyPair::from_private_key_and_public_key(
            algorithm,
            scalar,
            point,
            &SystemRandom::new(),
        );
        let private = Some(pair.map(Private::P256).map_err(KeyError::rejected));
        Ok(Self { private, ..Self::public(Public::p256(point)?) })
    }

    pub(super) fn ed25519(seed: &[u8]) -> Result<Self, KeyError> {
        let pair = crypto::Ed25519KeyPair::from_seed_unchecked(seed).map_err(KeyError::rejected)?;
        let public = Self::public(Public::ed25519(pair.public_key().as_ref())?);
        Ok(Self { private: Some(Ok(Private::Ed25519(pair))), ..public })
    }

    pub(super) fn rsa(public: Public, pair: Result<crypto::RsaKeyPair, KeyError>) -> Self {
        let pair = match &public {
            Public::Rsa { n, .. } if ![256, 384, 512].contains(&n.len()) => {
                Err(KeyError::new("an RSA key that signs needs 2048, 3072 or 4096 bits"))
            }
            _ => pair,
        };
        Self { private: Some(pair.map(Private::Rsa)), ..Self::public(public) }
    }
}

/// A file's usable keys, at least one. Others are passed over, as in any key set.
fn read(bytes: &[u8]) -> Result<Vec<Entry>, KeyError> {
    let text = adl_source::decode(bytes).unwrap_or_default();
    let entries = if text.trim_start().starts_with('{') { jwk::read(&text)? } else { pem::read(&text)? };
    let first_fault = entries.iter().find_map(|entry| entry.as_ref().err()).cloned();
    let usable: Vec<Entry> = entries.into_iter().flatten().collect();
    if usable.is_empty() {
        return Err(
            first_fault.unwrap_or_else(|| KeyError::new("found no key; expected PEM, a JWK or a JWKS"))
        );
    }
    Ok(usable)
}

/// A key that verifies.
#[derive(Clone, PartialEq, Eq)]
pub struct PublicKey {
    pub(super) kid: Option<String>,
    pub(super) material: Public,
}

impl PublicKey {
    /// Every usable key in a PEM, JWK or JWKS file. A private key gives its public half, and a
    /// certificate its key, with no check of its dates or issuer.
    ///
    /// # Errors
    /// If there is no usable key.
    pub fn parse_all(bytes: impl AsRef<[u8]>) -> Result<Vec<Self>, KeyError> {
        Ok(read(bytes.as_ref())?.into_iter().map(|entry| entry.public).collect())
    }

    /// Names the key. A named key verifies only signatures that give this `kid`, or none.
    #[must_use]
    pub fn with_kid(mut self, kid: impl Into<String>) -> Self {
        self.kid = Some(kid.into());
        self
    }

    /// The key's name, or else its RFC 7638 thumbprint.
    pub fn kid(&self) -> String {
        self.kid.clone().unwrap_or_else(|| {
            let members = object(self.material.members()).to_string();
            encode(ring::digest::digest(&ring::digest::SHA256, members.as_bytes()))
        })
    }

    /// The algorithm that it is for.
    pub fn algorithm(&self) -> Algorithm {
        self.material.algorithm()
    }

    /// Whether `signature`, as JWS writes one, is this key's over `message`.
    pub fn verifies(&self, message: &[u8], signature: &[u8]) -> bool {
        match &self.material {
            Public::P256(point) => {
                UnparsedPublicKey::new(&crypto::ECDSA_P256_SHA256_FIXED, point).verify(message, signature)
            }
            Public::Rsa { n, e } => crypto::RsaPublicKeyComponents { n, e }.verify(
                &crypto::RSA_PKCS1_2048_8192_SHA256,
                message,
                signature,
            ),
            Public::Ed25519(x) => UnparsedPublicKey::new(&crypto::ED25519, x).verify(message, signature),
        }
        .is_ok()
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicKey").field("kid", &self.kid()).field("algorithm", &self.algorithm()).finish()
    }
}

/// The JSON Web Key Set to publish for these keys.
pub fn jwks(keys: &[PublicKey]) -> Value {
    let jwk = |key: &PublicKey| {
        let about = [("kid", key.kid()), ("use", "sig".into()), ("alg", key.algorithm().as_str().into())];
        object(about.into_iter().chain(key.material.members()))
    };
    Value::Object([("keys".to_owned(), Value::Array(keys.iter().map(jwk).collect()))].into())
}

/// A key that signs. Its private half cannot be read back or printed.
pub struct SigningKey {
    public: PublicKey,
    private: Private,
}

impl SigningKey {
    /// The private key in a PEM (PKCS#8, SEC1 or PKCS#1), JWK or JWKS file.
    /// `kid` picks one of several, or names the only one.
    ///
    /// # Errors
    /// If the key is encrypted, damaged or of another kind, or there isn't exactly one to use.
    pub fn parse(bytes: impl AsRef<[u8]>, kid: Option<&str>) -> Result<Self, KeyError> {
        if kid == Some("") {
            return Err(KeyError::new("a key id cannot be empty"));
        }
        let mut entries = read(bytes.as_ref())?;
        let is_named = |entry: &Entry| Some(entry.public.kid().as_str()) == kid;
        let privates = entries.iter().filter(|entry| entry.private.is_some()).count();
        if privates > 1 || entries.iter().any(is_named) {
            entries.retain(is_named);
            if entries.len() != 1 {
                return Err(KeyError::new("the file holds several keys; choose one by its key id"));
            }
        }
        let (public, private) = entries
            .into_iter()
            .find_map(|entry| Some((entry.public, entry.private?)))
            .ok_or_else(|| KeyError::new("found only a public key; signing needs the private one"))?;
        let kid = kid.map_or_else(|| public.kid(), str::to_owned);
        Ok(Self { public: public.with_kid(kid), private: private? })
    }

    /// The half to publish, under the `kid` that signatures will give.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    pub(super) fn sign(&self, message: &[u8]) -> Option<Vec<u8>> {
        let random = SystemRandom::new();
        match &self.private {
            Private::P256(pair) => Some(pair.sign(&random, message).ok()?.as_ref().to_vec()),
            Private::Ed25519(pair) => Some(pair.sign(message).as_ref().to_vec()),
            Private::Rsa(pair) => {
                let mut signature = vec![0; pair.public().modulus_len()];
                pair.sign(&crypto::RSA_PKCS1_SHA256, &random, message, &mut signature).ok()?;
                Some(signature)
            }
        }
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}
