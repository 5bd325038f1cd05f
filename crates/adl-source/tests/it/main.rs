//! Reading, as a caller sees it.

mod edit_corpus;
mod edit_properties;
mod editing;
mod fast_path;
mod faults;
mod properties;
mod reading;

use adl_source::Source;

/// Each finding as `line:column: severity[rule]: message`.
fn findings(bytes: impl AsRef<[u8]>) -> Vec<String> {
    Source::parse(bytes).report(Vec::new()).build().diagnostics().iter().map(ToString::to_string).collect()
}

fn json(bytes: impl AsRef<[u8]>) -> String {
    Source::parse(bytes).document().unwrap().to_value().to_string()
}
