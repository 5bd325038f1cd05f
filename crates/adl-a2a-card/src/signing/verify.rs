//! Checking a card's signatures against trusted keys.

use adl_diagnostics::Pointer;

use super::{
    Algorithm, Form, Payload, PublicKey, SigningError, decode, encode, protected_header, signatures,
};
use crate::Value;

/// Each check hashes the whole card, so their number is bounded.
const MOST_SIGNATURES: usize = 64;

/// Why a signature does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// The entry is not a JWS.
    #[error("`protected` must be a JSON object with `alg`, and both it and `signature` unpadded base64url")]
    Malformed,
    /// `alg` is `none`.
    #[error("`alg` is `none`, which signs nothing")]
    NoAlgorithm,
    /// `alg` is an HMAC.
    #[error("a shared secret cannot show who signed a public card")]
    SharedSecret,
    /// `alg` is anything else that isn't an [`Algorithm`].
    #[error("the algorithm is not ES256, RS256 or EdDSA")]
    UnknownAlgorithm,
    /// The header has `crit`.
    #[error("`crit` demands a JWS extension that is not supported")]
    Critical,
    /// No key has its `kid`.
    #[error("none of the given keys has this `kid`")]
    UnknownKey,
    /// The key is for another algorithm.
    #[error("the key is of another type than the algorithm needs")]
    WrongKeyType,
    /// It matches neither payload.
    #[error("the card changed after signing, or another key signed it")]
    Mismatch,
    /// Too many signatures come before it.
    #[error("only the first {MOST_SIGNATURES} signatures are checked")]
    NotChecked,
}

/// The verdict on one entry of `signatures`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SignatureCheck {
    /// The algorithm that it claims.
    pub alg: Option<String>,
    /// The key that it claims.
    pub kid: Option<String>,
    /// Where it says that the key is. It is never fetched.
    pub jku: Option<String>,
    /// The forms whose payload it signs: both if they are the same bytes.
    pub outcome: Result<Vec<Form>, Rejection>,
    /// If it is valid, what the card holds that it doesn't cover.
    pub unsigned: Vec<Pointer>,
}

/// The verdict on a card.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// One for each entry of `signatures`, in order.
    pub signatures: Vec<SignatureCheck>,
}

impl Verification {
    /// Whether at least one signature is valid.
    pub fn is_verified(&self) -> bool {
        self.signatures.iter().any(|check| check.outcome.is_ok())
    }

    /// Whether a valid signature is over this form.
    pub fn covers(&self, form: Form) -> bool {
        self.over(form).is_some()
    }

    /// What no valid signature covers; `None` if none is valid.
    pub fn unsigned(&self) -> Option<&[Pointer]> {
        // The specification's form covers all that the SDK form does.
        Some(&self.over(Form::Spec).or_else(|| self.over(Form::Sdk))?.unsigned)
    }

    fn over(&self, form: Form) -> Option<&SignatureCheck> {
        self.signatures.iter().find(|check| check.outcome.as_ref().is_ok_and(|forms| forms.contains(&form)))
    }
}

/// Checks each signature against `keys`, and against no key that the card names or carries.
///
/// # Errors
/// If the card has no payload, or its `signatures` is not a list.
pub fn verify(card: &Value, keys: &[PublicKey]) -> Result<Verification, SigningError> {
    let payloads = [Payload::of(card, Form::Sdk)?, Payload::of(card, Form::Spec)?];
    let check = |(index, entry): (usize, &Value)| {
        let header = protected_header(entry).unwrap_or_default();
        let claim = |name| header.get(name).and_then(Value::as_str).map(str::to_owned);
        let matched = if index < MOST_SIGNATURES {
            matching(entry, &header, keys, &payloads)
        } else {
            Err(Rejection::NotChecked)
        };
        SignatureCheck {
            alg: claim("alg"),
            kid: claim("kid"),
            jku: claim("jku"),
            unsigned: matched.iter().flatten().last().map(|it| it.unsigned.clone()).unwrap_or_default(),
            outcome: matched.map(|payloads| payloads.iter().map(|payload| payload.form).collect()),
        }
    };
    Ok(Verification { signatures: signatures(card)?.iter().enumerate().map(check).collect() })
}

fn matching<'a>(
    entry: &Value,
    header: &Value,
    keys: &[PublicKey],
    payloads: &'a [Payload],
) -> Result<Vec<&'a Payload>, Rejection> {
    let algorithm = match header.get("alg").and_then(Value::as_str).ok_or(Rejection::Malformed)? {
        name if name.eq_ignore_ascii_case("none") => return Err(Rejection::NoAlgorithm),
        "HS256" | "HS384" | "HS512" => return Err(Rejection::SharedSecret),
        name => Algorithm::named(name).ok_or(Rejection::UnknownAlgorithm)?,
    };
    if header.get("crit").or_else(|| entry.at("/header/crit")).is_some() {
        return Err(Rejection::Critical);
    }
    let member = |name| entry.get(name).and_then(Value::as_str).ok_or(Rejection::Malformed);
    let protected = member("protected")?;
    let signature = decode(member("signature")?).ok_or(Rejection::Malformed)?;

    let kid = header.get("kid").and_then(Value::as_str);
    let mut candidates: Vec<&PublicKey> =
        keys.iter().filter(|key| kid.is_none() || key.kid.is_none() || key.kid.as_deref() == kid).collect();
    if candidates.is_empty() {
        return Err(Rejection::UnknownKey);
    }
    candidates.retain(|key| key.algorithm() == algorithm);
    if candidates.is_empty() {
        return Err(Rejection::WrongKeyType);
    }
    let is_signed = |payload: &&Payload| {
        let input = format!("{protected}.{}", encode(&payload.text));
        candidates.iter().any(|key| key.verifies(input.as_bytes(), &signature))
    };
    let matched: Vec<&Payload> = payloads.iter().filter(is_signed).collect();
    if matched.is_empty() { Err(Rejection::Mismatch) } else { Ok(matched) }
}
