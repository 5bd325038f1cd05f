//! Keys from PEM: PKCS#8, SEC1, PKCS#1, SPKI and X.509 certificates.

use pkcs8::der::asn1::{AnyRef, OctetStringRef};
use pkcs8::der::{Decode, Reader, SliceReader, Tag, Tagged};
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier, PrivateKeyInfo, SubjectPublicKeyInfoRef};

use super::key::{Algorithm, Entry, KeyError, Public};

const RSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
const ELLIPTIC_CURVE: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");
const P256: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.3.1.7");
const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");

/// Drops the parser's own message, which may quote the key.
fn damaged<E>(_: E) -> KeyError {
    KeyError::new("a PEM block is damaged")
}

pub(super) fn read(text: &str) -> Result<Vec<Result<Entry, KeyError>>, KeyError> {
    let blocks = ::pem::parse_many(text).map_err(damaged)?;
    Ok(blocks.iter().filter(|block| block.tag() != "EC PARAMETERS").map(entry).collect())
}

fn entry(block: &::pem::Pem) -> Result<Entry, KeyError> {
    if block.tag() == "ENCRYPTED PRIVATE KEY" || block.headers().get("DEK-Info").is_some() {
        return Err(KeyError::new("the key is encrypted; `openssl pkey -in FILE` prints it decrypted"));
    }
    let der = block.contents();
    match block.tag() {
        "PRIVATE KEY" => pkcs8(der),
        "EC PRIVATE KEY" => sec1(der, None),
        "RSA PRIVATE KEY" => rsa_private(der),
        "RSA PUBLIC KEY" => rsa_public(der).map(Entry::public),
        "PUBLIC KEY" => spki(&SubjectPublicKeyInfoRef::from_der(der).map_err(damaged)?),
        "CERTIFICATE" => spki(&certified_key(der).map_err(damaged)?),
        "OPENSSH PRIVATE KEY" => {
            Err(KeyError::new("OpenSSH keys are not supported; make a key with `openssl genpkey`"))
        }
        _ => Err(KeyError::new("the PEM block is not a private key, a public key or a certificate")),
    }
}

fn algorithm(identifier: &AlgorithmIdentifierRef<'_>) -> Result<Algorithm, KeyError> {
    match identifier.oid {
        RSA => Ok(Algorithm::Rs256),
        ED25519 => Ok(Algorithm::EdDsa),
        ELLIPTIC_CURVE if identifier.parameters_oid() == Ok(P256) => Ok(Algorithm::Es256),
        ELLIPTIC_CURVE => Err(KeyError::unsupported("the key's curve")),
        _ => Err(KeyError::unsupported("the key's algorithm")),
    }
}

fn pkcs8(der: &[u8]) -> Result<Entry, KeyError> {
    let info = PrivateKeyInfo::from_der(der).map_err(damaged)?;
    match algorithm(&info.algorithm)? {
        Algorithm::Es256 => sec1(info.private_key, Some(P256)),
        Algorithm::Rs256 => rsa_private(info.private_key),
        Algorithm::EdDsa => {
            Entry::ed25519(OctetStringRef::from_der(info.private_key).map_err(damaged)?.as_bytes())
        }
    }
}

fn sec1(der: &[u8], curve: Option<ObjectIdentifier>) -> Result<Entry, KeyError> {
    let key = sec1::EcPrivateKey::from_der(der).map_err(damaged)?;
    if key.parameters.and_then(sec1::EcParameters::named_curve).or(curve) != Some(P256) {
        return Err(KeyError::unsupported("the key's curve"));
    }
    let point = key.public_key.ok_or_else(|| {
        KeyError::new("the P-256 key is stored without its public half, which is needed here")
    })?;
    Entry::p256(key.private_key, point)
}

fn rsa_private(der: &[u8]) -> Result<Entry, KeyError> {
    let key = pkcs1::RsaPrivateKey::from_der(der).map_err(damaged)?;
    let public = Public::rsa(key.modulus.as_bytes(), key.public_exponent.as_bytes())?;
    Ok(Entry::rsa(public, ring::rsa::KeyPair::from_der(der).map_err(KeyError::rejected)))
}

fn rsa_public(der: &[u8]) -> Result<Public, KeyError> {
    let key = pkcs1::RsaPublicKey::from_der(der).map_err(damaged)?;
    Public::rsa(key.modulus.as_bytes(), key.public_exponent.as_bytes())
}

fn spki(info: &SubjectPublicKeyInfoRef<'_>) -> Result<Entry, KeyError> {
    let bytes = info.subject_public_key.raw_bytes();
    let public = match algorithm(&info.algorithm)? {
        Algorithm::Es256 => Public::p256(bytes),
        Algorithm::Rs256 => rsa_public(bytes),
        Algorithm::EdDsa => Public::ed25519(bytes),
    };
    public.map(Entry::public)
}

fn certified_key(der: &[u8]) -> pkcs8::der::Result<SubjectPublicKeyInfoRef<'_>> {
    let signed_part: AnyRef<'_> = SliceReader::new(AnyRef::from_der(der)?.value())?.decode()?;
    let mut fields = SliceReader::new(signed_part.value())?;
    // The serial number follows an optional version; then come algorithm, issuer, dates and subject.
    while fields.decode::<AnyRef<'_>>()?.tag() != Tag::Integer {}
    for _ in 0..4 {
        fields.decode::<AnyRef<'_>>()?;
    }
    fields.decode()
}
