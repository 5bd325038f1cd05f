//! `adl card verify`

use std::path::{Path, PathBuf};

use adl_a2a_card::signing::{self, Form, SignatureCheck, Verification};
use adl_diagnostics::format::printable;
use adl_diagnostics::{Pointer, secrets};
use serde_json::json;

use super::sign::{coverage, read_public_keys};
use crate::commands::format::Format;
use crate::files;
use crate::outcome::{Failure, Status};
use crate::terminal;

const EXIT_CODES: &str = "\
Exit codes:
  0  a signature is valid
  1  none is: the card is unsigned, changed or malformed, or other keys signed it
  2  could not run: bad usage, an unreadable file or an unusable key";

#[derive(Debug, clap::Args)]
#[command(after_help = EXIT_CODES)]
pub(crate) struct Args {
    /// The card, or `-` for standard input
    file: PathBuf,

    /// Keys to trust, as PEM, JWK or JWKS; repeatable. A card's `jku` is never fetched
    #[arg(long, visible_alias = "jwks", value_name = "KEYFILE", required = true, allow_hyphen_values = true)]
    key: Vec<PathBuf>,

    /// How to write the report
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

/// The verdict, or why the card has no signatures to judge.
type Verdict = Result<Verification, String>;

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let keys = read_public_keys(&args.key)?;
    let (name, bytes) = files::read_input(&args.file)?;
    let verdict = adl_a2a_card::read_value(bytes.as_slice())
        .map_err(|error| error.to_string())
        .and_then(|card| signing::verify(&card, &keys).map_err(|error| error.to_string()));
    terminal::print(&match args.format {
        Format::Human => human(name, &verdict),
        Format::Json => json(name, &verdict),
    })?;
    Ok(if verdict.is_ok_and(|it| it.is_verified()) { Status::Clean } else { Status::Findings })
}

fn why_not(verdict: &Verdict) -> Option<&str> {
    match verdict {
        Err(reason) => Some(reason),
        Ok(verification) if verification.signatures.is_empty() => Some("the card has no signature"),
        Ok(verification) => (!verification.is_verified()).then_some("no signature is valid"),
    }
}

fn checks(verdict: &Verdict) -> impl Iterator<Item = &SignatureCheck> {
    verdict.iter().flat_map(|verification| &verification.signatures)
}

fn human(name: &Path, verdict: &Verdict) -> String {
    let mut lines = vec![match why_not(verdict) {
        None => format!("{}: verified", name.display()),
        Some(reason) => format!("{}: not verified: {reason}", name.display()),
    }];
    for (index, check) in checks(verdict).enumerate() {
        let outcome = match &check.outcome {
            Ok(forms) => format!("valid {}", coverage(forms, &check.unsigned)),
            Err(rejection) => format!("rejected: {rejection}"),
        };
        let [alg, kid] = [&check.alg, &check.kid].map(|claim| claim.as_deref().unwrap_or("absent"));
        lines.push(format!("  /signatures/{index} (alg {alg}, kid {kid}): {outcome}"));
    }
    if verdict.as_ref().is_ok_and(|it| it.is_verified() && !it.covers(Form::Spec)) {
        lines.push(
            "  note: only the SDK payload matched, which misses changes to empty values, \
             such as a security requirement without scopes"
                .to_owned(),
        );
    }
    lines.iter().map(|line| format!("{}\n", printable(&secrets::mask(line)))).collect()
}

fn json(name: &Path, verdict: &Verdict) -> String {
    let masked = |text: &str| secrets::mask(text).into_owned();
    let pointers = |all: &[Pointer]| all.iter().map(|it| masked(it.as_str())).collect::<Vec<_>>();
    let signature = |check: &SignatureCheck| {
        json!({
            "alg": check.alg.as_deref().map(masked),
            "kid": check.kid.as_deref().map(masked),
            "jku": check.jku.as_deref().map(masked),
            "valid": check.outcome.is_ok(),
            "payloads": check.outcome.iter().flatten().map(|form| form.as_str()).collect::<Vec<_>>(),
            "unsigned": check.outcome.is_ok().then(|| pointers(&check.unsigned)),
            "reason": check.outcome.as_ref().err().map(ToString::to_string),
        })
    };
    let report = json!({
        "version": 1,
        "path": name.to_string_lossy(),
        "verified": why_not(verdict).is_none(),
        "reason": why_not(verdict).map(masked),
        "unsigned": verdict.as_ref().ok().and_then(Verification::unsigned).map(pointers),
        "signatures": checks(verdict).map(signature).collect::<Vec<_>>(),
    });
    format!("{report:#}\n")
}
