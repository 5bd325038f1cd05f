//! Fixing comes to an end, and harms no file.

#![no_main]

use adl_validate::{FixOptions, Target, Validator};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let validator = Validator::new();
    let before = validator.validate(bytes);
    for options in [FixOptions::new(), FixOptions::new().guesses(true).target(Target::V0_28_0)] {
        let fixed = validator.fix(bytes, &options);
        assert_eq!(fixed.is_changed(), fixed.bytes() != bytes, "{fixed:?}");
        assert!(!fixed.skipped().iter().any(|left| left.reason.contains("come to an end")), "{fixed:?}");
        if !fixed.is_changed() {
            continue;
        }
        let after = validator.validate(fixed.bytes());
        let [_, text] = fixed.masked_texts();
        assert!(before.source().problems().is_empty(), "changed a file that does not parse: {text:?}");
        assert!(after.source().problems().is_empty(), "no longer parses: {text:?}");
        assert!(after.is_valid() || !before.is_valid(), "no longer valid: {text:?}");
        assert_eq!(validator.fix(fixed.bytes(), &options).applied(), [], "more to fix in {text:?}");
    }
});
