//! Any bytes give findings that render in every format.

#![no_main]

use adl_validate::{Purpose, Validator};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let validation = Validator::new().purpose(Purpose::Generate).replacements(true).validate(bytes);
    adl_fuzz::check_report(validation.report());
    let fixes = validation.diagnostics().iter().filter_map(|found| found.fix.as_ref());
    for replacement in fixes.flat_map(|fix| &fix.replacements) {
        assert!(validation.source().text().get(replacement.span.range()).is_some(), "{replacement:?}");
    }
});
