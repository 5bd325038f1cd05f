//! `adl validate`

use std::path::{Path, PathBuf};

use adl_diagnostics::{Report, RuleInfo};
use adl_schema::Schema;
use adl_validate::Validator;

use crate::check::{self, Checker};
use crate::files;
use crate::outcome::{Failure, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Files, folders to search, or `-` for standard input [default: agent.yaml]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Give the bare schema's verdict, without the rules
    #[arg(long)]
    schema_only: bool,

    /// A built-in schema revision, such as v0.25.0, or a schema file
    #[arg(long, value_name = "REVISION|FILE", default_value = "current")]
    schema: PathBuf,

    #[command(flatten)]
    options: check::Options,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let validator = Validator::new()
        .schema(load_schema(&args.schema)?)
        .schema_only(args.schema_only)
        .replacements(args.options.shows_replacements());
    check::run(&Manifests { validator, schema_only: args.schema_only }, &args.paths, &args.options)
}

fn load_schema(choice: &Path) -> Result<Schema, Failure> {
    match super::schema::revision_named(choice)? {
        Some(revision) => Ok(Schema::builtin(revision)),
        None => Schema::parse(&files::read(choice)?).map_err(|error| Failure::in_file(choice, error)),
    }
}

pub(super) struct Manifests {
    pub(super) validator: Validator,
    pub(super) schema_only: bool,
}

impl Checker for Manifests {
    const NOUN: &'static str = "ADL manifest";
    const FILE_NAMES: &'static [&'static str] = &["agent.yaml", "agent.yml"];
    const EXTENSIONS: &'static [&'static str] = &["yaml", "yml", "json"];

    fn recognises(&self, bytes: &[u8]) -> bool {
        adl_validate::looks_like_manifest(bytes)
    }

    fn check(&self, bytes: &[u8]) -> Report {
        self.validator.validate(bytes).into_report()
    }

    fn rules(&self) -> Vec<&'static RuleInfo> {
        adl_validate::rules().collect()
    }

    fn runs_every_rule(&self) -> bool {
        !self.schema_only
    }
}
