//! What runs agents.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, join_all};
use serde_json::Value;
use tokio::sync::watch;

use crate::catalog::Catalog;
use crate::credentials::{Resolver, Variables};
use crate::local::Function;
use crate::mcp::Pool;
use crate::setup::{self, Setup};
use crate::store::{Lease, Terms, busy};
use crate::{
    Agent, Claim, Credentials, Definition, Error, ErrorKind, Filing, Record, Report, Store, ToolCall, digest,
    http,
};

pub(crate) type ModelFunction = dyn Fn(Value) -> BoxFuture<'static, Result<Value, String>> + Send + Sync;
type Listener = dyn Fn(&Agent, Progress<'_>) + Send + Sync;

/// Drives agents, any number at once. Clones share their connections. It needs a Tokio runtime.
#[derive(Clone)]
pub struct Host {
    store: Store,
    pub(crate) shared: Arc<Shared>,
    pub(crate) functions: Arc<HashMap<String, Arc<Function>>>,
    pub(crate) resolver: Option<Arc<Resolver>>,
    pub(crate) model: Option<Arc<ModelFunction>>,
    listener: Option<Arc<Listener>>,
    pub(crate) detaches: bool,
    allows_commands: bool,
    queues: bool,
}

#[derive(Default)]
pub(crate) struct Shared {
    pub(crate) pool: Pool,
    /// Once set, the time that a call under way still gets.
    pub(crate) interrupt: watch::Sender<Option<Duration>>,
    client: OnceLock<Result<reqwest::Client, String>>,
}

/// What a run is doing. Its texts hold no value of a credential.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// The model is asked for its next turn.
    Thinking,
    /// The model says this beside its calls.
    Remark(&'a str),
    /// The history is summarized.
    Compacting,
    /// A call goes out.
    #[non_exhaustive]
    Calling {
        /// As `server/tool`.
        tool: &'a str,
        /// The model's arguments.
        arguments: &'a Value,
    },
    /// A call has come back.
    #[non_exhaustive]
    Called {
        /// As `server/tool`.
        tool: &'a str,
        /// How long it took.
        time: Duration,
        /// Whether it failed.
        is_error: bool,
    },
    /// Nothing is to do until a server's task ends.
    Waiting,
    /// Something that the operator may want to mend.
    Warning(&'a str),
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").finish_non_exhaustive()
    }
}

/// Stands for the commands that a definition starts; `None` if there are none.
fn commands_digest(definition: &Definition) -> Option<String> {
    let commands = definition.commands();
    let folder = definition.folder.as_ref().map(|folder| folder.to_string_lossy());
    (!commands.is_empty()).then(|| digest(&serde_json::json!([commands, folder]).to_string()))
}

impl Host {
    /// A host that keeps its runs in `store`, waits for tasks, and starts no command.
    pub fn new(store: Store) -> Self {
        Self {
            store,
            shared: Arc::default(),
            functions: Arc::default(),
            resolver: None,
            model: None,
            listener: None,
            detaches: false,
            allows_commands: false,
            queues: false,
        }
    }

    /// Binds the tool with this id. A string goes to the model as it is, any other value as JSON.
    #[must_use]
    pub fn function<F>(
        mut self,
        id: impl Into<String>,
        function: impl Fn(ToolCall) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Value, String>> + Send + 'static,
    {
        Arc::make_mut(&mut self.functions).insert(id.into(), Arc::new(move |call| function(call).boxed()));
        self
    }

    /// Looks up a variable, given the principal and its name. It comes after a run's own references
    /// and before the environment.
    #[must_use]
    pub fn resolver(
        mut self,
        resolver: impl Fn(Option<&str>, &str) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.resolver = Some(Arc::new(resolver));
        self
    }

    /// Takes the place of every provider. It gets an OpenAI-style request with `messages` and `tools`,
    /// and gives the chat completion.
    #[must_use]
    pub fn model<F>(mut self, model: impl Fn(Value) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Value, String>> + Send + 'static,
    {
        self.model = Some(Arc::new(move |request| model(request).boxed()));
        self
    }

    /// Is told what each run is doing. It must not block.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(&Agent, Progress<'_>) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Whether a run pauses instead of waiting for a server's task.
    #[must_use]
    pub fn detach(mut self, detaches: bool) -> Self {
        self.detaches = detaches;
        self
    }

    /// Whether to start a definition's [`commands`](Definition::commands). The store remembers a yes for
    /// that run and those commands; an exported run does not.
    #[must_use]
    pub fn allow_commands(mut self, allows: bool) -> Self {
        self.allows_commands = allows;
        self
    }

    /// Whether its runs become [`due`](Store::due) whenever they can go on without a person, so that
    /// another process takes them up after a crash or an [`interrupt`](Self::interrupt).
    #[must_use]
    #[doc(hidden)]
    pub fn queue(mut self, queues: bool) -> Self {
        self.queues = queues;
        self
    }

    /// Where it keeps its runs.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Stores a new run, and drives it until it ends or pauses.
    ///
    /// # Errors
    /// If a variable is missing, commands are not allowed, or the store fails. A model or a server
    /// that fails is no error: the report says `failed`, and the run can be resumed.
    pub async fn start(&self, agent: Agent) -> Result<Report, Error> {
        self.create(agent, None).await?.drive().await
    }

    /// The first half of [`start`](Self::start): the run is stored, and nothing has been done.
    ///
    /// # Errors
    /// As for `start`, or if the run's id is taken.
    #[doc(hidden)]
    pub async fn create(&self, mut agent: Agent, mut filing: Option<Filing>) -> Result<Claim, Error> {
        let setup = Setup::new(self, &agent)?;
        let trusted = self.trust(&agent.definition, None)?;
        agent.goal.text = setup.variables.hide(&agent.goal.text);
        agent.goal.input.iter_mut().for_each(|input| setup.variables.hide_in(input));
        filing.iter_mut().for_each(|filing| filing.note = setup.variables.hide(&filing.note));
        let terms = Terms {
            is_held: true,
            is_queued: self.queues,
            trusted: trusted.as_deref(),
            filing: filing.as_ref(),
        };
        let lease = Lease::create(&self.store, &agent, terms).await?;
        Ok(Claim { host: self.clone(), setup, agent, lease })
    }

    /// Checks that a run could start, without starting one. Gives the ids of the agent's own tools that
    /// the model would be offered.
    ///
    /// # Errors
    /// As for [`start`](Self::start).
    pub fn check(
        &self,
        definition: &Arc<Definition>,
        credentials: &Credentials,
    ) -> Result<Vec<String>, Error> {
        let mut open = (**definition).clone();
        open.contract.input = None;
        let agent = Agent::new(open, "", None, credentials.clone())?;
        let setup = Setup::new(self, &agent)?;
        self.trust(definition, None)?;
        Ok(Catalog::new(definition, setup.own_offers(definition))?
            .targets()
            .map(|tool| tool.name.clone())
            .collect())
    }

    /// Saves the replies in `record`, and drives the run on. One that has ended is only reported.
    ///
    /// # Errors
    /// As for [`start`](Self::start), or if another process has the run or has changed it since it was loaded.
    pub async fn resume(&self, record: Record) -> Result<Report, Error> {
        if record.agent.goal.outcome.is_some() {
            Ok(record.report())
        } else {
            self.claim(record).await?.drive().await
        }
    }

    /// The first half of [`resume`](Self::resume): the replies are saved, and nothing has been done.
    ///
    /// # Errors
    /// As for `resume`.
    #[doc(hidden)]
    pub async fn claim(&self, mut record: Record) -> Result<Claim, Error> {
        let setup = Setup::new(self, &record.agent)?;
        record.trusted = self.trust(&record.agent.definition, record.trusted.as_deref())?;
        let lease = Lease::claim(&self.store, &record, self.queues).await?;
        Ok(Claim { host: self.clone(), setup, agent: record.agent, lease })
    }

    /// As [`claim`](Self::claim), for a run that [`Store::due`] has named.
    ///
    /// # Errors
    /// Also [`ErrorKind::Busy`] if another process has dealt with it meanwhile.
    #[doc(hidden)]
    pub async fn claim_due(&self, record: Record) -> Result<Claim, Error> {
        if record.is_due { self.claim(record).await } else { Err(busy(record.agent.id())) }
    }

    /// Ends a run, and asks the servers to cancel its tasks. If another process has it, that one does.
    /// A run that can't go on anyway is only reported.
    ///
    /// # Errors
    /// If there is no such run, or the store fails.
    pub async fn cancel(&self, id: &str) -> Result<Report, Error> {
        let mut is_requested = false;
        loop {
            let mut record = self.store.load(id).await?;
            if !record.agent.reopen() {
                return Ok(record.report());
            }
            match Lease::claim(&self.store, &record, false).await {
                Ok(lease) => {
                    let may_start = self.trust(&record.agent.definition, record.trusted.as_deref()).is_ok();
                    self.cancel_held(&mut record.agent, may_start).await;
                    return lease.release(&record.agent, false).await.map(|()| record.agent.report());
                }
                Err(error) if error.kind() != ErrorKind::Busy => return Err(error),
                Err(_) if std::mem::replace(&mut is_requested, true) => {
                    tokio::time::sleep(Duration::from_millis(50)).await
                }
                Err(_) => self.store.request_cancel(id).await?,
            }
        }
    }

    /// Pauses every run of this host and its clones, for good. A call under way gets `grace` to
    /// finish; after that its outcome is unknown.
    pub fn interrupt(&self, grace: Duration) {
        self.shared.interrupt.send_replace(Some(grace));
    }

    /// Closes its connections, and gives the servers that it started a moment to end by themselves.
    pub async fn close(&self) {
        self.shared.pool.close().await;
    }

    fn trust(&self, definition: &Definition, earlier: Option<&str>) -> Result<Option<String>, Error> {
        match commands_digest(definition) {
            Some(digest) if !self.allows_commands && earlier != Some(&digest) => Err(ErrorKind::Untrusted
                .because(format!(
                    "the agent `{}` starts commands that nobody has agreed to",
                    definition.name
                ))),
            digest => Ok(digest),
        }
    }

    /// To a server it is only a wish, so one that can't be told draws a warning and no more.
    pub(crate) async fn cancel_held(&self, agent: &mut Agent, may_start_commands: bool) {
        let tasks: Vec<_> = agent.handles.tasks.iter().filter(|task| task.result.is_none()).collect();
        let mut definition = (*agent.definition).clone();
        if let Some(servers) = definition.mcp.as_mut().and_then(|mcp| mcp.servers.as_mut()) {
            servers.retain(|server| may_start_commands || server.transport != adl_model::Transport::Stdio);
        }
        let reach = Variables::new(&agent.credentials, &definition, self.resolver.clone())
            .and_then(|variables| Ok((setup::links(self, &definition, &variables)?, variables)));
        let cancelling = tasks.into_iter().map(async |task| {
            let outcome = match &reach {
                Ok((links, variables)) => match setup::link_of(links, &task.tool) {
                    Some(link) => link.cancel(&task.task_id).await.map_err(|cause| variables.hide(&cause)),
                    None => Err("its server is not started".to_owned()),
                },
                Err(error) => Err(error.to_string()),
            };
            if let Err(cause) = outcome {
                self.tell(
                    agent,
                    Progress::Warning(&format!("the task of {} may run on: {cause}", task.tool)),
                );
            }
        });
        join_all(cancelling.collect::<Vec<_>>()).await;
        agent.cancel();
    }

    pub(crate) fn tell(&self, agent: &Agent, progress: Progress<'_>) {
        if let Some(listener) = &self.listener {
            listener(agent, progress);
        }
    }

    pub(crate) fn client(&self) -> Result<reqwest::Client, Error> {
        self.shared
            .client
            .get_or_init(http::http_client)
            .clone()
            .map_err(|cause| ErrorKind::Unconfigured.because(cause))
    }
}
