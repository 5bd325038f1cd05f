//! `adl resume`

use std::path::PathBuf;

use adl_host::Reply;

use super::session::Session;
use super::{Options, manifest, reference};
use crate::outcome::{Failure, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The run
    id: String,

    /// Make this call, or make it again if its outcome is unknown
    #[arg(long, value_name = "ITEM")]
    approve: Vec<String>,

    /// Do not make this call, or decline this question
    #[arg(long, value_name = "ITEM")]
    deny: Vec<String>,

    /// Answer a question with its form's content, or give the result of a call whose outcome is unknown
    #[arg(long, value_name = "ITEM=JSON")]
    answer: Vec<String>,

    /// Go on under this manifest, in place of the definition that the run has recorded
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,

    #[command(flatten)]
    options: Options,
}

fn answer(text: &str) -> Result<(&str, Reply), Failure> {
    let refuse = |cause: String| {
        Failure::new(format!("--answer {cause}"))
            .with_help(r#"write, for example, --answer 'input-1={"name": "Ada"}'"#)
    };
    let (item, json) = text.split_once('=').ok_or_else(|| refuse("takes ITEM=JSON".to_owned()))?;
    Ok((
        item,
        Reply::Answer(
            serde_json::from_str(json).map_err(|error| refuse(format!("for {item} is not JSON: {error}")))?,
        ),
    ))
}

pub(crate) async fn run(args: Args) -> Result<Status, Failure> {
    let session = Session::open(args.options).await?;
    let mut record = session.host.store().load(&args.id).await?;
    if record.report().status == adl_host::Status::Running {
        return Err(Failure::new(format!("another process is working on run {}", args.id)));
    }
    let (agent, options) = (&mut record.agent, &session.options);
    agent.reopen();
    let mut definition = agent.definition().clone();
    options.model.apply(&mut definition.model);
    if let Some(path) = &args.manifest {
        let Some((_, changed)) = manifest::load(path, &options.model)? else { return Ok(Status::Findings) };
        definition = changed;
    }
    if definition != *agent.definition() {
        agent.redefine(definition)?;
    }
    for text in &options.credential {
        reference(text).map(|(name, reference)| agent.set_reference(name, reference))?;
    }
    let decisions = [(&args.approve, Reply::Approve), (&args.deny, Reply::Deny)];
    for (item, reply) in
        decisions.iter().flat_map(|(items, reply)| items.iter().map(move |item| (item, reply)))
    {
        agent.reply(item, reply.clone())?;
    }
    for text in &args.answer {
        let (item, reply) = answer(text)?;
        agent.reply(item, reply)?;
    }
    session.follow(&record.agent, async |host| host.resume(record.clone()).await).await
}
