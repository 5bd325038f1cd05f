//! A registry's gate: every ADL rule, and one of its own.
//!
//! `cargo run -p embed-example -- examples/minimal.yaml`

use std::process::ExitCode;

use adl_validate::{Context, Rule, RuleInfo, Validator, declare_rule};

declare_rule! {
    /// An agent that names no licence, which this registry requires.
    NO_LICENSE = "no-license", Error
}

struct NoLicense;

impl Rule for NoLicense {
    fn info(&self) -> &RuleInfo {
        &NO_LICENSE
    }

    fn check(&self, cx: &mut Context<'_>) {
        if let Some(metadata) = cx.at("/metadata").filter(|metadata| metadata.get("license").is_none()) {
            cx.report(metadata.finding(&NO_LICENSE, "the agent names no licence").with_help("add `license`"));
        }
    }
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: embed-example MANIFEST")?;
    let validation = Validator::new().rule(NoLicense).validate(std::fs::read(&path)?);
    for finding in validation.diagnostics() {
        println!("{path}:{finding}");
    }
    let Some(manifest) = validation.manifest() else { return Ok(ExitCode::FAILURE) };
    println!("admitted {} {}", manifest.metadata.name, manifest.metadata.version);
    Ok(ExitCode::SUCCESS)
}
