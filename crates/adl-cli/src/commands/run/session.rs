//! Following a run in a terminal: consent, progress, questions and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use adl_host::{Agent, ErrorKind, Host, PendingKind, Progress, Report};
use tokio::sync::Notify;

use super::{Options, ask, show};
use crate::outcome::{Failure, Status};
use crate::terminal::{self, note};

/// How long a call that is under way may take to finish after Ctrl-C.
const GRACE: Duration = Duration::from_secs(3);

pub(super) struct Session {
    pub(super) host: Host,
    pub(super) options: Options,
}

#[derive(Default)]
struct Interruption {
    has_come: AtomicBool,
    comes: Notify,
}

impl Session {
    pub(super) async fn open(options: Options) -> Result<Self, Failure> {
        let is_named = AtomicBool::new(false);
        let host = Host::new(options.store.open().await?)
            .detach(options.detach)
            .allow_commands(options.yes)
            .on_progress(move |agent, progress| {
                if !is_named.swap(true, Ordering::Relaxed) {
                    note(&format!("run {}", agent.id()));
                }
                tell(progress);
            });
        Ok(Self { host, options })
    }

    /// `begin` starts or resumes `agent`. It is called again once its commands are agreed to.
    pub(super) async fn follow(
        &self,
        agent: &Agent,
        begin: impl AsyncFn(&Host) -> Result<Report, adl_host::Error>,
    ) -> Result<Status, Failure> {
        let interruption = Arc::new(Interruption::default());
        let (host, seen, signal) = (self.host.clone(), interruption.clone(), super::super::signals::next()?);
        tokio::spawn(async move {
            signal.await;
            note("pausing");
            seen.has_come.store(true, Ordering::Relaxed);
            seen.comes.notify_one();
            host.interrupt(GRACE);
        });
        let report = async {
            let report = match begin(&self.host).await {
                Err(error) if error.kind() == ErrorKind::Untrusted => {
                    let agreed = interruption.unless(ask::consent(agent.definition())).await;
                    agreed.unwrap_or_else(|| Err(Failure::new("nothing was started")))?;
                    begin(&self.host.clone().allow_commands(true)).await?
                }
                other => other?,
            };
            self.converse(report, &interruption).await
        };
        let report = report.await;
        self.host.close().await;
        let report = report?;
        terminal::print(&show::result(&report, self.options.format, &self.options.store))?;
        Ok(match report.status {
            adl_host::Status::Completed => Status::Clean,
            adl_host::Status::Paused | adl_host::Status::Running => Status::Paused,
            _ => Status::Findings,
        })
    }

    /// Each reply is saved as it is given.
    async fn converse(&self, mut report: Report, interruption: &Interruption) -> Result<Report, Failure> {
        while report.status == adl_host::Status::Paused
            && terminal::can_ask()
            && !interruption.has_come.load(Ordering::Relaxed)
        {
            let Some(item) = report.pending.iter().find(|item| item.kind != PendingKind::Task) else { break };
            let Some(reply) = interruption.unless(ask::reply(item)).await.flatten() else { break };
            let mut record = self.host.store().load(&report.id).await?;
            match record.agent.reply(&item.id, reply) {
                Ok(()) => report = self.host.resume(record).await?,
                Err(error) => {
                    note(&format!("error: {error}"));
                    report = record.report();
                }
            }
        }
        Ok(report)
    }
}

impl Interruption {
    async fn unless<T>(&self, asking: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            answer = asking => Some(answer),
            () = self.comes.notified() => None,
        }
    }
}

pub(super) fn tell(progress: Progress<'_>) {
    match progress {
        Progress::Remark(text) => text.lines().for_each(note),
        Progress::Compacting => note("summarizing the history"),
        Progress::Calling { tool, arguments, .. } => {
            note(&format!("calling {tool} {}", show::brief(&arguments.to_string(), 200)))
        }
        Progress::Called { tool, is_error: true, .. } => note(&format!("{tool} failed")),
        Progress::Waiting => note("waiting for a server's task; Ctrl-C pauses"),
        Progress::Warning(text) => note(&format!("warning: {text}")),
        _ => {}
    }
}
