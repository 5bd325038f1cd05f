//! Cards validate, migrate once and for all, and verify when we signed them.

#![no_main]

use std::slice;
use std::sync::LazyLock;

use adl_a2a_card::signing::{PublicKey, SigningKey, sign, verify};
use adl_a2a_card::{MigrateOptions, Value, migrate, read_value, validate};

/// The public example key of RFC 8037.
static KEY: LazyLock<SigningKey> = LazyLock::new(|| {
    let jwk = r#"{"kty": "OKP", "crv": "Ed25519", "d": "nWGxne_9WmC6hEr0kuwsxERJxWl7MmkZcDusAxyuf2A",
        "x": "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo"}"#;
    SigningKey::parse(jwk, Some("fuzz")).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let report = validate(bytes);
    adl_fuzz::check_report(&report);
    let _ = PublicKey::parse_all(bytes);
    let Ok(card) = read_value(bytes) else { return };
    for (compat, version) in [(false, None), (true, Some("1.0"))] {
        let mut options = MigrateOptions::default();
        options.compat = compat;
        options.protocol_version = version.map(str::to_owned);
        let once = migrate(&card, &options).card;
        assert_eq!(migrate(&once, &options).card, once, "a second migration changed it");
        assert!(!report.is_valid() || validate(once.to_json()).is_valid(), "no longer valid: {once}");
    }
    check_signing(&card);
});

fn check_signing(card: &Value) {
    let is_verified =
        |card: &Value| verify(card, slice::from_ref(KEY.public_key())).is_ok_and(|found| found.is_verified());
    assert!(!is_verified(card), "verified, though no seed is signed with this key");
    let Ok(signed) = sign(card, &KEY, None) else { return };
    assert!(is_verified(&signed.card), "our own signature is refused: {}", signed.card);
    let mut members = signed.card.as_object().unwrap().clone();
    let name = format!("not {:?}", members.get("name"));
    members.insert("name".to_owned(), Value::String(name));
    assert!(!is_verified(&Value::Object(members)), "verified under another name");
}
