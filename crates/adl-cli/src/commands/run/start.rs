//! `adl run`

use std::path::PathBuf;

use adl_host::{Agent, Credentials};

use super::session::Session;
use super::{Options, manifest, reference};
use crate::outcome::{Failure, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The manifest
    #[arg(default_value = "agent.yaml")]
    manifest: PathBuf,

    /// What the agent is to do
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    goal: String,

    /// Data for the goal, which must fit `x-host.contract.input`
    #[arg(long, value_name = "JSON")]
    input: Option<String>,

    /// Who the run acts for
    #[arg(long = "as", value_name = "NAME")]
    principal: Option<String>,

    #[command(flatten)]
    options: Options,
}

pub(crate) async fn run(args: Args) -> Result<Status, Failure> {
    let input = args.input.as_deref().map(serde_json::from_str).transpose();
    let input = input.map_err(|error| Failure::new(format!("--input is not JSON: {error}")))?;
    let mut credentials = Credentials::default();
    credentials.principal = args.principal;
    credentials.references =
        args.options.credential.iter().map(|text| reference(text)).collect::<Result<_, _>>()?;
    let Some((_, definition)) = manifest::load(&args.manifest, &args.options.model)? else {
        return Ok(Status::Findings);
    };
    let agent = Agent::new(definition, args.goal, input, credentials)?;
    let session = Session::open(args.options).await?;
    session.follow(&agent, async |host| host.start(agent.clone()).await).await
}
