//! Driving stored runs as they fall due. A run that waits is a row in the store, and no more.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use adl_host::{Claim, ErrorKind, Host};
use adl_model::Manifest;
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinHandle;

use crate::observe::Observer;
use crate::{Error, ServeOptions};

const POLL: Duration = Duration::from_millis(100);
/// How long a run is left to others after this process could not take it.
const POSTPONEMENT: Duration = Duration::from_secs(30);
const LAST_GRACE: Duration = Duration::from_secs(3);
const LARGEST_BATCH: usize = 32;

/// Takes up every run in a store that is due: served ones, and detached ones that wait for a task.
#[derive(Clone)]
pub struct Worker(Arc<Inner>);

struct Inner {
    host: Host,
    observer: Arc<Observer>,
    slots: Arc<Semaphore>,
    max_runs: u32,
    drain: Duration,
    is_draining: AtomicBool,
}

impl std::fmt::Debug for Worker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Worker").finish_non_exhaustive()
    }
}

impl Worker {
    /// A worker on the host's store. It takes the place of the host's progress listener.
    ///
    /// # Errors
    /// If the telemetry's variables make no sense.
    pub async fn new(host: Host, options: &ServeOptions) -> Result<Self, Error> {
        Self::for_manifest(host, None, options).await
    }

    pub(crate) async fn for_manifest(
        host: Host,
        manifest: Option<&Manifest>,
        options: &ServeOptions,
    ) -> Result<Self, Error> {
        let observer = Arc::new(Observer::start(manifest, options).await?);
        let listener = observer.clone();
        let max_runs = options.max_runs.min(1 << 20);
        Ok(Self(Arc::new(Inner {
            host: host
                .detach(true)
                .queue(true)
                .on_progress(move |agent, progress| listener.progress(agent, progress)),
            observer,
            slots: Arc::new(Semaphore::new(max_runs)),
            max_runs: max_runs as u32,
            drain: options.drain,
            is_draining: AtomicBool::new(false),
        })))
    }

    /// Works until `stop` ends. Runs under way then get time to end, and the rest are left to other workers.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        self.observer().log.write("info", "working", json!({}));
        self.work(None, stop).await;
    }

    pub(crate) async fn work(&self, agent: Option<&str>, stop: impl Future<Output = ()>) {
        let stopping = async {
            stop.await;
            self.0.is_draining.store(true, Ordering::Relaxed);
            self.observer().log.write(
                "info",
                "draining",
                json!({"runs": self.0.max_runs as usize - self.0.slots.available_permits()}),
            );
            let all_slots = || self.0.slots.acquire_many(self.0.max_runs);
            if tokio::time::timeout(self.0.drain, all_slots()).await.is_err() {
                self.host().interrupt(LAST_GRACE);
                // A run that can't be saved now is taken up when its lease ends.
                let _ = tokio::time::timeout(LAST_GRACE * 2, all_slots()).await;
            }
        };
        let taking = async {
            while !self.is_draining() {
                if self.take_due(agent).await == 0 {
                    tokio::time::sleep(POLL).await;
                }
            }
            std::future::pending().await
        };
        tokio::select! {
            () = stopping => {}
            () = taking => {}
        }
        self.host().close().await;
        self.observer().stop().await;
    }

    /// Gives the number of runs that it has taken.
    async fn take_due(&self, agent: Option<&str>) -> usize {
        let room = self.0.slots.available_permits().min(LARGEST_BATCH);
        let due = match self.host().store().due(agent, room).await {
            Ok(due) => due,
            Err(error) => {
                self.observer().log.warning(None, &error.to_string());
                tokio::time::sleep(POLL * 10).await;
                return 0;
            }
        };
        let take = async |id: String| {
            let slot = self.slot()?;
            let claimed = async { self.host().claim_due(self.host().store().load(&id).await?).await };
            match claimed.await {
                Ok(claim) => return Some(self.drive(claim, slot)),
                Err(error) if matches!(error.kind(), ErrorKind::Busy | ErrorKind::NotFound) => {}
                Err(error) => {
                    self.observer()
                        .log
                        .warning(Some(&id), &format!("this process can't take the run: {error}"));
                    let _ = self.host().store().postpone(&id, POSTPONEMENT).await;
                }
            }
            None
        };
        futures::future::join_all(due.into_iter().map(take).collect::<Vec<_>>())
            .await
            .into_iter()
            .flatten()
            .count()
    }

    /// Room for one more run.
    pub(crate) fn slot(&self) -> Option<OwnedSemaphorePermit> {
        self.0.slots.clone().try_acquire_owned().ok().filter(|_| !self.is_draining())
    }

    /// It goes on whether or not anyone waits for it.
    pub(crate) fn drive(&self, claim: Claim, slot: OwnedSemaphorePermit) -> JoinHandle<()> {
        let (observer, id) = (self.0.observer.clone(), claim.id().to_owned());
        tokio::spawn(async move {
            let started = Instant::now();
            match claim.drive().await {
                Ok(report) => observer.driven(&report, started.elapsed()),
                Err(error) => observer.log.warning(Some(&id), &error.to_string()),
            }
            drop(slot);
        })
    }

    pub(crate) fn drives_runs(&self) -> bool {
        self.0.max_runs > 0
    }

    pub(crate) fn is_draining(&self) -> bool {
        self.0.is_draining.load(Ordering::Relaxed)
    }

    pub(crate) fn host(&self) -> &Host {
        &self.0.host
    }

    pub(crate) fn observer(&self) -> &Observer {
        &self.0.observer
    }
}
