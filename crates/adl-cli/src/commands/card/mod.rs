//! `adl card`

mod generate;
mod migrate;
mod sign;
mod validate;
mod verify;

use crate::outcome::{Failure, Status};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Check Agent Cards in files, or where a domain publishes them
    #[command(after_help = crate::EXIT_CODES)]
    Validate(validate::Args),
    /// Turn a card of A2A 0.1 to 0.3 into a v1.0 card
    Migrate(migrate::Args),
    /// Make a v1.0 card from a manifest
    Generate(generate::Args),
    /// Sign a card
    Sign(sign::Args),
    /// Check a card's signatures against keys that you trust
    Verify(verify::Args),
    /// Print the public keys to publish, as a JSON Web Key Set
    Jwks(sign::JwksArgs),
}

pub(super) fn run(command: &Command) -> Result<Status, Failure> {
    match command {
        Command::Validate(args) => validate::run(args),
        Command::Migrate(args) => migrate::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Sign(args) => sign::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Jwks(args) => sign::run_jwks(args),
    }
}
