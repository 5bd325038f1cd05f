//! Stored runs as one caller's tasks, whatever the protocol.

use std::sync::Arc;
use std::time::Duration;

use adl_host::{
    Agent, Claim, Definition, ErrorKind, Filing, Pending, PendingKind, Phase, Query, Record, Store,
};
use adl_model::Approver;
use serde_json::Value;
use sha2::{Digest, Sha256};
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep};

use crate::{Callers, Worker};

/// How long a reply waits for a worker that is polling the run's task.
const LONGEST_CONTENTION: Duration = Duration::from_secs(10);
const SLOWEST_LOOK: Duration = Duration::from_millis(250);

pub(crate) struct Tasks {
    pub(crate) worker: Worker,
    pub(crate) definition: Arc<Definition>,
    pub(crate) callers: Callers,
}

/// Who is calling.
#[derive(Clone)]
pub(crate) struct Principal(pub(crate) Option<String>);

#[derive(Debug)]
pub(crate) enum Fault {
    /// Also for another caller's task.
    NotFound,
    Invalid(String),
    Ended,
    /// Too many runs, or the server is stopping.
    Overloaded,
    /// The cause is in the log, and is not the caller's to know.
    Internal,
}

/// Follows one task in the store, so wherever it is driven.
pub(crate) struct Watch {
    pub(crate) id: String,
    /// Ends when this process stops driving it.
    driving: Option<JoinHandle<()>>,
    pause: Duration,
}

impl Watch {
    pub(crate) fn new(id: &str) -> Self {
        Self { id: id.to_owned(), driving: None, pause: Duration::ZERO }
    }
}

/// What the caller may reply to. The rest is the operator's.
pub(crate) fn is_callers(item: &Pending, definition: &Definition) -> bool {
    item.kind == PendingKind::Input
        || item.kind == PendingKind::Approval && definition.policy.approver() == Approver::Caller
}

/// Why a task has failed. Only a limit is the caller's business.
pub(crate) fn failure(record: &Record) -> String {
    let report = record.report();
    match report.reason.filter(|_| report.status == adl_host::Status::Stopped) {
        Some(limit) => format!("The agent stopped: {limit}."),
        None => "The agent could not finish. Its operator's log has the cause.".to_owned(),
    }
}

impl Tasks {
    pub(crate) fn store(&self) -> &Store {
        self.worker.host().store()
    }

    pub(crate) fn fault(&self, error: &adl_host::Error) -> Fault {
        match error.kind() {
            ErrorKind::NotFound => Fault::NotFound,
            ErrorKind::Busy => Fault::Overloaded,
            _ => {
                self.worker.observer().log.warning(None, &error.to_string());
                Fault::Internal
            }
        }
    }

    /// The same for a repeat of the caller's `key`, and for no other caller's.
    pub(crate) fn id_for(&self, principal: &Principal, key: &str) -> String {
        let digest = Sha256::digest(serde_json::json!([self.definition.name, principal.0, key]).to_string());
        uuid::Builder::from_custom_bytes(std::array::from_fn(|index| digest[index])).into_uuid().to_string()
    }

    pub(crate) fn query(&self, principal: &Principal) -> Query {
        Query::new(&self.definition.name, principal.0.as_deref())
    }

    pub(crate) async fn load(&self, principal: &Principal, id: &str) -> Result<Record, Fault> {
        let record = self.store().load(id).await.map_err(|error| self.fault(&error))?;
        // A run that `adl run` started has no filing, and is nobody's task.
        let is_theirs = record.filing.is_some()
            && record.agent.credentials().principal == principal.0
            && record.agent.definition().name == self.definition.name;
        if is_theirs { Ok(record) } else { Err(Fault::NotFound) }
    }

