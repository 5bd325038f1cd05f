//! Reading and comparing two ADL schemas: `cargo bench -p adl-conformance`.

use adl_conformance::schema::{self, Diff, Document};
use adl_schema::Revision;

fn compare(old: &str, new: &str) -> Diff {
    schema::diff(&Document::parse(old).unwrap(), &Document::parse(new).unwrap())
}

#[divan::bench]
fn equal() -> Diff {
    compare(Revision::V0_25_0.json(), Revision::V0_25_0.json())
}

#[divan::bench]
fn pinned_to_current() -> Diff {
    compare(Revision::V0_25_0.json(), Revision::Current.json())
}

/// Some fifty breaking changes, each with a witness.
#[divan::bench]
fn every_boolean_retyped(bencher: divan::Bencher) {
    let changed = Revision::V0_25_0.json().replace(r#""type": "boolean""#, r#""type": "string""#);
    bencher.bench(|| compare(Revision::V0_25_0.json(), &changed));
}

fn main() {
    divan::main();
}
