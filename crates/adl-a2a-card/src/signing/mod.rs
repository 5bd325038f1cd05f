//! JSON Web Signatures over a card: ES256, RS256 and EdDSA.
//!
//! The A2A specification and the official SDKs build different payloads from one card; see
//! [`Form`]. [`sign`] signs both where they differ, and [`verify`] accepts either.
//! Nothing here reads a file or fetches a key. Signing uses the system's random numbers.
//!
//! ```no_run
//! use adl_a2a_card::signing::{SigningKey, sign, verify};
//!
//! let card = adl_a2a_card::read_value(std::fs::read("agent-card.json")?.as_slice())?;
//! let key = SigningKey::parse(std::fs::read("key.pem")?, None)?;
//! let signed = sign(&card, &key, None)?;
//! assert!(verify(&signed.card, &[key.public_key().clone()])?.is_verified());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod jwk;
mod key;
mod payload;
mod pem;
mod sign;
mod verify;

use adl_diagnostics::Pointer;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

pub use key::{Algorithm, KeyError, PublicKey, SigningKey, jwks};
pub use payload::{Form, Payload};
pub use sign::{Signed, sign};
pub use verify::{Rejection, SignatureCheck, Verification, verify};

/// Why a card cannot be signed, or has no payload to verify.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SigningError {
    /// The card is some other JSON value.
    #[error("a card must be a JSON object")]
    NotAnObject,
    /// A field is there in both camelCase and snake_case, and readers differ on which counts.
    #[error("{0} repeats a member under its other spelling; remove one of the two")]
    Ambiguous(Pointer),
    /// `signatures` is not a list.
    #[error("/signatures must be a list")]
    SignaturesNotAList,
    /// A pre-1.0 member has no v1.0 counterpart, so what it says would go unsigned.
    #[error("{0} is from before A2A 1.0, and no signature would cover it; migrate the card first")]
    Legacy(Pointer),
    /// The `jku` is not one that may be published.
    #[error("`jku` must be an https URL with no credentials in it")]
    BadJku,
    /// The key did not yield a signature.
    #[error("signing failed: the key is inconsistent, or the system gave no random numbers")]
    Failed,
}

fn encode(bytes: impl AsRef<[u8]>) -> String {
    URL_SAFE_NO_PAD.encode(bytes)
}

fn decode(text: &str) -> Option<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(text).ok()
}

/// Strict JSON, in which a repeated key is an error.
fn read_json(bytes: &[u8]) -> Result<crate::Value, crate::ReadError> {
    Ok(adl_source::Source::parse_as(bytes, adl_source::Syntax::Json).document()?.to_value())
}

fn object<'a>(members: impl IntoIterator<Item = (&'a str, String)>) -> crate::Value {
    crate::Value::Object(members.into_iter().map(|(key, text)| (key.to_owned(), text.into())).collect())
}

/// The members of an entry's protected header.
fn protected_header(entry: &crate::Value) -> Option<crate::Value> {
    let header = read_json(&decode(entry.get("protected")?.as_str()?)?).ok()?;
    header.as_object().is_some().then_some(header)
}

fn signatures(card: &crate::Value) -> Result<&[crate::Value], SigningError> {
    match card.get("signatures") {
        None | Some(crate::Value::Null) => Ok(&[]),
        Some(crate::Value::Array(entries)) => Ok(entries),
        Some(_) => Err(SigningError::SignaturesNotAList),
    }
}