    /// `Ok(None)` if there is a task of that id already.
    pub(crate) async fn start(
        &self,
        principal: &Principal,
        id: &str,
        goal: String,
        input: Option<Value>,
        filing: Filing,
    ) -> Result<Option<Watch>, Fault> {
        let credentials = self.callers.credentials(principal.0.as_deref());
        let agent =
            Agent::new(self.definition.clone(), goal, input, credentials).and_then(|agent| agent.with_id(id));
        let agent = agent.map_err(|error| Fault::Invalid(error.to_string()))?;
        let slot = self.worker.slot();
        if slot.is_none() && (self.worker.drives_runs() || self.worker.is_draining()) {
            return self.load(principal, id).await.map(|_| None).map_err(|_| Fault::Overloaded);
        }
        let worker = self.worker.clone();
        match uninterrupted(async move {
            hand_over(&worker, worker.host().create(agent, Some(filing)).await?, slot).await
        })
        .await?
        {
            Err(error) if error.kind() == ErrorKind::Exists => Ok(None),
            other => other.map(Some).map_err(|error| self.fault(&error)),
        }
    }

    /// Saves what `change` does to the task, and takes it further. `change` returns whether it did anything.
    pub(crate) async fn change(
        &self,
        principal: &Principal,
        id: &str,
        change: impl Fn(&mut Record) -> Result<bool, Fault>,
    ) -> Result<Watch, Fault> {
        let deadline = Instant::now() + LONGEST_CONTENTION;
        loop {
            let mut record = self.load(principal, id).await?;
            if !change(&mut record)? {
                return Ok(Watch::new(id));
            }
            let worker = self.worker.clone();
            match uninterrupted(async move {
                hand_over(&worker, worker.host().claim(record).await?, worker.slot()).await
            })
            .await?
            {
                Err(error) if error.kind() == ErrorKind::Busy && Instant::now() < deadline => {
                    sleep(Duration::from_millis(25)).await
                }
                other => return other.map_err(|error| self.fault(&error)),
            }
        }
    }

    pub(crate) async fn cancel(&self, principal: &Principal, id: &str) -> Result<Record, Fault> {
        if !matches!(self.load(principal, id).await?.phase(), Phase::Working | Phase::Asking) {
            return Err(Fault::Ended);
        }
        let (host, owned) = (self.worker.host().clone(), id.to_owned());
        uninterrupted(async move { host.cancel(&owned).await }).await?.map_err(|error| self.fault(&error))?;
        Some(self.load(principal, id).await?)
            .filter(|record| record.phase() == Phase::Cancelled)
            .ok_or(Fault::Ended)
    }

    /// The task as it is when there may be news. The first look is at once, unless this process drives it.
    pub(crate) async fn look(&self, principal: &Principal, watch: &mut Watch) -> Result<Record, Fault> {
        match watch.driving.take() {
            Some(driving) => drop(driving.await),
            None => {
                if !watch.pause.is_zero() {
                    sleep(watch.pause).await;
                }
            }
        }
        watch.pause = (watch.pause * 2).clamp(Duration::from_millis(10), SLOWEST_LOOK);
        self.load(principal, &watch.id).await
    }

    /// The task once it is no longer working, or once this server is stopping.
    pub(crate) async fn settled(&self, principal: &Principal, watch: &mut Watch) -> Result<Record, Fault> {
        loop {
            let record = self.look(principal, watch).await?;
            if record.phase() != Phase::Working || self.worker.is_draining() {
                return Ok(record);
            }
        }
    }
}

/// Without room here, the run is left to the workers.
async fn hand_over(
    worker: &Worker,
    claim: Claim,
    slot: Option<OwnedSemaphorePermit>,
) -> Result<Watch, adl_host::Error> {
    let mut watch = Watch::new(claim.id());
    match slot {
        Some(slot) => watch.driving = Some(worker.drive(claim, slot)),
        None => claim.release().await?,
    }
    Ok(watch)
}

/// A caller that hangs up must not leave a run claimed and undriven.
async fn uninterrupted<T: Send + 'static>(
    work: impl Future<Output = T> + Send + 'static,
) -> Result<T, Fault> {
    tokio::spawn(work).await.map_err(|_| Fault::Internal)
}
