use std::fs;
use std::path::Path;

use adl_a2a_card::Value;
use adl_a2a_card::signing::*;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, Ed25519KeyPair};
use serde_json::{Value as Json, json};

fn new_pem(algorithm: Algorithm) -> String {
    let random = ring::rand::SystemRandom::new();
    let der = match algorithm {
        Algorithm::Es256 => EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &random),
        _ => Ed25519KeyPair::generate_pkcs8(&random),
    };
    pem::encode(&pem::Pem::new("PRIVATE KEY", der.unwrap().as_ref()))
}

fn new_key(algorithm: Algorithm, kid: &str) -> SigningKey {
    SigningKey::parse(new_pem(algorithm), Some(kid)).unwrap()
}

fn card() -> Json {
    json!({"name": "Echo", "capabilities": {}, "x-team": "tides", "signatures": [],
        "securityRequirements": [{"schemes": {"bearer": {"list": []}}}]})
}

fn signed(card: Json, key: &SigningKey) -> Json {
    Json::from(&sign(&card.into(), key, None).unwrap().card)
}

fn outcomes(card: &Json, key: &SigningKey) -> Vec<Result<Vec<Form>, Rejection>> {
    let verification = verify(&card.clone().into(), &[key.public_key().clone()]).unwrap();
    verification.signatures.into_iter().map(|check| check.outcome).collect()
}

#[test]
fn both_forms_are_signed_and_each_says_what_it_leaves_out() {
    for algorithm in [Algorithm::Es256, Algorithm::EdDsa] {
        let key = new_key(algorithm, "a");
        let result = sign(&card().into(), &key, None).unwrap();
        assert_eq!(result.payloads[0].text, r#"{"name":"Echo"}"#);
        assert_eq!(result.payloads[0].unsigned, ["/capabilities", "/securityRequirements", "/x-team"]);
        assert_eq!(result.payloads[1].unsigned, ["/x-team"]);

        let mut card = Json::from(&result.card);
        assert_eq!(outcomes(&card, &key), [Ok(vec![Form::Sdk]), Ok(vec![Form::Spec])]);
        card["securityRequirements"] = json!([{}]);
        assert_eq!(outcomes(&card, &key), [Ok(vec![Form::Sdk]), Err(Rejection::Mismatch)]);
        card["name"] = "Other".into();
        assert_eq!(outcomes(&card, &key), [Err(Rejection::Mismatch), Err(Rejection::Mismatch)]);
    }
}

#[test]
fn signing_again_replaces_only_that_keys_signatures() {
    let (a, b) = (new_key(Algorithm::EdDsa, "a"), new_key(Algorithm::Es256, "b"));
    let card = signed(signed(signed(json!({"name": "Echo"}), &a), &b), &a);
    assert_eq!(outcomes(&card, &a), [Err(Rejection::UnknownKey), Ok(vec![Form::Sdk, Form::Spec])]);
    assert!(outcomes(&card, &b)[0].is_ok());
}

#[test]
fn unacceptable_headers_are_rejected_each_for_its_reason() {
    let key = new_key(Algorithm::EdDsa, "a");
    for (header, rejection) in [
        (r#"{"alg":"none","kid":"a"}"#, Rejection::NoAlgorithm),
        (r#"{"alg":"HS256","kid":"a"}"#, Rejection::SharedSecret),
        (r#"{"alg":"PS256","kid":"a"}"#, Rejection::UnknownAlgorithm),
        (r#"{"alg":"ES256","kid":"a"}"#, Rejection::WrongKeyType),
        (r#"{"alg":"EdDSA","kid":"a","crit":["exp"]}"#, Rejection::Critical),
        (r#"{"alg":"none","alg":"EdDSA"}"#, Rejection::Malformed),
        (r#"{"alg":"EdDSA"}"#, Rejection::Mismatch),
        ("[]", Rejection::Malformed),
    ] {
        let mut card = signed(json!({"name": "Echo"}), &key);
        card["signatures"][0]["protected"] = URL_SAFE_NO_PAD.encode(header).into();
        assert_eq!(outcomes(&card, &key), [Err(rejection)], "{header}");
    }
}

#[test]
fn a_member_cannot_be_shadowed_under_its_other_spelling() {
    let payload = |card: Json| Payload::of(&card.into(), Form::Sdk).map(|payload| payload.text);
    assert_eq!(payload(json!({"icon_url": "a"})).unwrap(), r#"{"iconUrl":"a"}"#);
    assert!(matches!(payload(json!({"iconUrl": "a", "icon_url": "b"})), Err(SigningError::Ambiguous(_))));
}

#[test]
fn old_cards_and_unsafe_jku_are_not_signed() {
    let key = new_key(Algorithm::EdDsa, "a");
    for (card, place) in [
        (json!({"url": "https://example.com"}), "/url"),
        (json!({"skills": [{"security": [{"k": []}]}]}), "/skills/0/security"),
        (json!({"securitySchemes": {"k": {"type": "http"}}}), "/securitySchemes/k"),
    ] {
        assert!(matches!(sign(&card.into(), &key, None), Err(SigningError::Legacy(at)) if at == place));
    }
    assert_eq!(sign(&card().into(), &key, Some("http://example.com/jwks")), Err(SigningError::BadJku));
}

#[test]
fn the_default_kid_is_the_thumbprint() {
    // The public key of RFC 8037, appendix A.
    let jwk = r#"{"kty":"OKP","crv":"Ed25519","x":"11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo"}"#;
    assert_eq!(PublicKey::parse_all(jwk).unwrap()[0].kid(), "kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k");
    assert!(SigningKey::parse(jwk, None).unwrap_err().to_string().contains("only a public key"));
}

#[test]
fn bad_key_files_get_a_reason_that_quotes_nothing() {
    let good = new_pem(Algorithm::Es256);
    let body = good.lines().nth(2).unwrap();
    for (file, reason) in [
        (String::new(), "found no key"),
        (good.replace("PRIVATE", "ENCRYPTED PRIVATE"), "encrypted"),
        (good.replace(body, &body[4..]), "damaged"),
        (good.repeat(2), "several keys"),
        (json!({"kty": "oct", "k": body}).to_string(), "shared secret"),
        (format!("{{\"d\": x{body}}}"), "not valid JSON"),
    ] {
        let message = SigningKey::parse(file, None).unwrap_err().to_string();
        assert!(message.contains(reason) && !message.contains(&body[8..16]), "{message}");
    }
    assert_eq!(
        format!("{:?}", SigningKey::parse(&good, Some("a")).unwrap()),
        r#"SigningKey { public: PublicKey { kid: "a", algorithm: Es256 }, .. }"#
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_vectors_get_their_payloads_and_verdicts() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/a2a/signed");
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let keys = PublicKey::parse_all(read("jwks.json")).unwrap();
    let payloads: Json = serde_json::from_str(&read("payloads.json")).unwrap();
    let index = read("INDEX.tsv");
    assert_eq!(index.lines().count() - 1, payloads.as_object().unwrap().len());
    for row in index.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let (name, card): (_, Value) = (cells[0], adl_source::read(read(cells[0])).unwrap());
        let verification = verify(&card, &keys).unwrap();
        for (form, verdict) in [(Form::Sdk, cells[3]), (Form::Spec, cells[4])] {
            assert_eq!(Payload::of(&card, form).unwrap().text, payloads[name][form.as_str()], "{name}");
            assert_eq!(verification.covers(form), verdict == "yes", "{name} {form:?}");
        }
        if name == "added-unknown-member.json" {
            assert_eq!(verification.unsigned().unwrap(), ["/url"]);
        }
    }
}
