//! What the schema accepts loads into the model, which loses nothing.

#![no_main]

use adl_model::Manifest;
use adl_source::Source;
use adl_validate::Schema;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::parse(bytes);
    let Ok(root) = source.document() else { return };
    if !Schema::default().accepts(root) {
        assert!(!adl_validate::validate(bytes).is_valid(), "valid, though the schema refuses it");
        return;
    }
    let manifest = Manifest::parse(bytes).expect("the schema accepts it");
    assert!(adl_fuzz::same_value(&manifest.to_value(), &root.to_value()), "became {}", manifest.to_json());
    for text in [manifest.to_yaml(), manifest.to_json()] {
        assert_eq!(Manifest::parse(&text).as_ref(), Ok(&manifest), "written as {text:?}");
    }
});
