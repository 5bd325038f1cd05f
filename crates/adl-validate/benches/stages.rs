//! What each stage of validating costs, over the example manifests.

use adl_diagnostics::format::{Format, Renderer};
use adl_schema::Schema;
use adl_source::Source;
use adl_validate::Validator;
use divan::{Bencher, black_box};

const FILES: [&str; 4] = [
    include_str!("../../../examples/go-cloudrun.yaml"),
    include_str!("../../../examples/go-kubernetes.yaml"),
    include_str!("../../../examples/rust-development.yaml"),
    include_str!("../../../examples/typescript-vercel.yaml"),
];

fn main() {
    divan::main();
}

fn on_trees<T>(bencher: Bencher, stage: impl Fn(adl_source::Node<'_>) -> T) {
    let sources = FILES.map(Source::parse);
    bencher.bench_local(|| sources.each_ref().map(|source| stage(black_box(source).document().unwrap())));
}

#[divan::bench]
fn parse_by_the_fast_path() -> [Source; 4] {
    black_box(FILES).map(Source::parse)
}

#[divan::bench]
fn parse_by_the_full_parser(bencher: Bencher) {
    // The fast path refuses a tab before it has read anything.
    let texts = FILES.map(|text| format!("#\t\n{text}"));
    bencher.bench_local(|| black_box(&texts).each_ref().map(Source::parse));
}

#[divan::bench]
fn schema(bencher: Bencher) {
    let schema = Schema::default();
    on_trees(bencher, |root| schema.accepts(root));
}

#[divan::bench]
fn schema_and_unknown_keys(bencher: Bencher) {
    let schema = Schema::default();
    on_trees(bencher, |root| schema.lint(root).len());
}

#[divan::bench]
fn secrets(bencher: Bencher) {
    on_trees(bencher, |root| root.secrets().len());
}

#[divan::bench]
fn all_stages(bencher: Bencher) {
    let validator = Validator::new();
    bencher.bench_local(|| black_box(FILES).map(|text| validator.validate(text)));
}

#[divan::bench]
fn render_three_findings(bencher: Bencher) {
    let validation = Validator::new().validate(include_str!("../../../examples/mistakes/agent.yaml"));
    let renderer = Renderer::new(Format::Human);
    bencher.bench_local(|| renderer.render("agent.yaml", black_box(validation.report())));
}
