//! Rendering the full test project: `cargo bench -p adl-codegen`.

use adl_codegen::{RenderOptions, render};

const LANGUAGES: [&str; 3] = [
    "go: {module: example.com/tides, version: '1.26.4'}",
    "rust: {packageName: tides, version: '1.95.0', edition: '2024'}",
    "typescript: {packageName: tides, nodeVersion: '24'}",
];

#[divan::bench(args = LANGUAGES)]
fn full_project(bencher: divan::Bencher, language: &str) {
    let text = include_str!("../e2e/manifests/full.yaml").replacen(
        "\nspec:\n",
        &format!("\nspec:\n  language: {{{language}}}\n"),
        1,
    );
    let manifest = adl_validate::validate(text).into_result().unwrap();
    bencher.bench(|| render(&manifest, &RenderOptions::default()).unwrap());
}

fn main() {
    divan::main();
}
