//! `adl card sign`, and `adl card jwks`, which prints the keys to publish.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use adl_a2a_card::signing::{self, Form, PublicKey, Signed, SigningError, SigningKey};
use adl_diagnostics::Pointer;

use crate::outcome::{Failure, Status};
use crate::terminal::{note, print_findings};
use crate::{files, terminal};

const EXIT_CODES: &str = "\
Exit codes:
  0  signed
  1  the card has errors, and was not signed
  2  could not run: bad usage, an unusable key, or a card to migrate first";

#[derive(Debug, clap::Args)]
#[command(after_help = EXIT_CODES)]
pub(crate) struct Args {
    /// The card, or `-` for standard input
    file: PathBuf,

    /// The private key (P-256, RSA or Ed25519), as PEM, JWK or JWKS
    // A pasted PEM starts with hyphens, and clap would quote it as an unknown option.
    #[arg(long, value_name = "KEYFILE", allow_hyphen_values = true)]
    key: PathBuf,

    /// The key's id; it also picks one of several keys [default: the JWK's, or the key's thumbprint]
    #[arg(long, value_name = "ID")]
    kid: Option<String>,

    /// The https address at which you publish the public key
    #[arg(long, value_name = "URL")]
    jku: Option<String>,

    /// Write the signed card here instead of printing it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct JwksArgs {
    /// Private or public keys, as PEM, JWK or JWKS
    #[arg(value_name = "KEYFILE", required = true)]
    keys: Vec<PathBuf>,

    /// The id of the only key, as given to `adl card sign`
    #[arg(long, value_name = "ID", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    kid: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    refuse_to_overwrite(args.output.as_deref(), &args.key, "the key")?;
    let key = SigningKey::parse(read_key(&args.key)?, args.kid.as_deref())
        .map_err(|error| Failure::in_file(&args.key, error))?;
    let (name, bytes) = files::read_input(&args.file)?;
    let report = adl_a2a_card::validate(&bytes);
    if !report.is_valid() {
        print_findings(name, &report);
        note("not signed: mend the errors first, since any later change voids a signature");
        return Ok(Status::Findings);
    }
    let card = adl_a2a_card::read_value(bytes.as_slice()).map_err(|error| Failure::in_file(name, error))?;
    let signed = signing::sign(&card, &key, args.jku.as_deref()).map_err(|error| match error {
        SigningError::Legacy(_) => Failure::in_file(name, error)
            .with_help("run `adl card migrate`; with `--compat` the card still serves older clients"),
        SigningError::BadJku => Failure::new(error.to_string()),
        _ => Failure::in_file(name, error),
    })?;
    emit(args.output.as_deref(), &signed.card.to_json())?;
    describe(&signed, key.public_key());
    Ok(Status::Clean)
}

fn describe(signed: &Signed, key: &PublicKey) {
    note(&format!("signed with {}, kid {}", key.algorithm().as_str(), key.kid()));
    for payload in &signed.payloads {
        let forms = if signed.payloads.len() == 1 { &[Form::Sdk, Form::Spec][..] } else { &[payload.form] };
        note(&format!("  {}", coverage(forms, &payload.unsigned)));
    }
    if signed.replaced > 0 {
        note(&format!("  earlier signatures with this kid, replaced: {}", signed.replaced));
    }
    if signed.kept > 0 {
        note(&format!("  signatures of other keys, kept unchecked: {}", signed.kept));
    }
}

pub(crate) fn run_jwks(args: &JwksArgs) -> Result<Status, Failure> {
    let mut keys = read_public_keys(&args.keys)?;
    if let Some(kid) = &args.kid {
        let [key] = keys.as_slice() else {
            return Err(Failure::new(format!("`--kid` names one key, and there are {}", keys.len())));
        };
        keys = vec![key.clone().with_kid(kid)];
    }
    let mut kids = HashSet::new();
    if let Some(repeat) = keys.iter().find(|key| !kids.insert(key.kid())) {
        return Err(Failure::new(format!("two keys have the kid {}", repeat.kid())));
    }
    terminal::print(&signing::jwks(&keys).to_json())
}

pub(super) fn read_public_keys(paths: &[PathBuf]) -> Result<Vec<PublicKey>, Failure> {
    let mut keys = Vec::new();
    for path in paths {
        for key in PublicKey::parse_all(read_key(path)?).map_err(|error| Failure::in_file(path, error))? {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
    }
    Ok(keys)
}

/// An unreadable path is repeated in the error, so a key pasted in its place must not get that far.
fn read_key(path: &Path) -> Result<Vec<u8>, Failure> {
    let text = path.to_string_lossy();
    if (text.contains("-----BEGIN") || text.trim_start().starts_with('{')) && !path.exists() {
        return Err(Failure::new("expected the path of a key file, not the key itself"));
    }
    files::read(path)
}

/// Which payload a signature is over, and what that leaves out.
pub(super) fn coverage(forms: &[Form], unsigned: &[Pointer]) -> String {
    let payload = match forms {
        [Form::Sdk] => "the SDK payload",
        [Form::Spec] => "the specification's payload",
        _ => "the SDK and specification payloads, which are equal",
    };
    let pointers: Vec<&str> = unsigned.iter().map(Pointer::as_str).collect();
    format!(
        "over {payload}; unsigned: {}",
        if pointers.is_empty() { "nothing".into() } else { pointers.join(", ") }
    )
}

pub(super) fn refuse_to_overwrite(output: Option<&Path>, input: &Path, what: &str) -> Result<(), Failure> {
    match output {
        Some(output) if files::resolve(output) == files::resolve(input) => {
            Err(Failure::in_file(output, format_args!("the card would overwrite {what}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn emit(output: Option<&Path>, text: &str) -> Result<(), Failure> {
    match output {
        Some(path) if !files::is_stdin(path) => files::write(path, text.as_bytes()),
        _ => terminal::print(text).map(drop),
    }
}

// A failure to write to standard error has nowhere to be reported.
