//! Whatever the fast path takes, it reads as the full parser does.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = str::from_utf8(bytes)
        && let Err(difference) = adl_source::compare_parsers(text)
    {
        panic!("{difference}");
    }
});
