//! Keys from a JWK or a JWKS (RFC 7517).

use ring::rsa::{KeyPair, KeyPairComponents, PublicKeyComponents};

use super::key::{Algorithm, Entry, KeyError, Public};
use super::{decode, read_json};
use crate::Value;

pub(super) fn read(text: &str) -> Result<Vec<Result<Entry, KeyError>>, KeyError> {
    // The parser's own message may quote the text.
    let root = read_json(text.as_bytes()).map_err(|error| {
        KeyError::new(format!("not valid JSON at line {}, column {}", error.line(), error.column()))
    })?;
    let keys = root.get("keys").and_then(Value::as_array).map_or(std::slice::from_ref(&root), Vec::as_slice);
    Ok(keys.iter().map(entry).collect())
}

fn entry(jwk: &Value) -> Result<Entry, KeyError> {
    let text = |name| jwk.get(name).and_then(Value::as_str);
    let mut entry = match (text("kty"), text("crv")) {
        (Some("EC"), Some("P-256")) => p256(jwk)?,
        (Some("OKP"), Some("Ed25519")) => ed25519(jwk)?,
        (Some("RSA"), _) => rsa(jwk)?,
        (Some("EC" | "OKP"), _) => return Err(KeyError::unsupported("the key's curve")),
        (Some("oct"), _) => return Err(KeyError::unsupported("a shared secret")),
        (Some(_), _) => return Err(KeyError::unsupported("the key's `kty`")),
        (None, _) => return Err(KeyError::new("not a JWK or a JWKS: `kty` is missing")),
    };
    let is_for_signatures = |operation: &Value| matches!(operation.as_str(), Some("sign" | "verify"));
    if text("use").is_some_and(|purpose| purpose != "sig")
        || jwk.get("key_ops").and_then(Value::as_array).is_some_and(|all| !all.iter().any(is_for_signatures))
    {
        return Err(KeyError::new("the key's `use` or `key_ops` says that it is not for signatures"));
    }
    let algorithm = entry.public.algorithm();
    if text("alg").is_some_and(|name| Algorithm::named(name) != Some(algorithm)) {
        let name = algorithm.as_str();
        return Err(KeyError::new(format!("the key's `alg` is not {name}, the one supported for its type")));
    }
    entry.public.kid = text("kid").filter(|kid| !kid.is_empty()).map(str::to_owned);
    Ok(entry)
}

fn bytes(jwk: &Value, name: &str) -> Result<Vec<u8>, KeyError> {
    let decoded = jwk.get(name).and_then(Value::as_str).and_then(|text| decode(text.trim_end_matches('=')));
    decoded.ok_or_else(|| KeyError::new(format!("the key's `{name}` is missing or is not base64url")))
}

fn p256(jwk: &Value) -> Result<Entry, KeyError> {
    // Some writers drop leading zeros.
    let padded = |name| bytes(jwk, name).map(|it| [vec![0; 32_usize.saturating_sub(it.len())], it].concat());
    let point = [vec![4], padded("x")?, padded("y")?].concat();
    match jwk.get("d") {
        Some(_) => Entry::p256(&padded("d")?, &point),
        None => Public::p256(&point).map(Entry::public),
    }
}

fn ed25519(jwk: &Value) -> Result<Entry, KeyError> {
    let public = Public::ed25519(&bytes(jwk, "x")?)?;
    if jwk.get("d").is_none() {
        return Ok(Entry::public(public));
    }
    let entry = Entry::ed25519(&bytes(jwk, "d")?)?;
    if entry.public.material != public {
        return Err(KeyError::new("the key's `x` and `d` do not belong together"));
    }
    Ok(entry)
}

fn rsa(jwk: &Value) -> Result<Entry, KeyError> {
    let number = |name| -> Result<Vec<u8>, KeyError> {
        Ok(bytes(jwk, name)?.into_iter().skip_while(|byte| *byte == 0).collect())
    };
    let public = Public::rsa(&number("n")?, &number("e")?)?;
    if jwk.get("d").is_none() {
        return Ok(Entry::public(public));
    }
    let pair = || {
        KeyPair::from_components(&KeyPairComponents {
            public_key: PublicKeyComponents { n: number("n")?, e: number("e")? },
            d: number("d")?,
            p: number("p")?,
            q: number("q")?,
            dP: number("dp")?,
            dQ: number("dq")?,
            qInv: number("qi")?,
        })
        .map_err(KeyError::rejected)
    };
    Ok(Entry::rsa(public, pair()))
}
