//! The strategies of `adl-model` keep their promise.

use adl_model::{Manifest, strategies};
use adl_validate::validate;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn manifests_round_trip(manifest in strategies::manifest()) {
        prop_assert_eq!(&Manifest::parse(manifest.to_yaml())?, &manifest);
        prop_assert_eq!(&Manifest::parse(manifest.to_json())?, &manifest);
    }

    #[test]
    fn texts_are_valid(text in strategies::manifest_text()) {
        let validation = validate(&text);
        prop_assert!(validation.is_valid(), "{:?}", crate::summary(&validation));
    }
}
